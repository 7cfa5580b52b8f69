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
    private let stage: Stage
    private var settings: Settings
    private var isEnabled: Bool
    /// From opening until the panel has faded out.
    private var shown: Range<Instant> = .zero ..< .zero
    private var pressed: (id: Touch.Identity, title: String)?
    private var now: Instant = .zero
    private var opacities: (mark: Float, panel: Float) = (0, 0)
    private var mark: [Ring] = []
    private var hasChanged: Bool = false
    private var trail: InkTrail

    init(stage: Stage, settings: Settings) {
        (self.stage, self.settings, isEnabled) = (stage, settings, settings[WallSettings.menu])
        (gesture, trail) = (MenuGesture(size: stage.size), InkTrail(size: stage.size))
    }

    /// Shows what is now chosen.
    func apply(_ settings: Settings, at now: Instant) {
        (self.settings, isEnabled) = (settings, settings[WallSettings.menu])
        if !isEnabled { gesture = MenuGesture(size: stage.size) }
        guard panel != nil else { return }
        (panel, hasChanged) = (MenuPanel(stage: stage, settings: settings, onRight: gesture.isOnRight), true)
        if !isEnabled { close(at: now) }
    }

    /// Those that are down will not be heard to lift.
    func forgetFingers() { gesture.forgetContacts { _ in true } }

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
            (panel, shown) = (
                MenuPanel(stage: stage, settings: settings, onRight: gesture.isOnRight),
                touch.time..<touch.time + Self.patience
            )
        }
        guard isOpen, let panel else { return true }
        let button = panel.buttons.first { $0.frame.contains(point) }
        if touch.phase == .began {
            guard panel.frame.contains(point) else {
                close(at: touch.time)
                return true
            }
            shown = shown.lowerBound..<max(shown.upperBound, touch.time + Self.patience)
            pressed = button.map { (touch.identity, $0.title) }
            return false
        }
        if touch.phase == .ended, pressed?.id == touch.identity, let button, pressed.take()?.title == button.title {
            if case .change = button.command {} else { close(at: touch.time) }
            commands.send(.wake)
            commands.send(button.command)
            if button.isHeard { commands.send(.dropRipple) }
        }
        return true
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
            guard let frame = panel?.frame else { return }
            ink.add(
                left: Float(frame.x.lowerBound), top: Float(frame.y.lowerBound), right: Float(frame.x.upperBound),
                bottom: Float(frame.y.upperBound))
        }
    }

    func draw(on band: inout Band) {
        if !mark.isEmpty { band.draw(mark) }
        panel?.draw(on: &band, opacity: opacities.panel)
    }
}
