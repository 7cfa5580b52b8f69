import Glibc

/// The notes that a finger can find.
package enum Scale: String, CaseIterable, Sendable {
    case pentatonic
    /// The minor pentatonic.
    case minor
    case hirajoshi
    case major

    /// Semitones above the root.
    private var steps: [Int] {
        switch self {
        case .pentatonic: [0, 2, 4, 7, 9]
        case .minor: [0, 3, 5, 7, 10]
        case .hirajoshi: [0, 2, 3, 7, 8]
        case .major: [0, 2, 4, 5, 7, 9, 11]
        }
    }

    /// In hertz, rising from `root` over at most `compass` semitones.
    func frequencies(from root: Float, compass: Int) -> [Float] {
        (0...compass).filter { steps.contains($0 % 12) }.map { root * exp2f(Float($0) / 12) }
    }
}
