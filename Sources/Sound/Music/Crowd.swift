import Glibc
import Touch

/// Shares one note's power among all that come close together, so that many hands are richer and hardly louder.
struct Crowd {
    /// Seconds over which a note is forgotten.
    private static let memory: Float = 0.7

    private var count: Float = 0
    private var latest: Instant = .zero

    /// The amplitude of a note at that time, from 0 to 1.
    mutating func admit(at time: Instant) -> Float {
        count = count * expf(-Float(max(0, (time - latest).seconds)) / Self.memory) + 1
        latest = max(latest, time)
        return min(1, 1.4 / count).squareRoot()
    }
}
