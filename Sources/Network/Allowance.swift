import Touch

/// A token bucket.
package struct Allowance: Equatable, Sendable {
    private let perSecond: Double
    private let burst: Double
    private var left: Double
    private var time: Instant = .zero

    package init(perSecond: Double, burst: Double) { (self.perSecond, self.burst, left) = (perSecond, burst, burst) }

    func covers(_ amount: Double = 1, at now: Instant) -> Bool { balance(at: now) >= amount }

    package mutating func take(_ amount: Double = 1, at now: Instant) -> Bool {
        (left, time) = (balance(at: now), max(time, now))
        guard left >= amount else { return false }
        left -= amount
        return true
    }

    private func balance(at now: Instant) -> Double { min(burst, left + max(0, (now - time).seconds) * perSecond) }
}
