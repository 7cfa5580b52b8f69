/// The lines of an evtest log before its events.
struct EvtestDescription {
    enum Entry: String, CaseIterable {
        case identity = "Input device ID:"
        case name = "Input device name:"
        case type = "Event type "
        case code = "Event code "
        case value = "Value "
        case minimum = "Min "
        case maximum = "Max "
        case resolution = "Resolution "
        case property = "Property type "

        init?(_ line: PastedLine) {
            let words = line.text.prefix(20).map { $0 == 9 ? 32 : $0 }
            guard let entry = Self.allCases.first(where: { words.starts(with: $0.rawValue.utf8) }) else { return nil }
            self = entry
        }
    }

    private(set) var device: DeviceDescription?
    /// Where the pointer and the slot were when the log began.
    private(set) var values: [(code: EventCode, value: Int32)] = []
    private var seen: Set<Entry> = []
    private var type: UInt16?
    private var axis: (code: EventCode, entries: Set<Entry>)?

    func isRepeated(_ entry: Entry) -> Bool { (entry == .identity || entry == .name) && seen.contains(entry) }

    mutating func add(_ entry: Entry, from line: PastedLine, lines: LineReader) throws {
        func expected(_ form: String) -> RecordingError {
            lines.error("expected a line like '\(entry.rawValue)\(form)'. Mend this one, or paste the log again.")
        }
        var device = self.device.take() ?? DeviceDescription(identity: DeviceIdentity(name: ""))
        defer { self.device = device }
        seen.insert(entry)
        let rest = line.text.dropFirst(entry.rawValue.utf8.count)
        var fields = Fields(rest)
        switch entry {
        case .identity:
            guard let bus = fields.hex(after: "bus"), let vendor = fields.hex(after: "vendor"),
                let product = fields.hex(after: "product")
            else { throw expected(" bus 0x3 vendor 0xeef product 0x1 version 0x100") }
            device.bus = bus
            device.identity.vendor = vendor
            device.identity.product = product
        case .name:
            var name = String(decoding: rest.drop { $0 <= 32 }, as: UTF8.self)
            if name.first.map("\"“".contains) == true { name.removeFirst() }
            if name.last.map("\"”".contains) == true { name.removeLast() }
            device.identity.name = name
        case .type:
            try checkLastAxis(lines: lines)
            type = fields.code()
            guard let type, type < 32 else { throw expected("3 (EV_ABS)") }
        case .code:
            try checkLastAxis(lines: lines)
            guard let type, let number = fields.code(), number < 4096 else {
                throw expected("0 (ABS_X)' under an 'Event type")
            }
            let code = EventCode(type: type, number: number)
            if code.isAxis {
                device.axes[code] = Axis(minimum: 0, maximum: 0)
                axis = (code, [])
            } else if type != 0 {
                device.codes.insert(code)
            }
        case .value, .minimum, .maximum, .resolution:
            // The key repeat's delay and period are values too.
            if entry == .value && (axis == nil || axis?.entries.contains(.maximum) == true) { return }
            guard let code = axis?.code, axis?.entries.insert(entry).inserted == true, let number = fields.decimal(),
                fields.decimal() == nil
            else { throw expected("420', once under each axis's 'Event code") }
            if entry == .minimum { device.axes[code]?.minimum = number }
            if entry == .maximum { device.axes[code]?.maximum = number }
            if entry == .resolution { device.axes[code]?.resolution = number }
            if entry == .value, number != 0, [.x, .y, .slot].contains(code) {
                values = values.filter { $0.code != code } + [(code, number)]
            }
        case .property:
            guard let number = fields.code() else { throw expected("1 (INPUT_PROP_DIRECT)") }
            if let property = DeviceDescription.Property(rawValue: Int(number)) { device.properties.insert(property) }
        }
    }

    mutating func checkLastAxis(lines: LineReader) throws {
        guard let axis = axis.take(), !axis.entries.isSuperset(of: [.minimum, .maximum]) else { return }
        throw lines.error("axis \(axis.code.number) lacks its Min or its Max. Paste all that evtest printed.")
    }
}
