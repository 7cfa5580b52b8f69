import Raster

/// How many ripples may live: a fixed number, or as many as hold the frame rate.
struct RippleLimit {
    private static let automatic: ClosedRange<Double> = 250...16_000

    private let isAutomatic: Bool
    private var value: Double

    init(fixed: Int?) {
        isAutomatic = fixed == nil
        value = fixed.map(Double.init) ?? Self.automatic.upperBound
    }

    var count: Int { Int(value) }

    /// Moves a little each frame, so that the fading quarter slides and nothing pops.
    mutating func adapt(toLoad load: Double, population: Int) {
        guard isAutomatic else { return }
        if load > 0.8 {
            value = min(value, Double(population) / 0.75) * 0.98
        } else if load < 0.6 {
            value *= 1.004
        }
        value = value.clamped(to: Self.automatic)
    }

    /// 1 until the oldest quarter, then down to 0 at the limit. The newest ripple has rank 0.
    func strength(atRank rank: Int) -> Float { min(1, Float(count - rank) * 4 / Float(count)) }
}
