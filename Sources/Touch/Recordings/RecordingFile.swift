/// Hands over one recorded device's events, in the order of their file.
package protocol EventReader {
    mutating func next() throws -> InputEvent?
}

/// What a file holds of one device: its description, its events, or both.
package struct RecordingFile {
    /// Nil for a file of events alone.
    package let device: DeviceDescription?
    /// udev's `LIBINPUT_CALIBRATION_MATRIX`, in a format that records it.
    package let udevMatrix: String?
    let missingDescription: RecordingError
    private var events: any EventReader
    private var firstEvent: InputEvent?

    /// Reads evemu's format or an evtest log, as far as the first event.
    package init(name: String, source: any ByteSource) throws {
        var lines = LineReader(name: name, source: source)
        let format = try RecordingFormat(skippingToStartOf: &lines)
        try self.init(format, lines: lines)
    }

    package init(_ format: RecordingFormat, lines: LineReader) throws {
        switch format {
        case .evemu:
            var reader = EvemuReader(lines: lines)
            let first = try reader.next()
            try self.init(device: reader.device, first: first, rest: reader, lines: reader.lines)
        case .evtest:
            var reader = EvtestReader(lines: lines)
            let first = try reader.next()
            try self.init(device: reader.device, first: first, rest: reader, lines: reader.lines)
        case .libinput:
            throw lines.error("this is from 'libinput record', which only the pond program reads. Use evemu-record.")
        }
    }

    package init(
        device: DeviceDescription?, udevMatrix: String? = nil, first: InputEvent? = nil, rest: any EventReader,
        lines: LineReader
    ) throws {
        guard device != nil || first != nil else { throw lines.emptiness }
        self.device = device
        self.udevMatrix = udevMatrix
        firstEvent = first
        events = rest
        missingDescription = lines.error(
            "these events have no device. Name the file that describes it (from evemu-describe) before this one, "
                + "or paste evtest's log from its first line.")
    }

    package mutating func next() throws -> InputEvent? { try firstEvent.take() ?? events.next() }
}
