import Scenes

/// A part of every day, which may run past midnight. Times are seconds since local midnight.
package struct Hours: Equatable, Sendable {
    private static let day: Int = 86400

    let start: Int
    let end: Int

    package func contains(_ time: Int) -> Bool { Self.wait(from: start, to: time) < Self.wait(from: start, to: end) }

    private static func wait(from: Int, to: Int) -> Int { (to - from + day) % day }
}

extension ValueFormat where Value == Hours {
    static var hours: Self {
        Self(
            allowed: "two different times such as 21:30-07:00 or 9:30pm - 7am",
            read: { text in
                let parts = times(in: text)
                guard parts.count == 2, let start = timeOfDay(parts[0]), let end = timeOfDay(parts[1]), start != end
                else { return nil }
                // "9 - 7am" and "9-7" could start in the morning or in the evening.
                let vague = parts.map(isVague)
                let mixesClocks: Bool =
                    vague.contains(true) && parts.contains { $0.hasSuffix("m") || $0.hasSuffix("m.") }
                guard !mixesClocks && !(vague[0] && vague[1] && start > end) else {
                    throw ValueError(
                        "Morning or evening? Give both times am or pm, or use the 24-hour clock: 21:30-07:00.")
                }
                return Hours(start: start, end: end)
            },
            spell: { "\(clock24($0.start))-\(clock24($0.end))" }, doubt: doubtAboutMorning)
    }
}

private func times(in text: String) -> [String] {
    text.lowercased().split { "-–—".contains($0) }
        .flatMap { $0.split(separator: " ").split(separator: "to") }.map { $0.joined() }
}

/// Asks about a night that starts in the morning, when the same time in the evening is far more likely.
@Sendable private func doubtAboutMorning(_ text: String) -> String? {
    let parts = times(in: text)
    guard parts.count == 2, let start = timeOfDay(parts[0]), let end = timeOfDay(parts[1]),
        !parts[0].contains("m"), parts[0] != "noon", (1...12).contains(start / 3600)
    else { return nil }
    let likely = (start + 12 * 3600) % 86400
    let length = (end - start + 86400) % 86400
    let takesMostOfTheDay = start > end && length > 14 * 3600
    let isOnlyBreakfast = !parts[0].hasPrefix("0") && start >= 6 * 3600 && start < end && end <= 10 * 3600
    guard takesMostOfTheDay || isOnlyBreakfast else { return nil }
    let lasting = "\(length / 3600) h" + (length % 3600 == 0 ? "" : " \(length / 60 % 60) min")
    return "starts at \(clock12(start)) and lasts \(lasting). Did you mean \(clock24(likely))-\(clock24(end))? "
        + "If not, write \(clock12(start))-\(clock12(end))."
}
