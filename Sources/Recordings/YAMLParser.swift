import CYaml
import Touch

/// libyaml's stream of events, which holds no more of a file than the value that it is reading.
final class YAMLParser {
    enum Token: Equatable {
        case scalar(String)
        case sequence
        case mapping
        /// Of a sequence or a mapping.
        case end
    }

    private static let depthLimit: Int = 16
    /// In lines. libyaml keeps a whole value, however many it runs over.
    private static let valueLimit: Int = 256

    private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
    private var text: LibinputText
    private var unread: ArraySlice<UInt8> = []
    private var fault: (any Error)?
    private var depth: Int = 0
    /// libyaml counts only the lines that it was given. These are the file's numbers for the latest.
    private var lineNumbers: [Int] = [Int](repeating: 1, count: 2 * valueLimit)
    private var linesGiven: Int = 0
    private var tokenLine: Int = 0

    init(_ text: LibinputText) throws {
        self.text = text
        guard yaml_parser_initialize(parser) == 1 else { throw text.lines.error("out of memory. Free some.") }
        yaml_parser_set_input(
            parser,
            { context, buffer, capacity, count in
                guard let context, let count else { return 0 }
                let owner = Unmanaged<YAMLParser>.fromOpaque(context).takeUnretainedValue()
                count.pointee = owner.fill(UnsafeMutableBufferPointer(start: buffer, count: capacity))
                return owner.fault == nil ? 1 : 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit {
        yaml_parser_delete(parser)
        parser.deallocate()
    }

    var lines: LineReader { text.lines }

    /// At the line of the latest token.
    func error(_ message: String) -> RecordingError {
        let index = max(0, min(tokenLine, linesGiven - 1))
        return RecordingError(file: lines.name, line: lineNumbers[index % lineNumbers.count], message: message)
    }

    func next() throws -> Token {
        while true {
            var event = yaml_event_t()
            guard yaml_parser_parse(parser, &event) == 1 else { throw fault ?? syntaxError() }
            defer { yaml_event_delete(&event) }
            tokenLine = event.start_mark.line
            switch event.type {
            case YAML_STREAM_START_EVENT, YAML_DOCUMENT_START_EVENT:
                continue
            case YAML_SCALAR_EVENT:
                let bytes = UnsafeBufferPointer(start: event.data.scalar.value, count: event.data.scalar.length)
                return .scalar(String(decoding: bytes, as: UTF8.self))
            case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT:
                depth += 1
                guard depth <= Self.depthLimit else { throw unlike("it is nested too deeply") }
                return event.type == YAML_SEQUENCE_START_EVENT ? .sequence : .mapping
            case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
                depth -= 1
                return .end
            default:
                throw unlike(event.type == YAML_ALIAS_EVENT ? "it has an alias" : "it ends early")
            }
        }
    }

    /// Passes over the next value, with all that is in it.
    func skipValue() throws {
        let outside = depth
        repeat { _ = try next() } while depth > outside
    }

    func unlike(_ cause: String) -> RecordingError {
        error("this is not as 'libinput record' writes it: \(cause). Mend it, or paste it again with its indentation.")
    }

    private func syntaxError() -> RecordingError {
        let state = parser.pointee
        // The scanner notices an unfinished key or quotation only on a later line.
        let mark = state.error == YAML_SCANNER_ERROR ? state.context_mark : state.problem_mark
        tokenLine = state.error == YAML_READER_ERROR ? linesGiven : mark.line
        return unlike(state.problem.map { String(cString: $0) } ?? "it cannot be read")
    }

    /// A line at a time, so that live input is not held back.
    private func fill(_ buffer: UnsafeMutableBufferPointer<UInt8>) -> Int {
        do {
            if unread.isEmpty, let line = try text.next() {
                guard linesGiven - tokenLine < Self.valueLimit else { throw unlike("a value has no end") }
                lineNumbers[linesGiven % lineNumbers.count] = lines.lineNumber
                linesGiven += 1
                unread = line[...]
            }
        } catch {
            fault = error
        }
        let count = buffer.initialize(fromContentsOf: unread.prefix(buffer.count))
        unread.removeFirst(count)
        return count
    }
}
