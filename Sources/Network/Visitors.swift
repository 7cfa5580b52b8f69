import Touch

/// Other screens' fingers that are on this screen or just beside it. They cost the most to draw, and a real wall has
/// few, so they are held to about what this screen's own panel could bring.
struct Visitors {
    private static let limit: Int = 24

    /// The top left and the bottom right of where a finger counts as one.
    var area: (from: Fraction, to: Fraction)?
    private var count: Int = 0
    private var arrivals: Allowance = Allowance(perSecond: 100, burst: Double(limit))
    private var moves: Allowance = Allowance(perSecond: 3000, burst: 300)

    /// Whether a finger may land at, or move to, `position`. If so, `isVisitor` says what it is from now on.
    mutating func admit(at position: Fraction, isVisitor: inout Bool, now: Instant) -> Bool {
        guard let (from, to) = area, position.x >= from.x, position.x <= to.x, position.y >= from.y, position.y <= to.y
        else {
            leave(if: isVisitor)
            isVisitor = false
            return true
        }
        if isVisitor { return moves.take(at: now) }
        guard count < Self.limit, arrivals.take(at: now) else { return false }
        (count, isVisitor) = (count + 1, true)
        return true
    }

    mutating func leave(if isVisitor: Bool) { count -= isVisitor ? 1 : 0 }
}
