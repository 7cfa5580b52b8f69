import Raster
import Touch

/// Plays a scene: hands it touches and tilts in order of time, gathers its events, and fades to the next.
package final class ScenePlayer: Animation {
    private static let fadeTime: Interval = .seconds(2)

    package let stage: Stage
    package private(set) var scene: any Scene
    /// Those that the scene was made from.
    package private(set) var settings: Settings
    package private(set) var router: TouchRouter
    /// The latest few. Whoever reads them empties this.
    package var events: Queue<SceneEvent> = Queue(capacity: 64)
    private let overhear: TouchRouter.Delivery
    private var outgoing: (scene: any Scene, since: Instant)?
    /// A scene waits for the fade in progress, so that quick changes neither pop nor flash.
    private var upcoming: (scene: any Scene, settings: Settings)?
    private var hasFaded: Bool = false

    /// `overhear` gets each touch that the scene does.
    package init(
        _ scene: any Scene, on stage: Stage, settings: Settings, start: Instant,
        overhear: @escaping TouchRouter.Delivery = { _, _ in }
    ) {
        self.scene = scene
        self.stage = stage
        self.settings = settings
        self.overhear = overhear
        router = TouchRouter(stage: stage, settings: settings, start: start)
    }

    package var isFading: Bool { outgoing != nil }
    package var isAtRest: Bool { scene.isAtRest && outgoing == nil && upcoming == nil }
    package var followsTilt: Bool { type(of: scene).followsTilt(settings) }

    package func receive(_ touch: Touch) { receive(touch, color: nil) }

    /// False when the touch does not count.
    @discardableResult package func receive(_ touch: Touch, color: Color?) -> Bool {
        router.receive(touch, color: color) { deliver($0, $1) }
    }

    /// Nil means that the sensor has gone.
    package func receive(_ tilt: Tilt?, at time: Instant) {
        router.advance(to: time) { deliver($0, $1) }
        scene.receive(tilt, at: router.now)
    }

    /// A tap that nobody made.
    package func drop(at position: Fraction, time: Instant, color: Color) {
        receive(Touch(time: time, phase: .began, id: 0, position: position, origin: .ambient), color: color)
        receive(Touch(time: time, phase: .ended, id: 0, position: position, origin: .ambient), color: color)
    }

    package func liftStuckFingers(at now: Instant) { router.liftStuck(at: now) { deliver($0, $1) } }
    package func liftAllFingers() { router.liftAll { deliver($0, $1) } }
    package func fade(to next: any Scene, settings: Settings) { upcoming = (next, settings) }

    private func deliver(_ touch: Touch, _ color: Color) {
        scene.receive(touch, color: color)
        overhear(touch, color)
        guard touch.phase == .began else { return }
        events.append(SceneEvent(kind: .splash(touch.origin), time: touch.time, place: stage.pixel(at: touch.position)))
    }

    package func advance(to time: Instant) {
        router.advance(to: time) { deliver($0, $1) }
        let now = router.now
        hasFaded = outgoing != nil
        if let since = outgoing?.since, now - since >= Self.fadeTime { outgoing = nil }
        if outgoing == nil, let next = upcoming.take() {
            router.move(from: scene, to: next.scene, settings: next.settings)
            outgoing = (scene, now)
            scene = next.scene
            settings = next.settings
        }
        outgoing?.scene.advance(to: now)
        scene.advance(to: now)
        scene.handOver(events: &events)
    }

    package func markChanges(in damage: inout Damage) {
        if hasFaded || outgoing != nil { damage.addEverything() }
        outgoing?.scene.markChanges(in: &damage)
        scene.markChanges(in: &damage)
    }

    package func draw(on band: inout Band) {
        guard let outgoing else { return scene.draw(on: &band) }
        let share = eased((router.now - outgoing.since).seconds / Self.fadeTime.seconds)
        band.crossfade(from: outgoing.scene, to: scene, share: share)
    }
}
