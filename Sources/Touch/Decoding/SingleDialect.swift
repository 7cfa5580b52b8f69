/// One finger or a pen: `ABS_X`, `ABS_Y`, and a button or a pressure that says it touches.
struct SingleDialect: Dialect {
    private let signal: EventCode
    private let threshold: Int32
    private var x: Int32 = 0
    private var y: Int32 = 0
    private var isDown: Bool = false
    private var contact: Touch?

    init(device: DeviceDescription) {
        signal = [.touchButton, .leftButton].first(where: device.has) ?? .pressure
        threshold = device.axes[signal]?.minimum ?? 0
    }

    mutating func receive(_ event: InputEvent, panel: Panel, contacts: inout Contacts) {
        switch event.code {
        case .x: x = event.value
        case .y: y = event.value
        case signal: isDown = event.value > threshold
        case .report: contacts.follow(&contact, to: isDown ? panel.spot(x, y) : nil, time: event.time)
        default: break
        }
    }

    mutating func endAll(at time: Instant, contacts: inout Contacts) { contacts.end(&contact, time: time) }
}

/// A mouse is a finger while its left button is down. It moves on the picture, so no matrix applies.
struct MouseDialect: Dialect {
    private static let countsAcross: Double = 1400

    private(set) var position: Fraction = .center
    private var isDown: Bool = false
    private var contact: Touch?

    mutating func receive(_ event: InputEvent, panel: Panel, contacts: inout Contacts) {
        switch event.code {
        case .relativeX: position.x += Double(event.value) / Self.countsAcross
        case .relativeY: position.y += Double(event.value) / Self.countsAcross
        case .leftButton: isDown = event.value != 0
        case .report: contacts.follow(&contact, to: isDown ? Spot(position: position) : nil, time: event.time)
        default: break
        }
        position = position.clamped
    }

    mutating func endAll(at time: Instant, contacts: inout Contacts) { contacts.end(&contact, time: time) }
}
