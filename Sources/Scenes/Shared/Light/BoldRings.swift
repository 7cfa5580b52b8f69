import Raster
import Touch

/// Thick, solid rings that stand for the waves, for eyes to which real ones are a blur. A finger sends one a second.
struct BoldRings {
    private static let life: Float = 2.3
    /// The points of black round each mark, or those of one colour would run together.
    private static let edge: Float = 9

    private let stage: Stage
    private let width: Float
    private var holds: Holds?
    private var sources: Queue<(touch: Touch, color: Color)> = Queue(capacity: 64)
    private var spots: Spots?
    private var rings: [Ring] = []
    private var trail: InkTrail

    /// Nil if their width, in points, is 0. Where a drag `leavesTrack` of its own, only a resting finger sends more.
    init?(width points: Double, leavesTrack: Bool = false, stage: Stage) {
        guard points > 0 else { return nil }
        self.stage = stage
        width = Float(points) * stage.scale
        holds = Holds(every: 1, leash: leavesTrack ? 0.05 : .infinity)
        spots = Spots(width: 3 * points, style: .bold, edge: Self.edge, stage: stage)
        trail = InkTrail(size: stage.size)
        rings.reserveCapacity(128)
    }

    var isAtRest: Bool { sources.isEmpty && spots?.isAtRest != false }

    mutating func receive(_ touch: Touch, color: Color) {
        while let held = holds?.take(by: touch.time) { sources.append(held) }
        let point = stage.pixel(at: touch.position)
        holds?.receive(touch, color: color)
        spots?.receive(touch, at: point, color: color)
        guard touch.phase == .began else { return }
        // Drumming on one place sends no more than resting there does.
        let isTooSoon = sources.contains {
            touch.time - $0.touch.time < .seconds(1)
                && stage.pixel(at: $0.touch.position).distance(to: point) < 3 * width
        }
        if !isTooSoon { sources.append((touch, color)) }
    }

    mutating func advance(to now: Instant, calm: Float) {
        while let held = holds?.take(by: now) { sources.append(held) }
        while let oldest = sources.first, Float((now - oldest.touch.time).seconds) >= Self.life {
            sources.removeFirst()
        }
        spots?.advance(to: now, calm: calm, backdrop: .black)
        rings.removeAll(keepingCapacity: true)
        for (touch, color) in sources {
            let spent = Float((now - touch.time).seconds) / Self.life
            func ring(_ width: Float, _ color: Color) -> Ring {
                Ring(
                    center: stage.pixel(at: touch.position),
                    radius: self.width + 190 * stage.scale * spent * (1.5 - 0.5 * spent),
                    width: width * (1 - spent.ramp(0.72, 1)), color: color, opacity: 1)
            }
            let (edge, face) = (
                ring(width + 2 * Self.edge * stage.scale, .black), ring(width, color.calmed(by: calm, over: .black))
            )
            rings.append(edge)
            rings.append(face)
        }
    }

    mutating func carryOn(from old: BoldRings) {
        holds = old.holds
        sources = old.sources
        spots?.carryOn(from: old.spots)
    }

    mutating func markChanges(in damage: inout Damage) {
        trail.markChanges(in: &damage) { ink in
            for ring in rings { ink.add(ring) }
            spots?.add(to: &ink)
        }
    }

    func draw(on band: inout Band) {
        guard !isAtRest else { return }
        band.dither()
        band.draw(rings)
        spots?.draw(on: &band)
    }
}
