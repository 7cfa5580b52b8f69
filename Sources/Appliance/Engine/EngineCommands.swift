import Raster
import Scenes
import Touch

// All that reaches the wall from outside: fingers, switches, a mouse, neighbours and commands.
extension Engine {
    static let cleaningTime: Interval = .seconds(60)

    /// A finger on this screen. Only one from a real `device` can calibrate.
    package func receive(_ touch: Touch, from device: DeviceIdentity? = nil) {
        if let device { calibration?.receive(touch, from: device) }
        guard let show, touch.phase == .ended || (calibration == nil && touch.time >= cleaningEnd) else { return }
        show.liftStuckFingers(at: touch.time)
        if show.menu.receive(touch, isStuck: { show.fingers.isStuck($0) }, perform: { perform($0, at: touch.time) }) {
            pass(touch)
        }
    }

    /// A neighbour's finger or drop, placed in the whole pond.
    package func receive(shared touch: Touch, color: Color) {
        // In the dark no frame would ever clear a drop away.
        guard let show, touch.id >= 0 || !dimmer.isDark else { return }
        show.receive(touch, color: color, isOwn: false)
        if touch.id >= 0 { routine.noteTouch(at: touch.time, wakes: touch.phase == .began) }
    }

    package func receive(switch event: InputEvent, from device: String) {
        guard habits.switchSpeed != nil else { return }
        switches.receive(event, from: device, emit: pass(_:ofSwitch:))
    }

    /// With no `device`, all of them.
    package func releaseSwitches(of device: String?, at now: Instant) {
        switches.releaseAll(of: device, at: now, emit: pass(_:ofSwitch:))
    }

    func moveSwitches(on stage: Stage, at now: Instant) {
        guard let speed = habits.switchSpeed else { return }
        switches.advance(to: now, speed: speed, on: stage, emit: pass(_:ofSwitch:))
    }

    package func movePointer(to position: Fraction, at now: Instant) { show?.pointer.move(to: position, at: now) }

    /// A tap that nobody made, on this screen, in that entry of the palette.
    package func drop(at position: Fraction, color: Int, time: Instant) {
        guard let show else { return }
        show.drop(
            at: show.stage.position(of: position), time: time, color: habits.palette[color % habits.palette.count])
    }

    /// As a touch would.
    package func wake(at now: Instant) { routine.noteTouch(at: now, wakes: true) }

    /// Until the next touch.
    package func goDark() { routine.hush() }

    private func pass(_ touch: Touch, ofSwitch number: Int) {
        pass(touch, color: habits.palette[number % habits.palette.count])
    }

    private func pass(_ local: Touch, color: Color? = nil) {
        guard let show else { return }
        var touch: Touch = local
        touch.position = show.stage.position(of: local.position)
        guard show.receive(touch, color: color) else { return }
        unshownTouch = unshownTouch ?? touch.time
        routine.noteTouch(at: touch.time, wakes: touch.phase == .began)
    }

    private func perform(_ action: MenuAction, at now: Instant) {
        wake(at: now)
        switch action {
        case .set(let assignment): onChoice(assignment)
        case .goDark: goDark()
        case .pauseForCleaning: cleaningEnd = now + Self.cleaningTime
        case .close: break
        }
    }
}
