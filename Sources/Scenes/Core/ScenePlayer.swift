import Raster
import Touch

/// Plays a scene: hands it touches and tilts in order of time, gathers its events, and fades to the next.
package final class ScenePlayer: Animation {
    private static let fadeTime: Interval = .seconds(2)

    package let stage: Stage
    package private(set) var shown: ScaledScene
    /// Those that the scene was made from.
    package private(set) var settings: Settings
    package private(set) var router: TouchRouter
    /// The latest few. Whoever reads them empties this.
    package var events: Queue<SceneEvent> = Queue(capacity: 64)
    private let overhear: TouchRouter.Delivery
    private var outgoing: (scene: ScaledScene, since: Instant)?
    /// A scene waits for the fade in progress, so that quick changes neither pop nor flash.
    private var upcoming: (scene: ScaledScene, settings: Settings)?
    private var isAllNew: Bool = false
    private var sceneEvents: Queue<SceneEvent> = Queue(capacity: 64)
    private var calm: Float = 0

    /// `overhear` gets each touch that the scene does.
    package init(
        _ shown: ScaledScene, on stage: Stage, settings: Settings, start: Instant,
        overhear: @escaping TouchRouter.Delivery = { _, _ in }
    ) {
        self.shown = shown
        self.stage = stage
        self.settings = settings
        self.overhear = overhear
        router = TouchRouter(stage: stage, settings: settings, start: start)
    }

    package convenience init(_ scene: any Scene, on stage: Stage, settings: Settings, start: Instant) {
        self.init(ScaledScene(scene, on: stage, filling: stage.size), on: stage, settings: settings, start: start)
    }

    package var scene: any Scene { shown.scene }
    package var isFading: Bool { outgoing != nil }
    package var isSettled: Bool { outgoing == nil && upcoming == nil }
    package var isAtRest: Bool { scene.isAtRest && isSettled }
    package var reducedSize: PixelSize? { isFading ? nil : shown.reducedSize }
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

    /// A scene that is waiting to fade in gets it too, and so starts in the right light.
    package func receive(hour: Float?, at time: Instant) {
        scene.receive(hour: hour, at: time)
        upcoming?.scene.scene.receive(hour: hour, at: time)
    }

    /// A tap that nobody made.
    package func drop(at position: Fraction, time: Instant, color: Color) {
        receive(Touch(time: time, phase: .began, id: 0, position: position, origin: .ambient), color: color)
        receive(Touch(time: time, phase: .ended, id: 0, position: position, origin: .ambient), color: color)
    }

    package func liftStuckFingers(at now: Instant) { router.liftStuck(at: now) { deliver($0, $1) } }
    package func liftAllFingers() { router.liftAll { deliver($0, $1) } }
    package func fade(to next: ScaledScene, settings: Settings) { upcoming = (next, settings) }

    /// Goes on in the same scene at another size.
    package func carryOn(in twin: ScaledScene) {
        twin.scene.carryOn(from: scene)
        twin.setCalm(calm)
        shown = twin
        isAllNew = true
    }

    package func setCalm(_ calm: Float) {
        self.calm = calm
        shown.setCalm(calm)
        outgoing?.scene.setCalm(calm)
    }

    private func deliver(_ touch: Touch, _ color: Color) {
        scene.receive(touch, color: color)
        overhear(touch, color)
        guard touch.phase == .began else { return }
        events.append(SceneEvent(kind: .splash(touch.origin), time: touch.time, place: stage.pixel(at: touch.position)))
    }

    package func advance(to time: Instant) {
        router.advance(to: time) { deliver($0, $1) }
        let now = router.now
        if outgoing != nil { isAllNew = true }
        if let since = outgoing?.since, now - since >= Self.fadeTime { outgoing = nil }
        if outgoing == nil, let next = upcoming.take() {
            router.move(from: scene, to: next.scene.scene, settings: next.settings)
            outgoing = (shown, now)
            shown = next.scene
            shown.setCalm(calm)
            settings = next.settings
        }
        outgoing?.scene.advance(to: now)
        shown.advance(to: now)
        shown.handOver(events: &events, through: &sceneEvents)
    }

    package func markChanges(in damage: inout Damage) {
        if isAllNew || outgoing != nil { damage.addEverything() }
        isAllNew = false
        outgoing?.scene.markChanges(in: &damage)
        shown.markChanges(in: &damage)
    }

    package func draw(on band: inout Band) {
        guard let outgoing else { return shown.draw(on: &band) }
        let share = eased((router.now - outgoing.since).seconds / Self.fadeTime.seconds)
        band.crossfade(from: outgoing.scene, to: shown, share: share)
    }
}
