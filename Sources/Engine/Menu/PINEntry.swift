import Touch

/// The digits typed so far. After a few wrong tries it takes none for a while, so that drumming finds no PIN.
struct PINEntry {
    private static let tries: Int = 3
    private static let penalty: Interval = .seconds(60)

    private var typed: String = ""
    private var failures: Int = 0
    private var deafUntil: Instant = .zero

    mutating func begin(at now: Instant) -> MenuPage {
        typed = ""
        return .pin(prompt: now < deafUntil ? "Too many tries. Wait a minute." : "Enter the PIN")
    }

    /// The page to show next.
    mutating func type(_ digit: Character, expecting pin: String?, at now: Instant) -> MenuPage {
        guard now >= deafUntil else { return begin(at: now) }
        typed.append(digit)
        guard let pin, typed != pin else {
            failures = 0
            return .main
        }
        guard typed.count >= pin.count else { return .pin(prompt: "PIN" + typed.map { _ in " •" }.joined()) }
        typed = ""
        failures += 1
        guard failures >= Self.tries else { return .pin(prompt: "That is not the PIN. Try again.") }
        deafUntil = now + Self.penalty
        return begin(at: now)
    }
}
