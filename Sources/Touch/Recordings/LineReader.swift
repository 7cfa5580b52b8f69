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

    package var description: String { "\(file):\(line): \(message)" }
}

/// Streams lines of a bounded length, so that a file of any size takes the same memory.
struct LineReader {
    static let lineLimit: Int = 4096

    let name: String
    private var source: any ByteSource
    private var buffer: [UInt8] = []
    private var start: Int = 0
    private var isExhausted: Bool = false
    private var lineNumber: Int = 0

    init(name: String, source: any ByteSource) { (self.name, self.source) = (name, source) }

    func error(_ message: String) -> RecordingError {
        RecordingError(file: name, line: max(1, lineNumber), message: message)
    }

    mutating func next() throws -> ArraySlice<UInt8>? {
        while true {
            let end: Int? = buffer[start...].firstIndex(of: 10)
            var line: ArraySlice<UInt8> = buffer[start..<(end ?? buffer.count)]
            if line.last == 13 { line.removeLast() }
            if end != nil || isExhausted || line.count > Self.lineLimit {
                if end == nil && line.isEmpty { return nil }
                lineNumber += 1
                guard line.count <= Self.lineLimit else {
                    throw error(
                        "this line is longer than 4 KiB, so the file is no evemu recording. \(Self.howToRecord)")
                }
                start = end.map { $0 + 1 } ?? buffer.count
                return lineNumber == 1 && line.starts(with: [0xEF, 0xBB, 0xBF]) ? line.dropFirst(3) : line
            }
            let more: [UInt8] = try source.read()
            (buffer, start, isExhausted) = (Array(buffer[start...]) + more, 0, more.isEmpty)
        }
    }

    static let howToRecord: String = "Make one with 'pond touches --record FILE' or evemu-record."
}
