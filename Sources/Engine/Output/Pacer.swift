import System
import Touch

/// When to start a frame: as late as still makes its vertical blank, so that it shows the newest input. For a costly
/// frame that is before the last one has been shown.
package struct Pacer {
    /// Room for the scheduler and the kernel's commit.
    private static let margin: Interval = .milliseconds(3)
    /// A slow frame is remembered for this many or up to twice that, which outlasts the swings of a CPU's clock.
    private static let memory: Int = 45

    /// From one frame to the next: a whole number of the screen's periods.
    package var interval: Interval { isHalfRate ? fullRateInterval * 2 : fullRateInterval }
    private(set) var fullRateInterval: Interval = .zero
    var isHalfRate: Bool = false
    /// The next frame may cost far more than the last, and so gets a whole interval.
    var expectsCrowd: Bool = false
    private let refreshPeriod: Interval
    private var latestCost: Interval = .zero
    private var slowest: (lately: Interval, before: Interval) = (.zero, .milliseconds(4))
    private var frames: Int = 0
    /// When the latest frame was shown, or will be.
    private var lastShown: Instant?
    /// The latest, if the screen has vertical blanks.
    private var blank: (time: Instant, number: UInt32)?
    /// When the next frame would be due if frames came at exactly the allowed rate.
    private var allowance: Instant = .zero

    package init(refreshPeriod: Interval, maxFPS: Int) {
        self.refreshPeriod = refreshPeriod
        limit(maxFPS: maxFPS)
    }

    mutating func limit(maxFPS: Int) {
        fullRateInterval = refreshPeriod * max(1, (1 / refreshPeriod.seconds / Double(maxFPS) - 0.02).rounded(.up))
    }

    private var lead: Interval {
        max(max(slowest.lately, slowest.before) * 1.25 + Self.margin, expectsCrowd ? interval : .zero)
    }

    var hasBlanks: Bool { blank != nil }
    var drawsAhead: Bool { hasBlanks && lead > interval }

    package var earliestStart: Instant {
        guard let lastShown else { return .zero }
        // Virtual and SPI screens finish a flip at once, so flips alone would let frames race.
        return max(lastShown + interval - lead, allowance - refreshPeriod)
    }

    /// At half rate, a frame that was quick has to let a blank go by, or the motion would limp.
    var earliestFlip: Instant? { isHalfRate ? blank.map { $0.time + interval - refreshPeriod * 0.9 } : nil }

    /// When a frame that starts now will be seen.
    func showTime(ofFrameAt start: Instant) -> Instant {
        let gap = (isHalfRate ? interval : refreshPeriod) - refreshPeriod * 0.5
        // One stall says nothing of the next frame, which would be drawn far ahead and then stand still.
        let cost = min(latestCost, interval * 2)
        return nextBlank(after: max(start + cost, lastShown.map { $0 + gap } ?? start)) ?? start
    }

    private func nextBlank(after time: Instant) -> Instant? {
        guard let known = blank?.time else { return nil }
        let periods = (time - known).nanoseconds / refreshPeriod.nanoseconds + 1
        return known + Interval(nanoseconds: periods * refreshPeriod.nanoseconds)
    }

    package mutating func noteFrame(from start: Instant, to end: Instant) {
        frames += 1
        if frames % Self.memory == 0 { slowest = (.zero, slowest.lately) }
        latestCost = end - start
        slowest.lately = max(slowest.lately, latestCost)
        // A hair fast, so that a real screen's clock is never the slower of the two.
        allowance = max(allowance, start) + interval * 0.999
    }

    mutating func noteQueued(at time: Instant) { lastShown = nextBlank(after: time) ?? lastShown }
    package mutating func noteShown(at time: Instant) { lastShown = time }

    /// Returns how many frames' time has passed since the last flip, by the screen's own count.
    mutating func note(_ flip: Flip) -> Double? {
        defer { blank = flip.sequence.map { (flip.time, $0) } }
        guard let last = blank?.number, let sequence = flip.sequence else { return nil }
        return Double(Int32(bitPattern: sequence &- last)) * refreshPeriod.seconds / interval.seconds
    }
}
