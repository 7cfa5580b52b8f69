import Glibc
import Touch

/// Events that wait in a nameless temporary file, since standard input cannot be read twice.
final class Spool: EventReader {
    private typealias Entry = (nanoseconds: Int64, type: UInt16, number: UInt16, value: Int32)

    private let file: UnsafeMutablePointer<FILE>
    private let failure: RecordingError

    /// Takes all that `events` has.
    init(_ events: some EventReader, lines: LineReader) throws {
        let failure = lines.error(
            "cannot keep this device's events in /tmp while the others are read. Make room there, or record one device."
        )
        guard let file = tmpfile() else { throw failure }
        self.file = file
        self.failure = failure
        var events = events
        while let event = try events.next() {
            var entry: Entry = (event.time.nanoseconds, event.code.type, event.code.number, event.value)
            guard fwrite(&entry, MemoryLayout<Entry>.size, 1, file) == 1 else { throw failure }
        }
        guard fseek(file, 0, SEEK_SET) == 0 else { throw failure }
    }

    deinit { fclose(file) }

    func next() throws -> InputEvent? {
        var entry: Entry = (0, 0, 0, 0)
        guard fread(&entry, MemoryLayout<Entry>.size, 1, file) == 1 else {
            if ferror(file) != 0 { throw failure }
            return nil
        }
        let code = EventCode(type: entry.type, number: entry.number)
        return InputEvent(time: Instant(nanoseconds: entry.nanoseconds), code: code, value: entry.value)
    }
}
