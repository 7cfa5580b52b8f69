/// A place as fractions of a panel or a picture, from its top left corner.
public struct Fraction: Hashable, Sendable {
    package static let center: Fraction = Fraction(x: 0.5, y: 0.5)

    /// From 0 at the left edge to 1 at the right.
    public var x: Double
    /// From 0 at the top edge to 1 at the bottom.
    public var y: Double

    /// (0.5, 0.5) is the middle.
    public init(x: Double, y: Double) { (self.x, self.y) = (x, y) }

    /// Within 0…1; a NaN becomes 0.
    package var clamped: Fraction { Fraction(x: x > 0 ? min(x, 1) : 0, y: y > 0 ? min(y, 1) : 0) }

    package func distance(to other: Fraction) -> Double {
        ((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y)).squareRoot()
    }
}

/// One thing that a finger did. Every `began` is followed by exactly one `ended` with the same `id`.
public struct Touch: Hashable, Sendable {
    /// Where a finger is in its stay on the screen.
    public enum Phase: String, Sendable {
        /// It landed.
        case began
        /// It slid. A resting finger reports nothing.
        case moved
        /// It lifted.
        case ended
    }

    /// The most contacts that count at once.
    package static let contactLimit: Int = 256

    /// When it happened.
    public var time: Instant
    /// What happened.
    public var phase: Phase
    /// Unique to the contact within the run.
    public var id: Int
    /// Where the finger is.
    public var position: Fraction
    /// Where a panel said it was, before any matrix. Not clamped, as some panels declare the wrong ranges.
    package var panelPosition: Fraction?

    /// For fingers from elsewhere, such as a window's mouse. Give each stay on the screen an `id` of its own.
    public init(time: Instant, phase: Phase, id: Int, position: Fraction) {
        (self.time, self.phase, self.id, self.position) = (time, phase, id, position)
    }

    /// Whether the time, phase, ID and position are the same.
    public static func == (left: Touch, right: Touch) -> Bool {
        left.time == right.time && left.phase == right.phase && left.id == right.id && left.position == right.position
    }

    /// Hashes what `==` compares.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(time)
        hasher.combine(phase)
        hasher.combine(id)
        hasher.combine(position)
    }
}
