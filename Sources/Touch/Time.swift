/// A length of time in whole nanoseconds.
package struct Interval: Hashable, Comparable, Sendable, AdditiveArithmetic {
    package static let zero: Interval = Interval(nanoseconds: 0)

    package var nanoseconds: Int64

    package init(nanoseconds: Int64) { self.nanoseconds = nanoseconds }

    /// Clamped to a century either way, so that sums cannot overflow.
    package static func seconds(_ seconds: Double) -> Interval {
        Interval(nanoseconds: seconds.isNaN ? 0 : Int64((min(max(seconds, -3.2e9), 3.2e9) * 1e9).rounded()))
    }

    package static func milliseconds(_ count: Int) -> Interval { Interval(nanoseconds: Int64(count) * 1_000_000) }

    package var seconds: Double { Double(nanoseconds) / 1e9 }
    package var milliseconds: Double { Double(nanoseconds) / 1e6 }

    package static func < (left: Interval, right: Interval) -> Bool { left.nanoseconds < right.nanoseconds }
    package static func + (left: Interval, right: Interval) -> Interval {
        Interval(nanoseconds: left.nanoseconds + right.nanoseconds)
    }
    package static func - (left: Interval, right: Interval) -> Interval {
        Interval(nanoseconds: left.nanoseconds - right.nanoseconds)
    }
    package static func * (interval: Interval, factor: Double) -> Interval { .seconds(interval.seconds * factor) }
}

/// A moment on a monotonic clock. Only differences become floats, so motion is as smooth after a year as at first.
public struct Instant: Hashable, Comparable, Sendable {
    package static let zero: Instant = Instant(nanoseconds: 0)

    package var nanoseconds: Int64

    package init(nanoseconds: Int64) { self.nanoseconds = nanoseconds }
    /// That long after the clock's start. It is held within a century, and a NaN is 0.
    public init(seconds: Double) { nanoseconds = Interval.seconds(seconds).nanoseconds }

    /// The inverse of `init(seconds:)`.
    public var secondsSinceStart: Double { Interval(nanoseconds: nanoseconds).seconds }

    /// Whether `left` is the earlier.
    public static func < (left: Instant, right: Instant) -> Bool { left.nanoseconds < right.nanoseconds }
    package static func + (instant: Instant, interval: Interval) -> Instant {
        Instant(nanoseconds: instant.nanoseconds + interval.nanoseconds)
    }
    package static func - (instant: Instant, interval: Interval) -> Instant {
        Instant(nanoseconds: instant.nanoseconds - interval.nanoseconds)
    }
    package static func - (later: Instant, earlier: Instant) -> Interval {
        Interval(nanoseconds: later.nanoseconds - earlier.nanoseconds)
    }

    /// The sooner of two moments, either of which may be never.
    package static func earliest(_ first: Instant?, _ second: Instant?) -> Instant? {
        guard let first, let second else { return first ?? second }
        return min(first, second)
    }
}
