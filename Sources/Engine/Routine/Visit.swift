import Config
import Raster
import Scenes
import Touch

/// A stay of a set length, whose end comes slowly.
package struct Visit: Sendable {
    package enum Phase: String, Sendable {
        case off
        /// For a first touch.
        case waiting
        case running
        case windingDown = "winding_down"
        /// Dark, and touch wakes nothing.
        case pausing
        /// Dark until the next visit's first touch.
        case over
    }

    /// As many as a pixel has levels.
    private static let steps: Double = 256

    private var length: Interval?
    private var windDown: Interval = .zero
    private var pause: Interval = .zero
    /// Then it lights up again after the pause.
    private var isInviting: Bool = false
    /// When the winding down begins.
    private var end: Instant?

    mutating func apply(_ settings: Settings) {
        let wanted = settings[WallSettings.visit].map(Interval.seconds)
        if wanted != length { end = nil }
        length = wanted
        windDown = .seconds(settings[WallSettings.windDown])
        pause = .seconds(settings[WallSettings.visitPause])
        isInviting = settings[WallSettings.inviting]
    }

    mutating func begin(at now: Instant) { end = length.map { now + $0 } }

    mutating func noteLanding(at time: Instant) {
        if phase(at: time) == .waiting || phase(at: time) == .over { begin(at: time) }
    }

    /// Lights the wall for the next visitor, if the last one's time is up.
    mutating func makeReady(at now: Instant) {
        if level(at: now) == 0 { end = nil }
    }

    package func phase(at now: Instant) -> Phase {
        guard length != nil else { return .off }
        guard let end else { return .waiting }
        if now < end { return .running }
        if now < end + windDown { return .windingDown }
        return now < end + windDown + pause ? .pausing : isInviting ? .waiting : .over
    }

    /// Until the winding down, while it runs.
    package func timeLeft(at now: Instant) -> Interval? { end.flatMap { $0 > now ? $0 - now : nil } }

    /// The share of light and sound that is left.
    package func level(at now: Instant) -> Float {
        guard let end, phase(at: now) != .waiting else { return 1 }
        let gone = ((now - end).seconds / windDown.seconds).clamped(to: 0...1)
        return Float(1 - (gone * Self.steps).rounded(.down) / Self.steps)
    }

    func nextWake(after now: Instant) -> Instant? {
        switch phase(at: now) {
        case .running: end
        case .windingDown: now + windDown * (1 / Self.steps)
        case .pausing: end.map { $0 + windDown + pause }
        case .off, .waiting, .over: nil
        }
    }
}
