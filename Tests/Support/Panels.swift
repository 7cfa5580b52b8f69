import Touch

extension DeviceDescription {
    /// A device with these codes. Every axis runs from 0 to 999, but slots from 0 to 9.
    package init(name: String = "Test Panel", _ codes: [EventCode], _ properties: Set<Property> = [.direct]) {
        self.init(identity: DeviceIdentity(name: name, vendor: 0x1234, product: 0x5678))
        self.properties = properties
        self.codes = Set(codes.filter { !$0.isAxis })
        for code in codes where code.isAxis { axes[code] = Axis(minimum: 0, maximum: code == .slot ? 9 : 999) }
    }

    package static let slotted: DeviceDescription = DeviceDescription([
        .slot, .trackingID, .contactX, .contactY, .x, .y, .touchButton,
    ])
    package static let anonymous: DeviceDescription = DeviceDescription([.contactX, .contactY, .touchButton])
    package static let resistive: DeviceDescription = DeviceDescription([.x, .y, .touchButton], [])
    package static let mouse: DeviceDescription = DeviceDescription([.relativeX, .relativeY, .leftButton], [])

    /// Frames 10 ms apart, each closed by a report.
    package static func events(_ frames: [KeyValuePairs<EventCode, Int32>]) -> [InputEvent] {
        frames.enumerated().flatMap { index, frame in
            (frame.map { ($0.key, $0.value) } + [(.report, 0)]).map {
                InputEvent(time: .zero + .milliseconds(10 * index), code: $0, value: $1)
            }
        }
    }

    package func recording(_ frames: KeyValuePairs<EventCode, Int32>...) -> String {
        recordingText + Self.events(frames).map(\.recordingText).joined()
    }
}
