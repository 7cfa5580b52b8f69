import Glibc
import Touch

/// Showers that come and go over the pond, from the start and from each touch, for `general.rest_after`.
struct Rainfall {
    /// In seconds.
    private static let showers: ClosedRange<Float> = 30...60
    private static let gaps: ClosedRange<Float> = 20...45
    private static let rise: Double = 2
    private static let tail: Double = 9

    /// From 0 to 1: how far the sun has gone in.
    private(set) var cloud: Float = 0
    private(set) var isOver: Bool = false
    /// Drops a second at a shower's height.
    private let rate: Float
    private let stepSeconds: Float
    private var wakefulness: Wakefulness
    private var random: SeededRandom
    private var shower: Range<Instant>
    private var strength: Float = 0
    /// A drop falls when this reaches 1. The first is not waited for.
    private var due: Float = 1
    private var spread: Vector

    /// Nil for a dry pond.
    init?(settings: Settings, start: Instant, random: inout SeededRandom) {
        self.random = SeededRandom(seed: random.next())
        rate = Float(settings[WaterSettings.rain])
        guard rate > 0 else { return nil }
        stepSeconds = StepClock.seconds / Float(settings[WaterSettings.speed])
        wakefulness = Wakefulness(settings: settings, start: start)
        shower = start..<start + .seconds(Double(self.random.float(in: Self.showers)))
        spread = Vector(self.random.float(), self.random.float())
    }

    /// From 0 to 1: how hard the water is beaten.
    var beating: Float { min(1, strength * rate / 15).squareRoot() }

    mutating func stir(at time: Instant) {
        wakefulness.stir(at: time)
        if isOver { plan(after: time) }
        isOver = false
    }

    mutating func step(to time: Instant) {
        guard !isOver else { return }
        if time >= shower.upperBound { plan(after: time) }
        let swelling = eased((time - shower.lowerBound).seconds / Self.rise)
        let ebbing = eased((shower.upperBound - time).seconds / Self.tail)
        let awake = wakefulness.latest.upperBound
        strength = swelling * ebbing * (time < awake ? 1 : 1 - eased((time - awake).seconds / Self.tail))
        due += rate * strength * stepSeconds
        let change = stepSeconds / 4
        cloud += (strength * min(1, rate / 20) - cloud).clamped(to: -change...change)
        if strength == 0 && cloud < change { cloud = 0 }
        isOver = time >= awake && strength == 0 && cloud == 0
    }

    /// The place is a fraction of the picture.
    mutating func takeDrop() -> (place: Vector, strength: Float)? {
        guard due >= 1, strength > 0 else { return nil }
        due -= random.float(in: 0.3...1.7)
        // Steps by the plastic number cover the pond evenly, and the jitter hides their pattern.
        spread += Vector(0.7548777, 0.5698403)
        spread -= spread.rounded(.down)
        let place = spread + Vector(random.float(in: 0...0.2), random.float(in: 0...0.2))
        // A downpour has finer drops, or it would churn the pond.
        return (place - place.rounded(.down), random.float(in: 0.5...1.1) * min(1, powf(20 / rate, 0.3)))
    }

    private mutating func plan(after time: Instant) {
        let start = time + .seconds(Double(random.float(in: Self.gaps)))
        shower = start..<start + .seconds(Double(random.float(in: Self.showers)))
    }
}
