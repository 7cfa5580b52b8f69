/// What a panel has reported outside the ranges that it declares, where the matrix does not bring it back.
package struct RangeSurvey: Sendable {
    /// A position in the panel's own units.
    package struct Reading: Equatable, Sendable {
        package let x: Int
        package let y: Int
    }

    /// Of the panel. Many report a little past their edges.
    private static let margin: Double = 0.05
    /// Of the panel. No finger on the glass lands this far from it.
    private static let ghostDistance: Double = 0.5
    private static let namedGhostLimit: Int = 3

    package let x: Axis
    package let y: Axis
    /// The first few contacts that landed far outside.
    package private(set) var ghosts: [Reading] = []
    package private(set) var ghostCount: Int = 0
    /// The first position outside that was no ghost's.
    package private(set) var excess: Reading?
    /// Whether every finger so far would have been inside, if X had Y's range and Y had X's.
    package private(set) var fitsSwappedRanges: Bool = true
    private var latestGhost: Int?
    private var hasNews: Bool = false

    init(x: Axis, y: Axis) {
        self.x = x
        self.y = y
    }

    /// From the declared ranges to the swapped ones.
    package var swappingMatrix: TouchMatrix {
        let shift = Double(x.minimum) - Double(y.minimum)
        return TouchMatrix(x.span / y.span, 0, shift / y.span, 0, y.span / x.span, -shift / x.span)
    }

    /// Whether there is more to tell since the last call. That happens only a few times, however long a fault lasts.
    mutating func takeNews() -> Bool {
        defer { hasNews = false }
        return hasNews
    }

    mutating func note(_ touch: Touch, matrix: TouchMatrix) {
        guard let own = touch.panelPosition, touch.phase != .ended, touch.id != latestGhost else { return }
        let distance = min(own.distanceOutside, matrix.applied(to: own).distanceOutside)
        let fits = fitsSwappedRanges && swappingMatrix.applied(to: own).distanceOutside <= Self.margin
        let reading = Reading(x: x.value(at: own.x), y: y.value(at: own.y))
        if touch.phase == .began && distance > Self.ghostDistance && !fits {
            latestGhost = touch.id
            ghostCount += 1
            guard ghosts.count < Self.namedGhostLimit else { return }
            ghosts.append(reading)
            hasNews = true
            return
        }
        if excess == nil && distance > Self.margin {
            excess = reading
            hasNews = true
        }
        if excess != nil && fits != fitsSwappedRanges { hasNews = true }
        fitsSwappedRanges = fits
    }
}

extension Fraction {
    fileprivate var distanceOutside: Double { max(max(-x, x - 1), max(-y, y - 1), 0) }
}
