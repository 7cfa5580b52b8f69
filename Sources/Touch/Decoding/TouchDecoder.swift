/// Hands out contact IDs to all devices of a run, holds them to the limit, and collects their touches.
package struct Contacts: Sendable {
    /// What the decoders have made. The reader empties it.
    package var touches: [Touch] = []
    private var lastID: Int = 0
    private var downCount: Int = 0

    package init() {}

    /// Nil past the limit.
    mutating func begin(at position: Fraction, time: Instant) -> Touch? {
        guard downCount < Touch.contactLimit else { return nil }
        downCount += 1
        lastID += 1
        touches.append(Touch(time: time, phase: .began, id: lastID, position: position))
        return touches.last
    }

    mutating func move(_ contact: inout Touch?, to position: Fraction, time: Instant) {
        guard let old = contact, old.position != position else { return }
        touches.append(Touch(time: time, phase: .moved, id: old.id, position: position))
        contact = touches.last
    }

    mutating func end(_ contact: inout Touch?, time: Instant) {
        guard let old = contact else { return }
        downCount -= 1
        touches.append(Touch(time: time, phase: .ended, id: old.id, position: old.position))
        contact = nil
    }

    /// Begins, moves or ends the contact, whichever brings it to `position`; nil is lifted.
    mutating func follow(_ contact: inout Touch?, to position: Fraction?, time: Instant) {
        guard let position else { return end(&contact, time: time) }
        if contact == nil {
            contact = begin(at: position, time: time)
        } else {
            move(&contact, to: position, time: time)
        }
    }
}

/// Turns panel units into fractions of the picture.
struct Panel: Sendable {
    let x: Axis
    let y: Axis
    var matrix: TouchMatrix = .identity

    func position(_ x: Int32, _ y: Int32) -> Fraction {
        matrix.applied(to: Fraction(x: self.x.fraction(of: x), y: self.y.fraction(of: y)).clamped).clamped
    }
}

/// One way in which drivers report fingers.
protocol Dialect: Sendable {
    mutating func receive(_ event: InputEvent, panel: Panel, contacts: inout Contacts)
    mutating func endAll(at time: Instant, contacts: inout Contacts)
}

/// Turns one device's events into touches.
package struct TouchDecoder: Sendable {
    private var dialect: any Dialect
    private var panel: Panel
    private var isSkipping: Bool = false

    /// From the panel to the picture: calibration, then rotation.
    package var matrix: TouchMatrix {
        get { panel.matrix }
        set { panel.matrix = newValue }
    }

    /// Where a mouse points.
    package var pointer: Fraction? { (dialect as? MouseDialect)?.position }

    package init(device: DeviceDescription, kind: TouchKind) {
        let (x, y): (EventCode, EventCode) = kind == .slots || kind == .protocolA ? (.contactX, .contactY) : (.x, .y)
        let missing: Axis = Axis(minimum: 0, maximum: 0)
        panel = Panel(x: device.axes[x] ?? missing, y: device.axes[y] ?? missing)
        switch kind {
        case .slots: dialect = SlotDialect(slotCount: Int(device.axes[.slot]?.maximum ?? 0) + 1)
        case .protocolA: dialect = AnonymousDialect()
        case .single, .pen: dialect = SingleDialect(device: device)
        case .mouse: dialect = MouseDialect()
        }
    }

    package mutating func receive(_ event: InputEvent, into contacts: inout Contacts) {
        if event.code == .dropped {
            isSkipping = true
        } else if isSkipping {
            isSkipping = event.code != .report
        } else {
            dialect.receive(event, panel: panel, contacts: &contacts)
        }
    }

    /// Lifts every finger: the device has gone, or its recording is over.
    package mutating func endAll(at time: Instant, into contacts: inout Contacts) {
        dialect.endAll(at: time, contacts: &contacts)
    }
}
