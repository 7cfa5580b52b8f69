import Raster

/// How many ripples may live: a fixed number, or as many as hold the frame rate.
struct RippleLimit {
    /// The share of a frame's time to spend on drawing. The rest is for input, and for the frame that runs long.
    private static let budget: ClosedRange<Double> = 0.5...0.65

    private let automatic: ClosedRange<Double>
    /// A few ripples say little of what many cost, and this many young ones are cheap anywhere.
    private let modest: Double
    private let isAutomatic: Bool
    private var value: Double

    /// A ring that glows covers some thirty times the pixels of a line.
    init(fixed: Int?, glows: Bool = false) {
        automatic = glows ? 24...120 : 250...16_000
        modest = glows ? 40 : 1000
        isAutomatic = fixed == nil
        value = fixed.map(Double.init) ?? automatic.upperBound
    }

    var count: Int { Int(value) }
    var canFall: Bool { isAutomatic && value > automatic.lowerBound }

    /// While no ripple is fading, nobody sees the limit move, so it goes straight to what the frames suggest. A rush
    /// then meets it before a frame is late. Otherwise it moves a little each frame, so that nothing pops.
    mutating func adapt(toLoad load: Double, population: Int) {
        guard isAutomatic else { return }
        let (low, high): (Double, Double) = (Self.budget.lowerBound, Self.budget.upperBound)
        let unfaded: Double = Double(population) / 0.75
        if unfaded <= value {
            let affordable: Double = Double(population) * high / max(load, 0.01)
            value = load < low ? max(affordable, modest) : unfaded
        }
        if load > high { value *= 0.98 } else if load < low { value *= 1 + 0.05 * (low - load) }
        value = value.clamped(to: automatic)
    }

    /// 1 until the oldest quarter, then down to 0 at the limit. The newest ripple has rank 0.
    static func strength(atRank rank: Int, of count: Int) -> Float { min(1, Float(count - rank) * 4 / Float(count)) }
}
