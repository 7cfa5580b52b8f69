import Raster
import Scenes
import Touch

/// All that is in the picture: the scene, the fingers on it and the overlays above it.
package final class Show: Drawing {
    package let stage: Stage
    package private(set) var scene: any Scene
    package private(set) var fingers: Fingers
    let counter: Counter?
    var overlays: [any Overlay] = []
    private var now: Instant

    package init(stage: Stage, scene: any Scene, settings: Settings, start: Instant) {
        (self.stage, self.scene, now) = (stage, scene, start)
        fingers = Fingers(stage: stage, settings: settings)
        counter = settings[GeneralSettings.metrics] ? Counter(stage: stage) : nil
        if let counter { overlays.append(counter) }
    }

    package func receive(_ touch: Touch) { fingers.receive(touch, for: scene) }

    package func drop(at position: Fraction, time: Instant, color: Color) {
        fingers.drop(at: position, time: time, color: color, into: scene)
    }

    package func advance(to now: Instant) {
        self.now = now
        fingers.liftStuck(at: now, from: scene)
        scene.advance(to: now)
        for overlay in overlays { overlay.advance(to: now, over: scene) }
    }

    package func markChanges(in damage: inout Damage) {
        scene.markChanges(in: &damage)
        for overlay in overlays { overlay.markChanges(in: &damage) }
    }

    package func draw(on band: inout Band) {
        scene.draw(on: &band)
        for overlay in overlays { overlay.draw(on: &band) }
    }

    /// When the picture next changes without a touch; nil for never.
    package var nextChange: Instant? {
        overlays.reduce(scene.isAtRest ? nil : now) { Instant.earliest($0, $1.nextChange) }
    }
}
