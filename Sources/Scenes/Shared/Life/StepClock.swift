import Touch

/// Counts fixed steps, so that what is simulated does not depend on when frames are drawn.
struct StepClock {
    /// The pond's seconds in a step.
    static let seconds: Float = 1 / 60

    private let length: Int64
    private let start: Instant
    private var count: Int64 = 0
    /// The longest stretch that is simulated in one go. On a screen, a slow machine gets slow motion and no stall.
    private let patience: Interval

    /// At a `speed` of 1, the pond's seconds are real ones.
    init(start: Instant, speed: Double = 1, isLive: Bool) {
        (self.start, length) = (start, Int64(1e9 / 60 / speed) + 1)
        patience = isLive ? .milliseconds(250) : .seconds(600)
    }

    /// When the latest step ended.
    var time: Instant { start + Interval(nanoseconds: count * length) }

    /// Counts the next step if it has ended by `now`. Past its patience, it drops the earliest steps.
    mutating func step(until now: Instant) -> Bool {
        guard (now - time).nanoseconds >= length else { return false }
        skip(to: now - patience)
        count += 1
        return true
    }

    /// Passes over the steps up to `now`, however many.
    mutating func skip(to now: Instant) { count = max(count, (now - start).nanoseconds / length) }

    /// How far `now` lies into the next step. A frame mixes the last two steps by this, so it is smooth at any rate.
    func share(at now: Instant) -> Float { (Float((now - time).nanoseconds) / Float(length)).clamped(to: 0...1) }

}
