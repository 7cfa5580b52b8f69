import Touch

/// What `libinput record` writes: devices one after another, each with all its events.
final class LibinputRecord: EventReader {
    private enum Place {
        case device
        case events
        case frame
        case frameEvents
        case betweenDevices
    }

    private static let deviceLimit: Int = 256

    private let yaml: YAMLParser
    private var place: Place = .betweenDevices
    private var device: DeviceDescription?
    private var udevMatrix: String?
    /// Whether the file's count of devices says that no other follows.
    private var isAtLastDevice: Bool = false

    init(lines: LineReader) throws { yaml = try YAMLParser(LibinputText(lines: lines)) }

    /// Devices play together, so the events of all but the last wait on disk. The last is read as it is played.
    func files() throws -> [RecordingFile] {
        let count = try readToDevices()
        var files: [RecordingFile] = []
        while !isAtLastDevice, try openDevice() {
            guard files.count < Self.deviceLimit else {
                throw yaml.error("there are more than \(Self.deviceLimit) devices. Record the touchscreen alone.")
            }
            isAtLastDevice = files.count + 1 == count
            let first = try next()
            let rest: any EventReader = isAtLastDevice || first == nil ? self : try Spool(self, lines: yaml.lines)
            guard let device else { throw yaml.unlike("a device has no 'evdev' description before its events") }
            files.append(
                try RecordingFile(
                    device: device, udevMatrix: udevMatrix, first: first, rest: first == nil ? NoEvents() : rest,
                    lines: yaml.lines))
        }
        guard !files.isEmpty else { throw yaml.lines.emptiness }
        return files
    }

    /// Nil after the current device's last.
    func next() throws -> InputEvent? {
        while true {
            switch place {
            case .betweenDevices: return nil
            case .device: try readDeviceKey()
            case .events: place = try nextItem(.mapping) ? .frame : .device
            case .frame: try readFrameKey()
            case .frameEvents:
                if try nextItem(.sequence) { return try event() }
                place = .frame
            }
        }
    }

    /// Returns how many the file says there are.
    private func readToDevices() throws -> Int? {
        var count: Int?
        let hasKeys = try yaml.open(.mapping)
        while hasKeys, let key = try yaml.key() {
            if key == "devices" {
                guard try yaml.open(.sequence) else { break }
                return count
            }
            if key == "ndevices" { count = Int(try yaml.scalar()) } else { try yaml.skipValue() }
        }
        throw yaml.unlike("it has no devices")
    }

    private func openDevice() throws -> Bool {
        guard try nextItem(.mapping) else { return false }
        device = nil
        udevMatrix = nil
        place = .device
        return true
    }

    /// False at the end of the list. A recording that was cut off may end in a stump of an item.
    private func nextItem(_ kind: YAMLParser.Token) throws -> Bool {
        let token = try yaml.next()
        if token == kind || token == .end { return token == kind }
        let fault = yaml.unlike("this item is broken")
        guard case .scalar = token, try yaml.next() == .end, yaml.lines.isAtEnd else { throw fault }
        return false
    }

    private func readDeviceKey() throws {
        switch try yaml.key() {
        case "evdev":
            device = try DeviceDescription(yaml: yaml)
        case "udev":
            try readUdev()
        case "events":
            if try yaml.open(.sequence) { place = .events }
        case nil:
            place = .betweenDevices
            if isAtLastDevice, try nextItem(.mapping) {
                throw yaml.error("there are more devices than 'ndevices' says. Mend that number.")
            }
        default:
            try yaml.skipValue()
        }
    }

    private func readUdev() throws {
        let prefix = "LIBINPUT_CALIBRATION_MATRIX="
        guard try yaml.open(.mapping) else { return }
        while let key = try yaml.key() {
            guard key == "properties" else {
                try yaml.skipValue()
                continue
            }
            guard try yaml.open(.sequence) else { continue }
            while case let token = try yaml.next(), token != .end {
                guard case .scalar(let text) = token else { throw yaml.unlike("a property is NAME=VALUE") }
                if text.hasPrefix(prefix) { udevMatrix = String(text.dropFirst(prefix.count)) }
            }
        }
    }

    /// A frame may hold libinput's own events and HID reports instead.
    private func readFrameKey() throws {
        switch try yaml.key() {
        case "evdev": if try yaml.open(.sequence) { place = .frameEvents }
        case nil: place = .events
        default: try yaml.skipValue()
        }
    }

    private func event() throws -> InputEvent {
        let form = "- [0, 16000, 3, 53, 420]"
        let numbers = try yaml.numbers(5...5, like: form)
        guard (0..<4_000_000_000).contains(numbers[0]), (0..<1_000_000).contains(numbers[1]),
            let type = UInt16(exactly: numbers[2]), let number = UInt16(exactly: numbers[3]),
            let value = Int32(exactly: numbers[4])
        else { throw yaml.expected(form) }
        let time = Instant(nanoseconds: Int64(numbers[0] * 1_000_000 + numbers[1]) * 1000)
        return InputEvent(time: time, code: EventCode(type: type, number: number), value: value)
    }
}

private struct NoEvents: EventReader {
    func next() -> InputEvent? { nil }
}
