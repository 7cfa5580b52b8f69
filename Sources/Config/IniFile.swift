import CIni
import Glibc
import System

/// The entries of an INI file, read with libinih, each with its line.
package struct IniFile {
    package struct Entry: Equatable {
        package let line: Int
        package let section: String
        package let name: String
        package let value: String
        /// The rest of the line, from its `#` or `;`.
        let comment: String
    }

    /// A heading and the lines under it.
    struct Block {
        let heading: (line: Int, text: String)?
        var isHeadingSound: Bool = true
        var entries: [Entry] = []
        var unreadable: [(line: Int, text: String)] = []

        var title: String { heading?.text.filter { !"[](){}<>".contains($0) }.trimmed ?? "" }
    }

    package static let sizeLimit: Int = 256 * 1024

    package let entries: [Entry]
    /// Lines that are neither a section nor a key with a value.
    package let unreadable: [(line: Int, text: String)]
    /// Every line, without its comment.
    let lines: [String]

    package init(bytes: [UInt8]) {
        let feed: Feed = Feed(lines: SettingsText.lines(of: bytes))
        let handle: UnsafeMutableRawPointer = Unmanaged.passUnretained(feed).toOpaque()
        ini_parse_stream(
            { buffer, size, handle in
                guard let buffer, let line = Feed.behind(handle)?.nextLine(room: Int(size) - 3) else { return nil }
                for (index, byte) in (line + [10, 0]).enumerated() { buffer[index] = CChar(bitPattern: byte) }
                return buffer
            }, handle,
            { handle, section, name, value in
                guard let section, let name, let value else { return 1 }
                Feed.behind(handle)?.take(section: String(cString: section), name: String(cString: name), value: value)
                return 1
            }, handle)
        let understood: Set<Int> = Set(feed.entries.map(\.line))
        entries = feed.entries
        lines = feed.lines
        unreadable = zip(1..., feed.lines).filter { number, text in
            !text.isEmpty && !understood.contains(number)
                && !(text.first == "[" && text.last == "]" && text.utf8.count < 50)
        }.map { (line: $0, text: $1) }
    }

    /// The file cut at each heading, and at each unreadable line that `isHeading` takes for a damaged one.
    func blocks(isHeading: (String) -> Bool) -> [Block] {
        let entryAt = Dictionary(uniqueKeysWithValues: entries.map { ($0.line, $0) })
        let unreadableLines = Set(unreadable.map(\.line))
        var blocks = [Block(heading: nil)]
        for (line, text) in zip(1..., lines) where !text.isEmpty {
            if let entry = entryAt[line] {
                blocks[blocks.count - 1].entries.append(entry)
            } else if !unreadableLines.contains(line) || isHeading(text) {
                blocks.append(Block(heading: (line, text), isHeadingSound: !unreadableLines.contains(line)))
            } else {
                blocks[blocks.count - 1].unreadable.append((line, text))
            }
        }
        return blocks
    }
}

/// Gives libinih one line at a time and counts them, which it does not do for its handler.
private final class Feed {
    /// A byte that UTF-8 never uses stands in for a `;` in quotes that libinih would take for a comment.
    private static let semicolon: UInt8 = 0xFF

    /// Without their comments.
    let lines: [String]
    private let wholeLines: [String]
    private(set) var entries: [IniFile.Entry] = []
    private var lineNumber: Int = 0
    /// What did not fit libinih's line buffer. It is the end of the value.
    private var overflow: ArraySlice<UInt8> = []

    init(lines: [String]) {
        self.lines = lines.map(SettingsText.withoutComment)
        wholeLines = lines
    }

    static func behind(_ handle: UnsafeMutableRawPointer?) -> Feed? {
        handle.map { Unmanaged<Feed>.fromOpaque($0).takeUnretainedValue() }
    }

    func nextLine(room: Int) -> [UInt8]? {
        guard lineNumber < lines.count else { return nil }
        let line: [UInt8] = lines[lineNumber].utf8.map { $0 == UInt8(ascii: ";") ? Self.semicolon : max($0, 1) }
        lineNumber += 1
        let cut: Int = line.prefix(room).lastIndex { $0 > 32 }.map { $0 + 1 } ?? 0
        overflow = line[cut...]
        return Array(line[..<cut])
    }

    func take(section: String, name: String, value: UnsafePointer<CChar>) {
        let bytes: [UInt8] = Array(UnsafeRawBufferPointer(start: value, count: strlen(value))) + overflow
        let text: String = String(decoding: bytes.map { $0 == Self.semicolon ? UInt8(ascii: ";") : $0 }, as: UTF8.self)
        let comment = wholeLines[lineNumber - 1].trimmed.dropFirst(lines[lineNumber - 1].count).trimmed
        entries.append(
            IniFile.Entry(
                line: lineNumber, section: section.trimmed, name: name, value: text.trimmed.unquoted, comment: comment))
    }
}
