/// Protocol B: each finger has a slot, and a tracking ID while it is down.
struct SlotDialect: Dialect {
    private struct Slot {
        var trackingID: Int32 = -1
        // The kernel omits unchanged values, so a new contact starts where the slot's last one ended.
        var x: Int32 = 0
        var y: Int32 = 0
        var hasLanded: Bool = false
        var hasChanged: Bool = false
        var contact: Touch?
    }

    /// The most that the kernel gives a device.
    private static let slotLimit: Int = 1024

    private var slots: [Slot]
    private var current: Int = 0
    private var changed: [Int] = []

    init(slotCount: Int) { slots = [Slot](repeating: Slot(), count: min(max(slotCount, 1), Self.slotLimit)) }

    mutating func receive(_ event: InputEvent, panel: Panel, contacts: inout Contacts) {
        if event.code == .slot { current = Int(event.value) }
        if event.code == .report {
            for index in changed {
                publish(index, at: event.time, panel: panel, contacts: &contacts)
                slots[index].hasChanged = false
            }
            changed.removeAll(keepingCapacity: true)
        }
        guard slots.indices.contains(current) else { return }
        switch event.code {
        case .contactX: slots[current].x = event.value
        case .contactY: slots[current].y = event.value
        case .trackingID where max(event.value, -1) != slots[current].trackingID:
            // A new ID with no −1 before it is still one finger lifted and another landed.
            if slots[current].hasLanded { publish(current, at: event.time, panel: panel, contacts: &contacts) }
            contacts.end(&slots[current].contact, time: event.time)
            slots[current].trackingID = max(event.value, -1)
            slots[current].hasLanded = event.value >= 0
        default: return
        }
        if !slots[current].hasChanged { changed.append(current) }
        slots[current].hasChanged = true
    }

    mutating func endAll(at time: Instant, contacts: inout Contacts) {
        for index in slots.indices { contacts.end(&slots[index].contact, time: time) }
    }

    private mutating func publish(_ index: Int, at time: Instant, panel: Panel, contacts: inout Contacts) {
        let spot = panel.spot(slots[index].x, slots[index].y)
        if slots[index].hasLanded {
            slots[index].contact = contacts.begin(at: spot, time: time)
            slots[index].hasLanded = false
        } else {
            contacts.move(&slots[index].contact, to: spot, time: time)
        }
    }
}
