import Raster
import Scenes
import Touch

/// A small ring where a mouse points, for a few seconds after it moves.
final class Pointer: Overlay {
    private static let stay: Interval = .seconds(3)

    private let stage: Stage
    private var latest: (center: PixelPoint, time: Instant)?
    private var rings: [Ring] = []
    private var trail: InkTrail

    init(stage: Stage) {
        self.stage = stage
        trail = InkTrail(size: stage.size)
    }

    var isVisible: Bool { !rings.isEmpty }
    var nextChange: Instant? { latest?.time }

    func move(to position: Fraction, at now: Instant) { latest = (stage.pixel(at: stage.position(of: position)), now) }

    func advance(to now: Instant, over scene: any Scene) {
        rings.removeAll(keepingCapacity: true)
        guard let (center, time) = latest, now - time < Self.stay else {
            latest = nil
            return
        }
        let opacity: Float = Float(min(1, (Self.stay - (now - time)).seconds))
        rings.append(
            Ring(
                center: center, radius: 7 * stage.scale, width: 2 * stage.scale, color: scene.backdrop.ink,
                opacity: opacity))
    }

    func markChanges(in damage: inout Damage) {
        trail.markChanges(in: &damage) { ink in
            for ring in rings { ink.add(ring) }
        }
    }

    func draw(on band: inout Band) {
        if !rings.isEmpty { band.draw(rings) }
    }
}
