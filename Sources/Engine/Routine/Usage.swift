import System
import Touch

/// How much the wall has been used today. Two counts, in memory, and nothing of who or when.
package struct Usage: Sendable {
    package struct Counts: Equatable, Sendable {
        package var touches: Int = 0
        package var minutes: Int = 0

        package init() {}
    }

    /// Local midnight; with no clock to believe, a day after the first touch.
    package private(set) var dayEnd: Instant = .zero
    private var counts: Counts = Counts()
    private var uncounted: Int = 0
    private var minuteEnd: Instant = .zero

    package func today(at now: Instant) -> Counts { now < dayEnd ? counts : Counts() }

    mutating func noteLanding() { uncounted += 1 }

    mutating func attend(isTouched: Bool, at now: Instant, clock: () -> CivilTime?) {
        guard isTouched || uncounted > 0 else { return }
        if now >= dayEnd {
            counts = Counts()
            minuteEnd = now
            dayEnd = now + .seconds(Double(CivilTime.day))
        }
        if now >= minuteEnd {
            counts.minutes += 1
            minuteEnd = now + .seconds(60)
            if let time = clock() { dayEnd = now + .seconds(Double(CivilTime.day - time.seconds)) }
        }
        counts.touches += uncounted
        uncounted = 0
    }
}
