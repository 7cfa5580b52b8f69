import Glibc
import Raster
import Scenes
import Services
import Touch

/// Ten fingers that never tire, for measuring flashes.
package struct BusyHands: TouchSource {
    package enum Play: String, CaseIterable, Sendable {
        /// Each loops over the screen, as in the benchmarks.
        case scribbling
        /// All strike together, eight times a second, each in its own place.
        case drumming
    }

    private static let fingers: Int = 10
    private static let reportsPerSecond: Int = 96
    private static let reportsPerBeat: Int = 12

    private let play: Play
    private let spread: Double
    private var report: Int = 0

    /// `huddled` keeps them all within the middle third of the screen.
    package init(_ play: Play, huddled: Bool = false) { (self.play, spread) = (play, huddled ? 0.4 : 1) }

    private var time: Instant { Instant(seconds: Double(report) / Double(Self.reportsPerSecond)) }

    package mutating func play(until end: Instant, _ receive: (Touch) throws -> Void) throws {
        while time <= end {
            for finger in 0..<Self.fingers {
                if let touch = touch(of: finger) { try receive(touch) }
            }
            report += 1
        }
    }

    private func touch(of finger: Int) -> Touch? {
        let k: Double = Double(100 * finger) + (play == .scribbling ? 60 * (time - .zero).seconds : 0)
        let place: Fraction = Fraction(
            x: 0.5 + 0.365 * spread * sin(0.013 * k), y: 0.5 + 0.37 * spread * sin(0.0221 * k))
        if play == .scribbling {
            return Touch(time: time, phase: report == 0 ? .began : .moved, id: finger + 1, position: place)
        }
        let (beat, part): (Int, Int) = report.quotientAndRemainder(dividingBy: Self.reportsPerBeat)
        guard part == 0 || part == Self.reportsPerBeat / 2 else { return nil }
        return Touch(
            time: time, phase: part == 0 ? .began : .ended, id: beat * Self.fingers + finger + 1, position: place)
    }
}

extension FlashMeter {
    /// Plays the film from its start, and measures it.
    package mutating func watch(
        _ film: OfflineRenderer, playing source: inout some TouchSource, frames: Int, progress: (Int) -> Void = { _ in }
    ) throws {
        for frame in 0..<frames {
            try film.advance(to: Instant(seconds: Double(frame) / Double(Self.framesPerSecond)), playing: &source)
            add(film.picture)
            progress(frame + 1)
        }
    }
}
