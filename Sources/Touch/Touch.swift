/// A place as fractions of a panel or a picture, from its top left corner.
package struct Fraction: Hashable, Sendable {
    package static let center: Fraction = Fraction(x: 0.5, y: 0.5)

    package var x: Double
    package var y: Double

    package init(x: Double, y: Double) { (self.x, self.y) = (x, y) }

    /// Within 0…1; a NaN becomes 0.
    package var clamped: Fraction { Fraction(x: x > 0 ? min(x, 1) : 0, y: y > 0 ? min(y, 1) : 0) }

    package func distance(to other: Fraction) -> Double {
        ((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y)).squareRoot()
    }
}

/// One thing that a finger did. Every `began` is followed by exactly one `ended` with the same `id`.
package struct Touch: Hashable, Sendable {
    package enum Phase: String, Sendable {
        case began
        case moved
        case ended
    }

    /// The most contacts that count at once.
    package static let contactLimit: Int = 256

    package var time: Instant
    package var phase: Phase
    /// Unique to the contact within the run.
    package var id: Int
    package var position: Fraction

    package init(time: Instant, phase: Phase, id: Int, position: Fraction) {
        (self.time, self.phase, self.id, self.position) = (time, phase, id, position)
    }
}
