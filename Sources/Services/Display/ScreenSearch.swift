import Touch

/// When to look for a screen.
package struct ScreenSearch {
    package enum State: Equatable {
        case settled
        case looking(at: Instant)
        /// Someone is using another console.
        case suspended
    }

    /// A plug bounces, and a driver announces itself in several events.
    private static let settling: Interval = .milliseconds(200)

    package private(set) var state: State = .looking(at: .zero)
    private var patience: Interval = .zero
    private var lastFailure: Instant?

    package init() {}

    package var nextLook: Instant? { if case .looking(let time) = state { time } else { nil } }

    package mutating func noteChange(at now: Instant) {
        if state != .suspended { state = .looking(at: min(nextLook ?? now + Self.settling, now + Self.settling)) }
    }

    package mutating func noteSuccess() { state = .settled }

    /// No event tells when another program lets go, so this asks again: soon at first, then every 3 s.
    package mutating func noteFailure(at now: Instant) {
        let isRepeat: Bool = lastFailure.map { now - $0 < .seconds(10) } ?? false
        patience = isRepeat ? min(patience * 1.5, .seconds(3)) : .milliseconds(250)
        lastFailure = now
        state = .looking(at: now + patience)
    }

    /// udev announces a new screen, so this is only for a TV that returns without a word.
    package mutating func noteAbsence(at now: Instant) { state = .looking(at: now + .seconds(30)) }

    package mutating func suspend() { state = .suspended }
    package mutating func resume(at now: Instant) { state = .looking(at: now) }
}
