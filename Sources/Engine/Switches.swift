import Glibc
import Raster
import Scenes
import Touch

/// Big buttons as fingers: each has its own place and colour, and draws a slow path while it is held.
package struct Switches {
    private struct Button {
        let device: String
        let number: Int
        var hold: (id: Int, since: Instant, latest: Instant)?
    }

    private static let buttonLimit: Int = 64
    /// A press this long starts to draw, and one this long is a jammed button.
    private static let holding: Range<Interval> = .milliseconds(400) ..< .seconds(300)
    private static let step: Interval = .milliseconds(33)
    /// Power, sleep, wake-up, suspend and restart; and Ctrl and Alt, which belong to the console.
    private static let reserved: Set<UInt16> = [116, 142, 143, 205, 0x164, 0x198, 29, 97, 56, 100]

    private var buttons: [Button] = []
    private var lastID: Int = 0

    package init() {}

    /// A touchscreen's or a pen's own buttons are no switches.
    private static func isSwitch(_ code: EventCode) -> Bool {
        code.isKey && !reserved.contains(code.number) && !(0x140...0x14F).contains(code.number)
    }

    package static func areOn(_ device: DeviceDescription) -> Bool { device.codes.contains(where: isSwitch) }

    var nextWake: Instant? {
        buttons.reduce(nil) {
            Instant.earliest($0, $1.hold.map { max($0.since + Self.holding.lowerBound, $0.latest + Self.step) })
        }
    }

    /// `emit` gets a touch and the button's number in the order of first use.
    mutating func receive(_ event: InputEvent, from device: String, emit: (Touch, Int) -> Void) {
        if Self.isSwitch(event.code) && event.value != 2 {
            set(Int(event.code.number), of: device, isDown: event.value != 0, at: event.time, emit: emit)
        } else if event.code == .axis(0x10) || event.code == .axis(0x11) {
            // A gamepad's direction pad is two axes with a button at each end.
            for end in [-1, 1] {
                set(
                    end * (0x1000 + Int(event.code.number)), of: device, isDown: event.value.signum() == end,
                    at: event.time, emit: emit)
            }
        }
    }

    /// With no `device`, all of them.
    mutating func releaseAll(of device: String?, at now: Instant, emit: (Touch, Int) -> Void) {
        for index in buttons.indices where buttons[index].device == device ?? buttons[index].device {
            release(index, at: now, emit: emit)
        }
    }

    /// Moves the buttons that are held. `speed` is in points a second.
    mutating func advance(to now: Instant, speed: Double, on stage: Stage, emit: (Touch, Int) -> Void) {
        for index in buttons.indices {
            guard let hold = buttons[index].hold, now - hold.since >= Self.holding.lowerBound,
                now - hold.latest >= Self.step
            else { continue }
            guard Self.holding.contains(now - hold.since) else {
                release(index, at: now, emit: emit)
                continue
            }
            buttons[index].hold?.latest = now
            // A loop that starts at the button's place and turns slowly about it, like the petals of a flower.
            let radius: Double = 0.1 * Double(min(stage.size.width, stage.size.height))
            let angle: Double =
                (now - hold.since - Self.holding.lowerBound).seconds * speed * Double(stage.scale) / radius
            let (reach, heading): (Double, Double) = (2 * radius * sin(angle / 2), 0.42 * angle + Double(index))
            let home: Fraction = Self.place(of: index)
            let position: Fraction = Fraction(
                x: home.x + reach * cos(heading) / Double(stage.size.width),
                y: home.y + reach * sin(heading) / Double(stage.size.height))
            emit(Touch(time: now, phase: .moved, id: hold.id, position: position.clamped, origin: .button), index)
        }
    }

    /// Steps of the golden angle keep any number of places apart.
    private static func place(of index: Int) -> Fraction {
        let (angle, reach): (Double, Double) = (Double.pi + 2.39996 * Double(index), index % 8 < 5 ? 0.28 : 0.14)
        return Fraction(x: 0.5 + reach * cos(angle), y: 0.5 + reach * sin(angle))
    }

    private mutating func set(
        _ number: Int, of device: String, isDown: Bool, at time: Instant, emit: (Touch, Int) -> Void
    ) {
        var known: Int? = buttons.firstIndex { $0.number == number && $0.device == device }
        if known == nil && isDown {
            let button: Button = Button(device: device, number: number)
            known = buttons.count < Self.buttonLimit ? buttons.count : buttons.lastIndex { $0.hold == nil }
            if known == buttons.count { buttons.append(button) } else if let known { buttons[known] = button }
        }
        guard let index = known else { return }
        guard isDown else { return release(index, at: time, emit: emit) }
        guard buttons[index].hold == nil else { return }
        lastID += 1
        buttons[index].hold = (lastID, time, time)
        emit(Touch(time: time, phase: .began, id: lastID, position: Self.place(of: index), origin: .button), index)
    }

    private mutating func release(_ index: Int, at time: Instant, emit: (Touch, Int) -> Void) {
        guard let hold = buttons[index].hold.take() else { return }
        emit(Touch(time: time, phase: .ended, id: hold.id, position: Self.place(of: index), origin: .button), index)
    }
}
