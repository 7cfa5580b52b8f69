import Raster

/// How many ripples may live: a fixed number, or as many as hold the frame rate.
struct RippleLimit {
    private static let automatic: ClosedRange<Double> = 250...16_000
    /// A few ripples say little of what many cost, and this many young ones are cheap anywhere.
    private static let modest: Double = 1000
    /// The share of a frame's time to spend on drawing. The rest is for input, and for the frame that runs long.
    private static let budget: ClosedRange<Double> = 0.5...0.65

    private let isAutomatic: Bool
    private var value: Double

    init(fixed: Int?) {
        isAutomatic = fixed == nil
        value = fixed.map(Double.init) ?? Self.automatic.upperBound
    }

    var count: Int { Int(value) }
    var canFall: Bool { isAutomatic && value > Self.automatic.lowerBound }

    /// While no ripple is fading, nobody sees the limit move, so it goes straight to what the frames suggest. A rush
    /// then meets it before a frame is late. Otherwise it moves a little each frame, so that nothing pops.
    mutating func adapt(toLoad load: Double, population: Int) {
        guard isAutomatic else { return }
        let (low, high): (Double, Double) = (Self.budget.lowerBound, Self.budget.upperBound)
        let unfaded: Double = Double(population) / 0.75
        if unfaded <= value {
            let affordable: Double = Double(population) * high / max(load, 0.01)
            value = load < low ? max(affordable, Self.modest) : unfaded
        }
        if load > high { value *= 0.98 } else if load < low { value *= 1 + 0.05 * (low - load) }
        value = value.clamped(to: Self.automatic)
    }

    /// 1 until the oldest quarter, then down to 0 at the limit. The newest ripple has rank 0.
    func strength(atRank rank: Int) -> Float { min(1, Float(count - rank) * 4 / Float(count)) }
}
