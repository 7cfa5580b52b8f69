import Touch

/// When to start a frame: as late as still makes the next vertical blank, so that it shows the newest input.
package struct Pacer {
    /// Room for the scheduler and the kernel's commit.
    private static let margin: Interval = .milliseconds(3)

    private let refreshPeriod: Interval
    /// From one frame to the next: a whole number of the screen's periods.
    package private(set) var interval: Interval = .zero
    /// The slowest of the recent frames, forgotten gradually.
    private var cost: Interval = .milliseconds(4)
    private var lastShown: Instant?
    /// When the next frame would be due if frames came at exactly the allowed rate.
    private var allowance: Instant = .zero

    package init(refreshPeriod: Interval, maxFPS: Int) {
        self.refreshPeriod = refreshPeriod
        limit(maxFPS: maxFPS)
    }

    mutating func limit(maxFPS: Int) {
        interval = refreshPeriod * max(1, (1 / refreshPeriod.seconds / Double(maxFPS) - 0.02).rounded(.up))
    }

    package var earliestStart: Instant {
        guard let lastShown else { return .zero }
        // Virtual and SPI screens finish a flip at once, so flips alone would let frames race.
        return max(lastShown + interval - (cost * 1.25 + Self.margin), allowance - refreshPeriod)
    }

    package mutating func noteFrame(from start: Instant, to end: Instant) {
        cost = min(interval, max(end - start, cost * 0.97))
        // A hair fast, so that a real screen's clock is never the slower of the two.
        allowance = max(allowance, start) + interval * 0.999
    }

    package mutating func noteShown(at time: Instant) { lastShown = time }
}
