/// What `evtest` prints: one device's description, then its events.
struct EvtestReader: EventReader {
    /// Old versions print the last two, and "Config Sync" for the end of a contact.
    private static let reports: [(name: String, code: EventCode)] = [
        ("SYN_REPORT", .report), ("SYN_MT_REPORT", .contactReport), ("SYN_DROPPED", .dropped),
        ("SYN_CONFIG", EventCode(type: 0, number: 1)), ("Report Sync", .report), ("Config Sync", .contactReport),
    ]
    private static let hexadecimalCodes: [EventCode] = [EventCode(type: 4, number: 3), EventCode(type: 4, number: 4)]
    private static let jargon: [String] = ["Event:", "(EV_", "(ABS_", "(BTN_", "(INPUT_PROP", "SYN_", ", value "]

    private(set) var lines: LineReader
    private var description: EvtestDescription = EvtestDescription()
    private var isInEvents: Bool = false
    private var queue: ArraySlice<InputEvent> = []
    /// A broken line is where the log was cut off, unless the log goes on.
    private var damage: RecordingError?

    init(lines: LineReader) { self.lines = lines }

    var device: DeviceDescription? { description.device }

    mutating func next() throws -> InputEvent? {
        if let event = queue.popFirst() { return event }
        while let line = try lines.next() {
            if line.starts(with: "ndevices:") || line.starts(with: "# EVEMU") { throw secondLog }
            if line.contains("Event: time") && !line.isBlankOrComment {
                if let damage { throw damage }
                var words = Fields(line.text)
                if words.skip(past: "Event:") && words.skip(past: "Event:") {
                    throw lines.error("several events are on this line. Paste the log again, with its line breaks.")
                }
                if let event = Self.event(in: line) { return isInEvents ? event : try begin(with: event) }
            } else if let entry = EvtestDescription.Entry(line) {
                if isInEvents && entry != .identity && entry != .name { continue }
                guard !isInEvents, !description.isRepeated(entry) else { throw secondLog }
                if let damage { throw damage }
                try description.add(entry, from: line, lines: lines)
                continue
            } else if line.isBlankOrComment || line.starts(with: "Repeat ")
                || !Self.jargon.contains(where: line.contains)
            {
                continue
            }
            damage =
                damage
                ?? lines.error(
                    "this line of the evtest log is broken. An event is like 'Event: time 12.016000, type 3 (EV_ABS), "
                        + "code 0 (ABS_X), value 420'. Mend or remove this one, or paste the log again.")
        }
        if !isInEvents { try description.checkLastAxis(lines: lines) }
        return nil
    }

    private var secondLog: RecordingError {
        lines.error("a second log starts here. Keep each in a file of its own, and name them all.")
    }

    /// The kernel omits unchanged values, so those of the description come first.
    private mutating func begin(with event: InputEvent) throws -> InputEvent? {
        try description.checkLastAxis(lines: lines)
        isInEvents = true
        queue = description.values.map { InputEvent(time: event.time, code: $0.code, value: $0.value) } + [event]
        return queue.popFirst()
    }

    private static func event(in line: PastedLine) -> InputEvent? {
        var fields = Fields(line.text, dropsCommas: true)
        guard fields.skip(past: "time"), let time = fields.time() else { return nil }
        guard fields.skip(past: "type") else {
            return reports.first { line.contains($0.name) }.map { InputEvent(time: time, code: $0.code, value: 0) }
        }
        guard let type = fields.code(), fields.skip(past: "code"), let number = fields.code(),
            fields.skip(past: "value")
        else { return nil }
        let code = EventCode(type: type, number: number)
        // People write remarks after a value, but more digits would be a part of it.
        guard let value = hexadecimalCodes.contains(code) ? fields.bits() : fields.decimal(), fields.decimal() == nil
        else { return nil }
        return InputEvent(time: time, code: code, value: value)
    }
}
