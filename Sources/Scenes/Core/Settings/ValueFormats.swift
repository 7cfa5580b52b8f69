import Raster

extension ValueFormat where Value == Double {
    package static func number(_ range: ClosedRange<Double>) -> Self {
        let allowed = "a number from \(range.lowerBound.spelled) to \(range.upperBound.spelled)"
        return Self(
            allowed: allowed,
            read: { text in
                try refuseUnit(in: text, allowed: allowed)
                return try Double(typed: text).flatMap { range.contains($0) ? $0 : nil }
            }, spell: \.spelled, shape: ValueShape(.number, range: range)
        ).mindingThousands
    }

    /// A share, which people write as 0.4, 40 or 40%.
    package static func share(from least: Double, to most: Double = 1) -> Self {
        Self(
            allowed: "a share from \(least.spelled) to \(most.spelled), or a percentage such as 40%",
            read: { text in
                let isPercent = text.hasSuffix("%")
                let digits = text.dropLast(isPercent ? 1 : 0).reversed().drop(while: \.isWhitespace).reversed()
                guard let number = try Double(typed: String(digits)) else { return nil }
                let share = isPercent || (number >= 2 && number > most) ? (number * 1e4).rounded() / 1e6 : number
                return (least...most).contains(share) ? share : nil
            }, spell: \.spelled, shape: ValueShape(.share, range: least...most))
    }
}

extension ValueFormat where Value == Int {
    package static func count(_ range: ClosedRange<Int>) -> Self {
        let allowed = "a whole number from \(range.lowerBound) to \(range.upperBound)"
        return Self(
            allowed: allowed,
            read: { text in
                try refuseUnit(in: text, allowed: allowed)
                // In much of the world 1.000 is a thousand.
                try Double.refuseThousands(in: text, separator: ".")
                return try Double(typed: text).flatMap(Int.init(exactly:)).flatMap { range.contains($0) ? $0 : nil }
            }, spell: { String($0) },
            shape: ValueShape(.count, range: Double(range.lowerBound)...Double(range.upperBound)))
    }
}

extension ValueFormat where Value == Bool {
    package static var toggle: Self {
        Self(
            allowed: "on or off",
            read: { text in
                if ["on", "yes", "true", "1"].contains(text.lowercased()) { return true }
                return ["off", "no", "false", "0"].contains(text.lowercased()) ? false : nil
            }, spell: { $0 ? "on" : "off" }, shape: ValueShape(.toggle))
    }
}

extension ValueFormat where Value == PixelSize {
    package static func size(_ sides: ClosedRange<Int>) -> Self {
        Self(
            allowed: "a size such as 1920x1080, with sides from \(sides.lowerBound) to \(sides.upperBound)",
            read: { PixelSize($0).flatMap { sides.contains($0.width) && sides.contains($0.height) ? $0 : nil } },
            spell: \.description)
    }
}

extension ValueFormat where Value == String {
    /// In bytes.
    package static var longestText: Int { 1024 }

    /// Any one line, kept as typed. The `words` among them have a meaning of their own.
    package static func text(_ allowed: String, words: [String] = []) -> Self {
        Self(
            allowed: allowed,
            read: { text in
                let isPlain: Bool = text.unicodeScalars.allSatisfy { $0.properties.generalCategory != .control }
                guard text.utf8.count <= longestText else { throw ValueError("Shorten it to \(longestText) bytes.") }
                return isPlain && !text.isEmpty ? text : nil
            }, spell: { $0 }, shape: ValueShape(.text, words: words))
    }

    package static func word(_ words: [String]) -> Self {
        Self(
            allowed: words.listed,
            read: { text in
                if words.contains(text.folded) { return text.folded }
                guard let guess = words.nearest(to: text.folded) else { return nil }
                throw ValueError("Did you mean '\(guess)'? Use \(words.listed).")
            }, spell: { $0 }, shape: ValueShape(.word, words: words))
    }
}

extension ValueFormat where Value: RawRepresentable<String> & CaseIterable {
    package static var choice: Self {
        let words: ValueFormat<String> = .word(Value.allCases.map(\.rawValue))
        return Self(
            allowed: words.allowed, read: { try words.read($0).flatMap(Value.init(rawValue:)) }, spell: { $0.rawValue },
            shape: words.shape)
    }
}

extension ValueFormat {
    /// Also takes a word such as `auto`, which stands for nil. `off` may be spelled as any switch's off.
    package func or(_ word: String) -> ValueFormat<Value?> {
        let words: [String] = word == "off" ? ["off", "no", "false", "none"] : [word]
        return ValueFormat<Value?>(
            allowed: "\(word), or \(allowed)",
            read: { words.contains($0.lowercased()) ? .some(nil) : try read($0).map { .some($0) } },
            spell: { $0.map(spell) ?? word }, doubt: doubt, colorCount: colorCount, shape: shape.or(word))
    }

    /// Several values with spaces between them.
    package func list(_ counts: ClosedRange<Int>) -> ValueFormat<[Value]> {
        let count: String = counts.count == 1 ? "\(counts.lowerBound)" : "\(counts.lowerBound) to \(counts.upperBound)"
        return ValueFormat<[Value]>(
            allowed: "\(count) values with spaces between them, each \(allowed)",
            read: { text in
                let words: [Substring] = text.split(whereSeparator: \.isWhitespace)
                guard counts.contains(words.count) else { return nil }
                let values: [Value] = try words.compactMap { try read(String($0.last == "," ? $0.dropLast() : $0)) }
                return values.count == words.count ? values : nil
            }, spell: { $0.map(spell).joined(separator: " ") },
            doubt: { text in
                text.split(whereSeparator: \.isWhitespace).compactMap { word in
                    doubt(String(word.last == "," ? word.dropLast() : word)).map { "has \(word), which \($0)" }
                }.first
            }, colorCount: colorCount == .zero ? .zero : .several, shape: shape.list)
    }
}

extension Double {
    /// As people type numbers: `0,5` is a half. Hexadecimal, `inf` and `nan` are no numbers.
    package init?(typed text: String) throws {
        try Self.refuseThousands(in: text, separator: ",")
        let plain: String = String(text.map { $0 == "," ? "." : "−–".contains($0) ? "-" : $0 })
        guard plain.allSatisfy("0123456789.+-eE".contains), let value = Double(plain), value.isFinite else {
            return nil
        }
        self = value + 0
    }

    fileprivate static func refuseThousands(in text: String, separator: Character) throws {
        let parts: [Substring] = text.drop { $0 == "-" }.split(separator: separator)
        guard parts.count == 2, parts[0].count <= 3, parts[1].count == 3, let whole = Int(parts[0]), whole > 0,
            Int(parts[1]) != nil
        else { return }
        throw ValueError(
            "The '\(separator)' could mark thousands or decimals. Write \(parts[0])\(parts[1]), "
                + "or \((Double("\(parts[0]).\(parts[1])") ?? 0).spelled).")
    }

    /// The shortest text that reads back as this number.
    package var spelled: String { Int(exactly: self).map { String($0) } ?? description }
}

private func refuseUnit(in text: String, allowed: String) throws {
    let number = text.prefix { "0123456789.,+-".contains($0) }
    let unit = text.dropFirst(number.count)
    guard number.contains(where: \.isNumber), !unit.isEmpty, unit.allSatisfy({ $0.isLetter || " /%°".contains($0) })
    else { return }
    throw ValueError("It takes no unit. Use \(allowed).")
}
