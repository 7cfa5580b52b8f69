/// evemu's text format: a device's description, its events, or both.
struct EvemuReader: EventReader {
    /// Nil for a file of events alone.
    private(set) var device: DeviceDescription?
    private(set) var lines: LineReader
    private var isInEvents: Bool = false
    /// After a prompt or a code block's end, until the recording goes on.
    private var isOutside: Bool = false
    /// How many bits of each event type's mask have been read; `P:` lines are counted under −1.
    private var bitsRead: [Int: Int] = [:]

    init(lines: LineReader) { self.lines = lines }

    static func hasTag(_ line: PastedLine) -> Bool {
        line.text.dropFirst().first == UInt8(ascii: ":") && line.text.first.map("EBANIPLS".utf8.contains) == true
    }

    mutating func next() throws -> InputEvent? {
        while let line = try lines.next() {
            if line.isBlankOrComment { continue }
            guard Self.hasTag(line) else {
                isOutside = isOutside || line.isBoundary
                if isOutside && !line.starts(with: "Event: time") && !line.starts(with: "- evdev:") { continue }
                throw lines.error(
                    "this is no line of an evemu recording, which start with N:, I:, P:, B:, A:, E: or #. "
                        + LineReader.howToRecord)
            }
            isOutside = false
            if line.text.first == UInt8(ascii: "E") { return try event(from: line.text.dropFirst(2)) }
            try describe(line.text)
        }
        return nil
    }

    private func expected(_ form: String) -> RecordingError {
        lines.error("expected a line like '\(form)'. Mend or remove this one.")
    }

    private mutating func event(from text: ArraySlice<UInt8>) throws -> InputEvent {
        var fields: Fields = Fields(text)
        guard let time = fields.time(), let type = fields.hex(), let number = fields.hex(),
            let value = fields.decimal(),
            fields.isAtEnd
        else { throw expected("E: 0.016000 0003 0035 420") }
        isInEvents = true
        return InputEvent(time: time, code: EventCode(type: type, number: number), value: value)
    }

    private mutating func describe(_ line: ArraySlice<UInt8>) throws {
        guard !isInEvents else {
            throw lines.error("only E: lines may follow the first event. Keep each device in a file of its own.")
        }
        var device: DeviceDescription = self.device.take() ?? DeviceDescription(identity: DeviceIdentity(name: ""))
        defer { self.device = device }
        var fields: Fields = Fields(line.dropFirst(2))
        switch Unicode.Scalar(line[line.startIndex]) {
        case "N":
            device.identity.name = String(decoding: line.dropFirst(2).drop { $0 == 32 }, as: UTF8.self)
        case "I":
            guard let bus = fields.hex(), let vendor = fields.hex(), let product = fields.hex() else {
                throw expected("I: 0003 0eef 0001 0100")
            }
            (device.bus, device.identity.vendor, device.identity.product) = (bus, vendor, product)
        case "P":
            let bits: [Int] = try setBits(&fields, of: -1, form: "P: 02 00 00 00 00 00 00 00")
            device.properties.formUnion(bits.compactMap(DeviceDescription.Property.init))
        case "B":
            let form: String = "B: 03 03 00 00 00 00 80 60 02"
            guard let type = fields.hex(), type < 32 else { throw expected(form) }
            for bit in try setBits(&fields, of: Int(type), form: form) where type != 0 {
                let code: EventCode = EventCode(type: type, number: UInt16(bit))
                if !code.isAxis { device.codes.insert(code) }
                if code.isAxis && !device.has(code) { device.axes[code] = Axis(minimum: 0, maximum: 0) }
            }
        case "A":
            guard let number = fields.hex(), number < 64, let minimum = fields.decimal(),
                let maximum = fields.decimal(),
                fields.decimal() != nil, fields.decimal() != nil, let resolution = fields.isAtEnd ? 0 : fields.decimal()
            else { throw expected("A: 35 0 4095 0 0 0") }
            device.axes[.axis(number)] = Axis(minimum: minimum, maximum: maximum, resolution: resolution)
        default:
            break
        }
    }

    private mutating func setBits(_ fields: inout Fields, of type: Int, form: String) throws -> [Int] {
        var bits: [Int] = []
        while !fields.isAtEnd {
            let first: Int = bitsRead[type, default: 0]
            guard let byte = fields.hex(), byte < 256, first < 4096 else { throw expected(form) }
            bits += (0..<8).filter { byte >> $0 & 1 == 1 }.map { first + $0 }
            bitsRead[type] = first + 8
        }
        return bits
    }
}
