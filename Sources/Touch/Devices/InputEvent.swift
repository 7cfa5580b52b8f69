/// One evdev event.
package struct InputEvent: Hashable, Sendable {
    package var time: Instant
    package var code: EventCode
    package var value: Int32

    package init(time: Instant, code: EventCode, value: Int32) {
        (self.time, self.code, self.value) = (time, code, value)
    }
}

/// An event's type and code, as in `linux/input-event-codes.h`.
package struct EventCode: Hashable, Sendable {
    package let type: UInt16
    package let number: UInt16

    package init(type: UInt16, number: UInt16) { (self.type, self.number) = (type, number) }

    package static func key(_ number: UInt16) -> EventCode { EventCode(type: 1, number: number) }
    package static func axis(_ number: UInt16) -> EventCode { EventCode(type: 3, number: number) }

    package var isKey: Bool { type == 1 }
    package var isAxis: Bool { type == 3 }

    package static let report: EventCode = EventCode(type: 0, number: 0)
    package static let contactReport: EventCode = EventCode(type: 0, number: 2)
    package static let dropped: EventCode = EventCode(type: 0, number: 3)

    package static let keyA: EventCode = .key(30)
    package static let leftButton: EventCode = .key(0x110)
    package static let penTool: EventCode = .key(0x140)
    package static let fingerTool: EventCode = .key(0x145)
    package static let touchButton: EventCode = .key(0x14A)
    package static let stylusButton: EventCode = .key(0x14B)

    package static let relativeX: EventCode = EventCode(type: 2, number: 0)
    package static let relativeY: EventCode = EventCode(type: 2, number: 1)

    package static let x: EventCode = .axis(0)
    package static let y: EventCode = .axis(1)
    package static let z: EventCode = .axis(2)
    package static let pressure: EventCode = .axis(0x18)
    /// No real device has this axis: one that claims it has numbered its own axes on into the multitouch range.
    package static let reservedAxis: EventCode = .axis(0x2E)
    package static let slot: EventCode = .axis(0x2F)
    package static let contactSize: EventCode = .axis(0x30)
    package static let contactX: EventCode = .axis(0x35)
    package static let contactY: EventCode = .axis(0x36)
    package static let trackingID: EventCode = .axis(0x39)
    package static let contactPressure: EventCode = .axis(0x3A)
}
