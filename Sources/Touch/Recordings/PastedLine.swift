/// A line of a recording, without what a terminal or a forum added to it.
package struct PastedLine {
    /// With no space around it.
    package let text: ArraySlice<UInt8>
    /// The width of the indentation and quoting marks before it.
    package let indent: Int

    init(_ raw: ArraySlice<UInt8>) {
        var text = raw.contains(0x1B) ? Self.withoutColors(raw) : raw
        // Web pages keep indentation with no-break spaces.
        if text.contains(0xA0) {
            let scalars = String(decoding: text, as: UTF8.self).unicodeScalars.map { $0 == "\u{A0}" ? " " : $0 }
            text = ArraySlice(String(String.UnicodeScalarView(scalars)).utf8)
        }
        var indent = 0
        while let first = text.first {
            if first == 32 || first == 9 || first == UInt8(ascii: ">") {
                // An editor that indents with tabs puts one for each level, which is two spaces.
                indent += first == 9 ? 2 : 1
                text.removeFirst()
            } else if let mark = Self.openers.first(where: { text.starts(with: $0) }) {
                text.removeFirst(mark.count)
            } else {
                break
            }
        }
        while let last = text.last, last <= 32 { text.removeLast() }
        for mark in Self.closers where text.count > mark.count && text.suffix(mark.count).elementsEqual(mark) {
            text.removeLast(mark.count)
        }
        self.text = text
        self.indent = indent
    }

    /// Drops a terminal's control sequences: ESC, `[`, parameters and a final letter.
    private static func withoutColors(_ raw: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var rest = raw
        var text: ArraySlice<UInt8> = []
        while let byte = rest.popFirst() {
            if byte == 0x1B && rest.first == UInt8(ascii: "[") {
                rest = rest.dropFirst().drop { $0 < 0x40 }.dropFirst()
            } else {
                text.append(byte)
            }
        }
        return text
    }

    private static let openers: [[UInt8]] = ["^C", "[code]"].map { Array($0.utf8) }
    private static let closers: [[UInt8]] = ["[/code]", "```", "^C"].map { Array($0.utf8) }

    package var isBlankOrComment: Bool { text.isEmpty || text.first == UInt8(ascii: "#") }

    /// Whether it is a shell's prompt or the edge of a code block, after which any text may come.
    package var isBoundary: Bool {
        if ["```", "~~~", "[/", "</", "$", "%", "➜", "❯"].contains(where: starts) { return true }
        let word = text.prefix { $0 > 32 }
        guard word.last != UInt8(ascii: ":"), word.first != UInt8(ascii: "-") else { return false }
        return word.contains(UInt8(ascii: "@")) || word.last == UInt8(ascii: "#") || contains("$ ")
            || text.last == UInt8(ascii: "$")
    }

    package func starts(with prefix: String) -> Bool { text.starts(with: prefix.utf8) }

    package func contains(_ part: String) -> Bool { text.indices.contains { text[$0...].starts(with: part.utf8) } }
}
