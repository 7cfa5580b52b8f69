extension ValueFormat where Value == Double {
    /// A length of time: a number of seconds, or `10 min`, `1h30`, `1,5 h`, `500 ms` or `1:30:00`.
    package static func seconds(_ range: ClosedRange<Double>) -> Self {
        let example = range.contains(600) ? "10 min" : "500 ms"
        return Self(
            allowed: "a number of seconds from \(range.lowerBound.spelled) to \(range.upperBound.spelled), "
                + "or a time such as \(example)",
            read: { try Double(duration: $0).flatMap { range.contains($0) ? $0 : nil } }, spell: \.spelled,
            doubt: doubtAboutSixtieths, shape: ValueShape(.seconds, range: range)
        ).mindingThousands
    }

    /// Also takes `never` and `off`, for a time whose 0 means that.
    package var zeroIsNever: Self {
        Self(
            allowed: allowed, read: { ["never", "off"].contains($0.lowercased()) ? 0 : try read($0) }, spell: spell,
            doubt: doubt, shape: shape)
    }
}

extension Double {
    /// In seconds.
    package init?(duration text: String) throws {
        // A plain number is not rounded, so that it reads back as it was typed.
        guard let seconds = try Double(typed: text) ?? clockSeconds(text) ?? summedSeconds(text) else { return nil }
        self = seconds
    }
}

private let secondsByUnit: [String: Double] = {
    let units: [(seconds: Double, words: String)] = [
        (0.001, "ms msec msecs millisecond milliseconds"), (1, "s sec secs second seconds"),
        (60, "m mn min mins minute minutes"), (3600, "h hr hrs hour hours"), (86400, "d day days"),
        (604_800, "w wk week weeks"),
    ]
    return Dictionary(
        uniqueKeysWithValues: units.flatMap { unit in
            unit.words.split(separator: " ").map { (String($0), unit.seconds) }
        })
}()

/// Each number with the word after it: `1 h, 30 min.` is (1, h) and (30, min).
private func terms(of text: String) -> [(number: String, unit: String)] {
    var rest = Substring(
        text.lowercased().split(whereSeparator: \.isWhitespace).filter { $0 != "and" }.joined(separator: " "))
    var terms: [(number: String, unit: String)] = []
    while !rest.isEmpty {
        let number = rest.prefix { "0123456789.,".contains($0) }
        rest = rest.dropFirst(number.count).drop { $0 == " " }
        let unit = rest.prefix(while: \.isLetter)
        rest = rest.dropFirst(unit.count)
        // The point of `1h.5` belongs to the number.
        if rest == "." || rest.hasPrefix(". ") || rest.hasPrefix(", ") { rest = rest.dropFirst() }
        rest = rest.drop { $0 == " " }
        guard !number.isEmpty else { return [] }
        terms.append((String(number), String(unit)))
    }
    return terms
}

private func summedSeconds(_ text: String) throws -> Double? {
    let all = terms(of: text)
    var total = 0.0
    var lastUnit = Double.infinity
    for (index, term) in all.enumerated() {
        let isLast = index == all.count - 1
        guard let number = try Double(typed: term.number), isLast || number == number.rounded() else { return nil }
        // The 30 of `1h30` is minutes, and that of `2m30` seconds.
        let isSixtieths =
            term.unit.isEmpty && isLast && [60, 3600].contains(lastUnit) && (0..<60).contains(Int(term.number) ?? -1)
        guard let unit = isSixtieths ? lastUnit / 60 : secondsByUnit[term.unit], unit < lastUnit else { return nil }
        total += number * unit
        lastUnit = unit
    }
    // Or 1.1 h would be 3960.0000000000005.
    return all.isEmpty ? nil : (total * 1e6).rounded() / 1e6
}

private func clockSeconds(_ text: String) throws -> Double? {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { UInt16($0).map(Double.init) }
    guard (2...3).contains(parts.count), numbers.count == parts.count, parts.dropFirst().allSatisfy({ $0.count == 2 }),
        numbers.dropFirst().allSatisfy({ $0 < 60 })
    else { return nil }
    guard parts.count == 3 else {
        throw ValueError("Hours or minutes? Write \(parts[0])h\(parts[1]), or \(parts[0])min\(parts[1]).")
    }
    return numbers.reduce(0) { $0 * 60 + $1 }
}

/// `1.30 h` is how many people write an hour and a half.
@Sendable private func doubtAboutSixtieths(_ text: String) -> String? {
    let all = terms(of: text)
    guard all.count == 1, let unit = secondsByUnit[all[0].unit], unit == 60 || unit == 3600 else { return nil }
    let parts = all[0].number.split { $0 == "." || $0 == "," }
    guard parts.count == 2, ["15", "30", "45"].contains(parts[1]) else { return nil }
    guard let seconds = try? Double(duration: text) else { return nil }
    return "is read with a decimal point. Did you mean \(parts[0])\(unit == 60 ? "min" : "h")\(parts[1])? "
        + "If not, write \(seconds.spelled)."
}
