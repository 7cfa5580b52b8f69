import Scenes
import Support
import Testing
import Touch

private func decode(_ device: DeviceDescription, _ events: [InputEvent], matrix: TouchMatrix = .identity) throws
    -> [Touch]
{
    var decoder: TouchDecoder = TouchDecoder(device: device, kind: try #require(Verdict(of: device).kind))
    decoder.matrix = matrix
    var contacts: Contacts = Contacts()
    for event in events { decoder.receive(event, into: &contacts) }
    decoder.endAll(at: events.last?.time ?? .zero, into: &contacts)
    return contacts.touches
}

/// Each touch as "phase id x y", in thousandths.
private func story(_ device: DeviceDescription, _ frames: KeyValuePairs<EventCode, Int32>...) throws -> [String] {
    try decode(device, DeviceDescription.events(frames)).map {
        "\($0.phase) \($0.id) \(Int($0.position.x * 1000 + 0.5)) \(Int($0.position.y * 1000 + 0.5))"
    }
}

@Test func aContactWithNoPositionStartsWhereItsSlotLastWas() throws {
    #expect(
        try story(
            .slotted, [.trackingID: 1, .contactX: 100, .contactY: 200, .x: 100], [.trackingID: -1], [.trackingID: 2])
            == ["began 1 100 200", "ended 1 100 200", "began 2 100 200", "ended 2 100 200"])
}

@Test func aNewIDInASlotIsOneFingerLiftedAndAnotherLanded() throws {
    #expect(
        try story(.slotted, [.trackingID: 1, .contactX: 100], [.trackingID: 1], [.trackingID: 2, .contactX: 500])
            == ["began 1 100 0", "ended 1 100 0", "began 2 500 0", "ended 2 500 0"])
}

@Test func aTapWithinOneReportStillCounts() throws {
    #expect(
        try story(.slotted, [.trackingID: 1, .contactX: 100, .trackingID: -1]) == ["began 1 100 0", "ended 1 100 0"])
}

@Test func slotsOutOfRangeAreIgnoredAndPositionsClamped() throws {
    #expect(
        try story(
            .slotted, [.trackingID: 1, .contactX: 5000, .contactY: -2849, .slot: 40, .trackingID: 2, .contactX: 1])
            == ["began 1 1000 0", "ended 1 1000 0"])
}

@Test func whatFollowsADropIsSkippedUpToTheNextReport() throws {
    #expect(
        try story(.slotted, [.trackingID: 1], [.dropped: 0, .contactX: 900], [.contactY: 10])
            == ["began 1 0 0", "moved 1 0 10", "ended 1 0 10"])
}

@Test func anonymousFingersAreMatchedToTheNearestWhateverTheirOrder() throws {
    #expect(
        try story(
            .anonymous,
            [.contactX: 100, .contactY: 0, .contactReport: 0, .contactX: 900, .contactY: 0, .contactReport: 0],
            [.contactX: 890, .contactY: 0, .contactReport: 0, .contactX: 100, .contactY: 0, .contactReport: 0],
            [.touchButton: 1], [.contactX: 890, .contactY: 0, .contactReport: 0], [.touchButton: 0], [.contactReport: 0]
        )
            == ["began 1 100 0", "began 2 900 0", "moved 2 890 0", "ended 1 100 0", "ended 2 890 0"])
}

@Test func anAnonymousFingerLiftsWhenItsPressureFallsToZero() throws {
    #expect(
        try story(
            .anonymous, [.contactX: 1, .contactY: 2, .contactSize: 0, .contactPressure: 9, .contactReport: 0],
            [.contactX: 0, .contactY: 0, .contactPressure: 0, .contactReport: 0]) == ["began 1 1 2", "ended 1 1 2"])
}

@Test func aSingleFingerDrawsOnlyWhileItTouches() throws {
    #expect(
        try story(.resistive, [.x: 5], [.x: 300, .touchButton: 2], [.y: 7], [.x: 0, .touchButton: 0], [.x: 9])
            == ["began 1 300 0", "moved 1 300 7", "ended 1 300 7"])
}

@Test func aMouseStartsInTheMiddleAndStopsAtTheEdge() throws {
    #expect(
        try story(.mouse, [.leftButton: 1], [.relativeX: 9999], [.relativeX: -140], [.leftButton: 0])
            == ["began 1 500 500", "moved 1 1000 500", "moved 1 900 500", "ended 1 900 500"])
}

@Test(arguments: [DeviceDescription.slotted, .anonymous, .resistive, .mouse], 1...5)
func anyStreamGivesWholeContactsInsideThePicture(device: DeviceDescription, seed: Int) throws {
    var random: SeededRandom = SeededRandom(seed: UInt64(seed))
    var device: DeviceDescription = device
    if seed > 3 { device.axes = device.axes.mapValues { _ in Axis(minimum: .min, maximum: .max) } }
    let codes: [EventCode] = [
        .report, .contactReport, .slot, .trackingID, .contactX, .contactY, .contactPressure, .x, .y, .touchButton,
        .leftButton, .relativeX, .relativeY, .dropped,
    ]
    let events: [InputEvent] = (0..<30_000).map { index in
        let values: [Int] = [
            -1, 0, 1, random.integer(in: 0..<10), random.integer(in: 0..<1000), 0x7FFF_FFFF, -0x8000_0000,
        ]
        return InputEvent(
            time: .zero + .milliseconds(index), code: codes[random.integer(in: codes.indices)],
            value: Int32(values[random.integer(in: values.indices)]))
    }
    let touches: [Touch] = try decode(device, events, matrix: TouchMatrix(3, -2, 0.5, 1, 1, -0.4))
    var (down, seen): (Set<Int>, Set<Int>) = ([], [])
    let faults: [Touch] = touches.filter { touch in
        let isInOrder: Bool =
            switch touch.phase {
            case .began: seen.insert(touch.id).inserted && down.insert(touch.id).inserted
            case .moved: down.contains(touch.id)
            case .ended: down.remove(touch.id) != nil
            }
        return !isInOrder || touch.position != touch.position.clamped || down.count > 256
    }
    #expect(faults.isEmpty && down.isEmpty && seen.count > 20)
}

@Test func contactsPastTheLimitAreIgnored() throws {
    var table: DeviceDescription = .slotted
    table.axes[.slot] = Axis(minimum: 0, maximum: 999)
    let events: [InputEvent] = DeviceDescription.events((0..<300).map { [.slot: $0, .trackingID: $0] })
    #expect(try decode(table, events).count == 2 * 256)
}
