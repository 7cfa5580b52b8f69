/// Where a recording's bytes come from.
package protocol ByteSource {
    /// The next piece; empty at the end.
    mutating func read() throws -> [UInt8]
}

extension [UInt8]: ByteSource {
    package mutating func read() -> [UInt8] {
        defer { self = [] }
        return self
    }
}

/// A fault in a recording, with its cause and cure.
package struct RecordingError: Error, Equatable, CustomStringConvertible {
    package let file: String
    package let line: Int
    package let message: String

    package init(file: String, line: Int, message: String) {
        self.file = file
        self.line = line
        self.message = message
    }

    package var description: String { "\(file):\(line): \(message)" }
}

/// Streams lines of a bounded length, so that a file of any size takes the same memory.
package struct LineReader {
    static let lineLimit: Int = 4096

    package let name: String
    private var source: any ByteSource
    private var buffer: [UInt8] = []
    private var start: Int = 0
    private var isExhausted: Bool = false
    /// A line ends at CR, LF or both, and the two may arrive apart.
    private var followsReturn: Bool = false
    private var returned: PastedLine?
    package private(set) var lineNumber: Int = 0

    package init(name: String, source: any ByteSource) { (self.name, self.source) = (name, source) }

    package var isAtEnd: Bool { isExhausted && start == buffer.count }

    package var emptiness: RecordingError { error("there is no device and no event in this file. \(Self.howToRecord)") }

    package func error(_ message: String) -> RecordingError {
        RecordingError(file: name, line: max(1, lineNumber), message: message)
    }

    /// Makes the line that was just read the next one.
    mutating func putBack(_ line: PastedLine) { returned = line }

    package mutating func next() throws -> PastedLine? {
        if let line = returned.take() { return line }
        while true {
            if followsReturn && start < buffer.count {
                if buffer[start] == 10 { start += 1 }
                followsReturn = false
            }
            let end: Int? = buffer[start...].firstIndex { $0 == 10 || $0 == 13 }
            let line: ArraySlice<UInt8> = buffer[start..<(end ?? buffer.count)]
            if end != nil || isExhausted || line.count > Self.lineLimit {
                if end == nil && line.isEmpty { return nil }
                lineNumber += 1
                guard line.count <= Self.lineLimit else {
                    throw error(
                        "this line is longer than 4 KiB, so the file is no recording. \(Self.howToRecord)")
                }
                followsReturn = end.map { buffer[$0] == 13 } ?? false
                start = end.map { $0 + 1 } ?? buffer.count
                return PastedLine(line.starts(with: [0xEF, 0xBB, 0xBF]) ? line.dropFirst(3) : line)
            }
            let more: [UInt8] = try source.read()
            (buffer, start, isExhausted) = (Array(buffer[start...]) + more, 0, more.isEmpty)
        }
    }

    static let howToRecord: String = "Make one with 'pond touches --record FILE', evemu-record or evtest."
}
