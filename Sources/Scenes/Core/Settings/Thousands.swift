extension ValueFormat where Value == Double {
    /// Asks about a number such as `3.600`, which in much of the world is 3600, wherever 3600 would be allowed too.
    var mindingThousands: Self {
        Self(
            allowed: allowed,
            read: { text in
                if let value = try read(text) { return value }
                guard let readings = readings(of: text) else { return nil }
                throw ValueError("The '.' marks decimals. Did you mean \(readings.thousands)?")
            }, spell: spell,
            doubt: { text in
                guard let readings = readings(of: text) else { return doubt(text) }
                return "is read with a decimal point. Did you mean \(readings.thousands)? "
                    + "If not, write \(readings.decimals)."
            }, shape: shape)
    }

    /// Two spellings that leave no doubt; nil unless the text could hold thousands, and those are allowed.
    private func readings(of text: String) -> (thousands: String, decimals: String)? {
        guard let point = text.firstIndex(of: ".") else { return nil }
        let before = text[..<point]
        let whole = before.drop { "+-−–".contains($0) }
        let fraction = text[point...].dropFirst().prefix(while: \.isNumber)
        let unit = text[fraction.endIndex...]
        guard (1...3).contains(whole.count), whole.first != "0", whole.allSatisfy(\.isNumber), fraction.count == 3,
            !unit.contains(where: \.isNumber)
        else { return nil }
        let thousands = "\(before)\(fraction)\(unit)"
        guard (try? read(thousands)) != nil else { return nil }
        // Any count of decimals but three is unmistakable.
        let decimals =
            fraction.last == "0" ? String(fraction.dropLast(fraction.hasSuffix("00") ? 2 : 1)) : "\(fraction)0"
        return (thousands, "\(before).\(decimals)\(unit)")
    }
}
