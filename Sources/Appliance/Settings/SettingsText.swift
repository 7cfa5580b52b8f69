/// Undoes what editors do to a settings file, before libinih sees it.
enum SettingsText {
    /// The lines of a file in UTF-8, UTF-16 or Windows-1252, with any line ends.
    static func lines(of bytes: [UInt8]) -> [String] {
        let plain: [Unicode.Scalar] = decode(bytes).unicodeScalars.compactMap { scalar in
            if scalar == "\u{FEFF}" || scalar == "\u{200B}" || scalar == "\u{1A}" { return nil }
            return scalar == "\t" || scalar.properties.generalCategory == .spaceSeparator ? " " : scalar
        }
        return String(String.UnicodeScalarView(plain)).split(
            omittingEmptySubsequences: false, whereSeparator: \.isNewline
        )
        .map(String.init)
    }

    private static func decode(_ bytes: [UInt8]) -> String {
        let start: [UInt8] = Array(bytes.prefix(2))
        let isLittle: Bool = start == [0xFF, 0xFE] || (start.count == 2 && start[0] != 0 && start[1] == 0)
        let isBig: Bool = start == [0xFE, 0xFF] || (start.count == 2 && start[0] == 0 && start[1] != 0)
        if isLittle || isBig {
            let units: [UInt16] = stride(from: 0, to: bytes.count - 1, by: 2).map {
                UInt16(bytes[isBig ? $0 : $0 + 1]) << 8 | UInt16(bytes[isBig ? $0 + 1 : $0])
            }
            return String(decoding: units, as: UTF16.self)
        }
        if let text = String(validating: bytes, as: UTF8.self) { return text }
        let windows: [UInt8: Unicode.Scalar] = [0x85: "…", 0x91: "‘", 0x92: "’", 0x93: "“", 0x94: "”", 0x96: "–"]
        let body: ArraySlice<UInt8> = bytes.dropFirst(bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
        return String(String.UnicodeScalarView(body.map { windows[$0] ?? Unicode.Scalar($0) }))
    }

    /// The line without its comment, and without the indent that libinih would take for a continuation.
    static func withoutComment(_ line: String) -> String {
        let characters: [Character] = Array(line.trimmed)
        if characters.first == "#" || characters.first == ";" { return "" }
        let mark: Int? = characters.indices.dropFirst(max(1, endOfQuotedValue(in: characters))).first { index in
            guard characters[index - 1] == " " || characters[index - 1].isQuote else { return false }
            guard characters[index] == "#" else { return characters[index] == ";" }
            let word: ArraySlice<Character> = characters[(index + 1)...].prefix(7).prefix { $0.isLetter || $0.isNumber }
            return !(word.count == 6 && word.allSatisfy(\.isHexDigit))
        }
        return String(characters[..<(mark ?? characters.count)]).trimmed
    }

    /// 0 when the value is not in quotes.
    private static func endOfQuotedValue(in line: [Character]) -> Int {
        guard let equals = line.firstIndex(where: { $0 == "=" || $0 == ":" }),
            let open = line[(equals + 1)...].firstIndex(where: { $0 != " " }), line[open].isQuote
        else { return 0 }
        return line[(open + 1)...].firstIndex { $0.closes(line[open]) }.map { $0 + 1 } ?? 0
    }
}

extension Character {
    private var isDoubleQuote: Bool { "\"“”„«»".contains(self) }
    fileprivate var isQuote: Bool { isDoubleQuote || "'‘’‚".contains(self) }
    fileprivate func closes(_ opening: Character) -> Bool { isQuote && isDoubleQuote == opening.isDoubleQuote }
}

extension String {
    /// Without one pair of straight or curly quotes around it.
    var unquoted: String {
        guard let first, let last = dropFirst().last, first.isQuote, last.closes(first) else { return self }
        return dropFirst().dropLast().trimmed
    }

    /// As a settings file has to spell this value for it to read back whole.
    package var quotedIfNeeded: String {
        let line: String = "key = " + self
        guard SettingsText.withoutComment(line) != line || unquoted != self else { return self }
        return contains("\"") ? "'\(self)'" : "\"\(self)\""
    }
}
