import Support
import Testing
import Touch

private func steps(_ texts: String...) throws -> [String] {
    var recording: Recording = try Recording(
        files: texts.map { try RecordingFile(name: "file", source: Array($0.utf8)) })
    var steps: [String] = []
    while let step = try recording.next() {
        steps.append("\(step.device) \((step.time - .zero).seconds) \(step.event.map { String($0.value) } ?? "end")")
    }
    return steps
}

@Test func aWrittenDescriptionReadsBackTheSame() throws {
    for device in [DeviceDescription.slotted, .mouse, .resistive] {
        #expect(try RecordingFile(name: "", source: Array(device.recordingText.utf8)).device == device)
    }
}

@Test func devicesArePlayedTogetherEachFromItsOwnFirstEvent() throws {
    #expect(
        try steps(
            "\u{FEFF}N: One\r\nA: 00 0 9 0 0\r\n", "E: 1357751031.5 3 0 0010 # ten\nE: 1357751033.500000 3 0 -001",
            "N: Two\nE: 7.0 3 0 5\nE: 8.0 3 0 6\nE: 2.0 3 0 7\n")
            == ["0 0.0 10", "1 0.0 5", "1 1.0 6", "1 1.0 7", "1 1.0 end", "0 2.0 -1", "0 2.0 end"])
}

@Test(arguments: [
    ("", "file:1: there is no device and no event"),
    ("E: 0.0 0 0 0", "file:1: these events have no device"),
    ("N: x\nE: 0.0 3 35 2147483648", "file:2: expected a line like 'E: "),
    ("N: x\nE: 99999999999999.0 3 35 1", "file:2: expected a line like 'E: "),
    ("N: x\n\nA: 35 0", "file:3: expected a line like 'A: "),
    ("N: x\nB: 01 zz", "file:2: expected a line like 'B: "),
    ("N: x\nE: 0.0 0 0 0\nN: y", "file:3: only E: lines may follow"),
    ("hello", "file:1: this is no line of an evemu recording"),
    ("N: x\n#" + String(repeating: "x", count: 4096), "file:2: this line is longer than 4 KiB"),
]) func aBrokenRecordingIsRefusedWithItsLine(text: String, start: String) {
    #expect { try steps(text) } throws: { "\($0)".hasPrefix(start) }
}

@Test(arguments: [
    (DeviceDescription([.slot, .trackingID, .contactX, .contactY], []), TouchKind?.some(.slots)),
    (DeviceDescription([.slot, .trackingID, .contactX, .contactY, .fingerTool]), .slots),
    (DeviceDescription([.slot, .trackingID, .contactX, .contactY, .fingerTool], []), nil),
    (DeviceDescription([.slot, .trackingID, .contactX, .contactY], [.pointer]), nil),
    (DeviceDescription([.slot, .trackingID, .contactX, .contactY, .reservedAxis], []), nil),
    (DeviceDescription([.contactX, .contactY], []), .protocolA),
    (DeviceDescription([.x, .y, .leftButton], []), .single),
    (DeviceDescription([.x, .y, .pressure]), .single),
    (DeviceDescription([.x, .y, .leftButton, .key(0x130)], []), nil),
    (DeviceDescription([.x, .y, .touchButton, .penTool]), .pen),
    (DeviceDescription([.x, .y, .touchButton, .penTool], [.pointer]), nil),
    (DeviceDescription([.x, .y, .z], [.accelerometer]), nil),
    (DeviceDescription([.x, .y, .relativeX, .relativeY, .leftButton], []), .mouse),
]) func aDeviceIsJudgedByWhatItCanDo(device: DeviceDescription, kind: TouchKind?) {
    #expect(Verdict(of: device).kind == kind)
}

@Test func aTouchpadCanBeForcedButAnEmptyRangeCannot() {
    #expect(Verdict(of: DeviceDescription([.x, .y, .touchButton], [.pointer]), forced: true).kind == .single)
    var flat: DeviceDescription = .slotted
    flat.axes[.contactY] = Axis(minimum: 5, maximum: 5)
    #expect(Verdict(of: flat, forced: true).reason.hasPrefix("unusable: its Y axis has min = max"))
}
