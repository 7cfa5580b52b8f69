/// One file in evemu's text format: a device's description, its events, or both.
package struct RecordingFile {
    /// Nil for a file of events alone.
    package private(set) var device: DeviceDescription?
    private var lines: LineReader
    private var firstEvent: InputEvent?
    private var isInEvents: Bool = false
    /// How many bits of each event type's mask have been read; `P:` lines are counted under −1.
    private var bitsRead: [Int: Int] = [:]

    /// Reads as far as the first event.
    package init(name: String, source: any ByteSource) throws {
        lines = LineReader(name: name, source: source)
        firstEvent = try next()
        guard device != nil || firstEvent != nil else {
            throw lines.error("there is no device and no event in this file. \(LineReader.howToRecord)")
        }
    }

    var missingDescription: RecordingError {
        lines.error(
            "these events have no device. Name the file that describes it (from evemu-describe) before this one.")
    }

    package mutating func next() throws -> InputEvent? {
        if let event = firstEvent.take() { return event }
        while let line = try lines.next()?.drop(while: { $0 == 32 || $0 == 9 }) {
            guard let tag = line.first, tag != UInt8(ascii: "#") else { continue }
            guard line.dropFirst().first == UInt8(ascii: ":") else { throw unknown(line) }
            if tag == UInt8(ascii: "E") { return try event(from: line.dropFirst(2)) }
            try describe(line)
        }
        return nil
    }

    private func unknown(_ line: ArraySlice<UInt8>) -> RecordingError {
        if line.starts(with: [0xFF, 0xFE]) || line.starts(with: [0xFE, 0xFF]) {
            return lines.error("this file is UTF-16. Save it as UTF-8.")
        }
        return lines.error(
            "this is no line of an evemu recording, which start with N:, I:, P:, B:, A:, E: or #. \(LineReader.howToRecord)"
        )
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
        case "L", "S":
            break
        default:
            throw unknown(line)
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
