import System

/// Undoes what editors do to a settings file, before libinih sees it.
package enum SettingsText {
    /// The lines of a file in UTF-8, UTF-16 or Windows-1252, with any line ends.
    package static func lines(of bytes: [UInt8]) -> [String] {
        let plain: [Unicode.Scalar] = decode(bytes).unicodeScalars.compactMap { scalar in
            if scalar == "\u{FEFF}" || scalar == "\u{200B}" || scalar == "\u{1A}" { return nil }
            return scalar == "\t" || scalar.properties.generalCategory == .spaceSeparator ? " " : scalar
        }
        return String(String.UnicodeScalarView(plain)).split(
            omittingEmptySubsequences: false, whereSeparator: \.isNewline
        )
        .map(String.init)
    }

    /// Why these bytes cannot be read on this system; nil if they can.
    static func problem(decoding bytes: [UInt8]) -> String? {
        guard let encoding = encoding(of: bytes) else { return nil }
        do { _ = try TextDecoder(encoding) } catch {
            return "this system's iconv cannot read \(encoding.rawValue). Save the file as UTF-8."
        }
        return nil
    }

    /// Nil for UTF-8. A file starts with ASCII, so UTF-16 shows even without its byte-order mark.
    private static func encoding(of bytes: [UInt8]) -> TextDecoder.Encoding? {
        let start = Array(bytes.prefix(2))
        if start == [0xFF, 0xFE] || (start.count == 2 && start[0] != 0 && start[1] == 0) { return .utf16Little }
        if start == [0xFE, 0xFF] || (start.count == 2 && start[0] == 0 && start[1] != 0) { return .utf16Big }
        return String(validating: bytes, as: UTF8.self) == nil ? .windows1252 : nil
    }

    private static func decode(_ bytes: [UInt8]) -> String {
        let body = bytes.dropFirst(bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
        let text = encoding(of: bytes).flatMap { try? TextDecoder($0).decode(body) }
        return text ?? String(decoding: body, as: UTF8.self)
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
