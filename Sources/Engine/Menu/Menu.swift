import Config
import Raster
import Scenes
import Touch

/// The on-screen settings: the gesture, its mark, and the panel that fades in and closes by itself.
package final class Menu: Overlay {
    private static let fade: Interval = .milliseconds(400)
    private static let patience: Interval = .seconds(20)

    package private(set) var panel: MenuPanel?
    package private(set) var gesture: MenuGesture
    var names: [String: Mask] = [:] { didSet { refresh() } }
    private let stage: Stage
    private var content: MenuContent
    private var longSide: Int?
    private var isEnabled: Bool
    private var page: MenuPage = .main
    private var sheet: Int = 0
    private var pin: PINEntry = PINEntry()
    /// From opening until the panel has faded out.
    private var shown: Range<Instant> = .zero ..< .zero
    private var pressed: (id: Touch.Identity, title: String)?
    private var now: Instant = .zero
    private var opacities: (mark: Float, panel: Float) = (0, 0)
    private var mark: [Ring] = []
    private var hasChanged: Bool = false
    private var trail: InkTrail

    init(stage: Stage, settings: Settings) {
        (self.stage, content, isEnabled) = (stage, MenuContent(settings: settings), settings[WallSettings.menu])
        (gesture, trail) = (MenuGesture(size: stage.size), InkTrail(size: stage.size))
    }

    /// Shows what is now chosen. `longSide` is the screen's, in millimetres.
    func apply(_ content: MenuContent, longSide: Int?, at now: Instant) {
        self.content = content
        self.longSide = longSide
        isEnabled = content.settings[WallSettings.menu]
        refresh()
        if !isEnabled { dismiss(at: now) }
    }

    private var layout: MenuLayout { MenuLayout(stage: stage, longSide: longSide, content: content) }

    /// Asks for the profiles' names, at the size of their buttons.
    func addNames(to order: inout Signs.Order) {
        guard isEnabled, !content.profileNames.isEmpty else { return }
        order.names = content.profileNames
        order.nameBox = layout.nameBox(in: content)
    }

    /// Those that are down will not be heard to lift.
    func forgetFingers() { gesture.forgetContacts { _ in true } }

    func dismiss(at now: Instant) {
        gesture.cancel()
        close(at: now)
    }

    /// Whether it is open, and waiting for a switch to be pressed.
    var asksForSwitch: Bool { if case .askForSwitch = page { panel != nil } else { false } }

    /// The lesson that it asked for has ended.
    func follow(_ lesson: SwitchLesson, at now: Instant) {
        guard asksForSwitch, now + Self.fade < shown.upperBound else { return }
        if case .learned(let number, _) = lesson { show(.switchRole(number), at: now) } else { close(at: now) }
    }

    private func refresh() {
        if panel != nil { build() }
    }

    private func build() {
        let layout = layout
        panel = MenuPanel(
            stage: stage, layout: layout, sheets: layout.sheets(of: page, in: content), sheet: sheet, names: names,
            onRight: gesture.isOnRight)
        hasChanged = true
    }

    private func show(_ next: MenuPage, at time: Instant) {
        page = next
        sheet = 0
        build()
        stayOpen(after: time)
    }

    /// Setting up a switch takes a walk to it, and a look at what it does.
    private func stayOpen(after time: Instant) {
        let isForSwitch = if case .switchRole = page { true } else { asksForSwitch }
        shown = shown.lowerBound..<max(shown.lowerBound, time + (isForSwitch ? SwitchLesson.patience : Self.patience))
    }

    private func close(at now: Instant) {
        shown = shown.lowerBound..<max(shown.lowerBound, min(shown.upperBound, now + Self.fade))
    }

    /// False for a finger that lands on the panel, which the pond should not feel. Positions are this screen's.
    func receive(_ touch: Touch, router: TouchRouter, commands: CommandQueue) -> Bool {
        guard isEnabled else { return true }
        gesture.forgetContacts(where: router.isStuck)
        guard !router.isStuck(touch.identity) else { return true }
        let point: PixelPoint = stage.pixel(at: stage.position(of: touch.position))
        let isOpen: Bool = touch.time + Self.fade < shown.upperBound
        if (!isOpen || touch.phase == .ended) && gesture.receive(touch, at: point) {
            shown = touch.time..<touch.time
            show(content.settings[WallSettings.menuPIN] == nil ? .main : pin.begin(at: touch.time), at: touch.time)
        }
        guard isOpen, let panel else { return true }
        let button = panel.buttons.first { $0.frame.contains(point) }
        let wasAsking = asksForSwitch
        defer {
            let isAsking = asksForSwitch && touch.time + Self.fade < shown.upperBound
            if isAsking != wasAsking { commands.send(isAsking ? .learnSwitch(SwitchRole()) : .stopLearningSwitch) }
        }
        if touch.phase == .began {
            guard panel.frame.contains(point) else {
                close(at: touch.time)
                return true
            }
            stayOpen(after: touch.time)
            pressed = button.map { (touch.identity, $0.title) }
            return false
        }
        if touch.phase == .ended, pressed?.id == touch.identity, let button, pressed.take()?.title == button.title {
            perform(button, at: touch.time, commands: commands)
        }
        return true
    }

    private func perform(_ button: MenuButton, at time: Instant, commands: CommandQueue) {
        commands.send(.keepAwake)
        switch button.action {
        case .change(let values): commands.send(.change(.set(values)))
        case .sendAndClose(let command):
            close(at: time)
            commands.send(command)
        case .open(let next): show(next, at: time)
        case .type(let digit):
            page = pin.type(digit, expecting: content.settings[WallSettings.menuPIN], at: time)
            if page == .main { sheet = 0 }
            build()
        case .nextSheet:
            sheet += 1
            build()
        }
        if button.isHeard { commands.send(.dropRipple) }
    }

    private func opacity(during time: Range<Instant>?) -> Float {
        time.map {
            Float((min(now - $0.lowerBound, $0.upperBound - now).seconds / Self.fade.seconds).clamped(to: 0...1))
        } ?? 0
    }

    /// Frames are needed only while something fades.
    private func nextChange(during time: Range<Instant>?, opacity shownOpacity: Float) -> Instant? {
        guard let time, now < time.upperBound else { return shownOpacity > 0 ? now : nil }
        return max(
            now, now < time.lowerBound + Self.fade || shownOpacity < 1 ? time.lowerBound : time.upperBound - Self.fade)
    }

    var isVisible: Bool { panel != nil || !mark.isEmpty }

    var nextChange: Instant? {
        hasChanged
            ? now
            : Instant.earliest(
                nextChange(during: gesture.markTime, opacity: opacities.mark),
                nextChange(during: shown, opacity: opacities.panel))
    }

    func advance(to now: Instant, over scene: any Scene) {
        self.now = now
        let fresh: (mark: Float, panel: Float) = (opacity(during: gesture.markTime), opacity(during: shown))
        guard fresh != opacities else { return }
        (opacities, hasChanged) = (fresh, true)
        if now >= shown.upperBound { panel = nil }
        // A slate disc with three dots, and a pale rim so that it shows on any scene.
        let (center, radius): (PixelPoint, Float) = (gesture.markCenter, gesture.markRadius)
        func disc(_ offset: Float, _ size: Float, _ rgb: UInt32) -> Ring {
            let middle: PixelPoint = PixelPoint(x: center.x + offset * radius, y: center.y)
            return Ring(
                center: middle, radius: size * radius / 2 - 0.5, width: size * radius + 1, color: Color(rgb: rgb),
                opacity: fresh.mark)
        }
        mark =
            fresh.mark > 0
            ? [disc(0, 1, 0x76D6FF), disc(0, 0.93, 0x12262E)] + [-0.38, 0, 0.38].map { disc($0, 0.11, 0xE8F3F6) } : []
    }

    func markChanges(in damage: inout Damage) {
        guard hasChanged else { return }
        hasChanged = false
        trail.markChanges(in: &damage) { ink in
            for ring in mark { ink.add(ring) }
            if let frame = panel?.frame { ink.add(frame) }
        }
    }

    func draw(on band: inout Band) {
        if !mark.isEmpty { band.draw(mark) }
        panel?.draw(on: &band, opacity: opacities.panel)
    }
}
