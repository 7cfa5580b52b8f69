import Raster
import Scenes
import Touch

/// All that is in the picture: the scene, the fingers on it and the overlays above it.
package final class Compositor: Drawing {
    private static let fadeTime: Interval = .seconds(2)

    package let stage: Stage
    package private(set) var scene: any Scene
    package private(set) var fingers: TouchRouter
    private(set) var counter: Counter?
    let notice: Notice
    let pointer: Pointer
    package let menu: Menu
    private var overlays: [any Overlay] = []
    private var now: Instant
    private var outgoing: (scene: any Scene, since: Instant)?
    /// A scene waits for the fade in progress, so that quick changes neither pop nor flash.
    private var upcoming: (scene: any Scene, settings: Settings)?
    private var hasFaded: Bool = false

    package init(
        stage: Stage, scene: any Scene, settings: Settings, start: Instant,
        onOwnTouch: @escaping (Touch, Color) -> Void = { _, _ in }
    ) {
        (self.stage, self.scene, now) = (stage, scene, start)
        fingers = TouchRouter(stage: stage, settings: settings, onOwnTouch: onOwnTouch)
        menu = Menu(stage: stage, settings: settings)
        (notice, pointer) = (Notice(stage: stage), Pointer(stage: stage))
        arrangeOverlays(settings)
    }

    private func arrangeOverlays(_ settings: Settings) {
        counter = settings[GeneralSettings.metrics] ? Counter(stage: stage) : nil
        overlays = (counter.map { [$0] } ?? []) + [notice, menu, pointer]
    }

    package func receive(_ touch: Touch) { receive(touch, color: nil) }

    /// False when the touch does not count.
    @discardableResult func receive(_ touch: Touch, color: Color?, isOwn: Bool = true) -> Bool {
        fingers.receive(touch, color: color, isOwn: isOwn, for: scene)
    }

    func liftStuckFingers(at now: Instant) { fingers.liftStuck(at: now, from: scene) }

    var isFading: Bool { outgoing != nil }

    package func drop(at position: Fraction, time: Instant, color: Color) {
        fingers.drop(at: position, time: time, color: color, into: scene)
    }

    package func fade(to next: any Scene, settings: Settings) { upcoming = (next, settings) }

    package func advance(to now: Instant) {
        self.now = now
        hasFaded = outgoing != nil
        if let since = outgoing?.since, now - since >= Self.fadeTime { outgoing = nil }
        fingers.liftStuck(at: now, from: scene)
        if outgoing == nil, let (next, settings) = upcoming.take() {
            fingers.move(from: scene, to: next, settings: settings, at: now)
            (outgoing, scene) = ((scene, now), next)
            arrangeOverlays(settings)
        }
        outgoing?.scene.advance(to: now)
        scene.advance(to: now)
        for overlay in overlays { overlay.advance(to: now, over: scene) }
    }

    package func markChanges(in damage: inout Damage) {
        if hasFaded || outgoing != nil { damage.addEverything() }
        outgoing?.scene.markChanges(in: &damage)
        scene.markChanges(in: &damage)
        for overlay in overlays { overlay.markChanges(in: &damage) }
    }

    package func draw(on band: inout Band) {
        if let outgoing {
            let share: Float = Float((now - outgoing.since).seconds / Self.fadeTime.seconds)
            band.crossfade(from: outgoing.scene, to: scene, share: share * share * (3 - 2 * share))
        } else {
            scene.draw(on: &band)
        }
        for overlay in overlays { overlay.draw(on: &band) }
    }

    /// When the picture next changes without a touch; nil for never.
    package var nextChange: Instant? {
        let isStill: Bool = scene.isAtRest && outgoing == nil && upcoming == nil
        return overlays.reduce(isStill ? nil : now) { Instant.earliest($0, $1.nextChange) }
    }
}
