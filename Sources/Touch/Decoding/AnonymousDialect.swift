/// Protocol A: every frame lists all fingers, in any order and often with no IDs.
struct AnonymousDialect: Dialect {
    private struct Finger {
        var trackingID: Int32?
        var spot: Spot
        var contact: Touch?
    }

    private var down: [Finger] = []
    private var listed: [Finger] = []
    private var values: [EventCode: Int32] = [:]
    /// Some drivers lift a finger by a size or pressure of 0; others send 0 always.
    private var meaningfulWeights: Set<EventCode> = []
    private var button: Int32?
    private var hasListedAny: Bool = false

    mutating func receive(_ event: InputEvent, panel: Panel, contacts: inout Contacts) {
        switch event.code {
        case .contactX, .contactY, .trackingID:
            values[event.code] = event.value
        case .contactSize, .contactPressure:
            values[event.code] = event.value
            if event.value > 0 { meaningfulWeights.insert(event.code) }
        case .touchButton:
            button = event.value
        case .contactReport:
            closeContact(panel: panel)
            hasListedAny = true
        case .report:
            closeContact(panel: panel)
            if button == 0 { listed.removeAll() }
            let onlyConfirmsTouch: Bool = listed.isEmpty && !hasListedAny && (button ?? 0) != 0
            if !onlyConfirmsTouch { match(at: event.time, contacts: &contacts) }
            (listed, button, hasListedAny) = ([], nil, false)
        default:
            break
        }
    }

    mutating func endAll(at time: Instant, contacts: inout Contacts) {
        for index in down.indices { contacts.end(&down[index].contact, time: time) }
        down.removeAll()
    }

    private mutating func closeContact(panel: Panel) {
        defer { values.removeAll(keepingCapacity: true) }
        guard let x = values[.contactX], let y = values[.contactY], values[.trackingID, default: 0] >= 0,
            !meaningfulWeights.contains(where: { values[$0] == 0 }), listed.count < Touch.contactLimit
        else { return }
        listed.append(Finger(trackingID: values[.trackingID], spot: panel.spot(x, y)))
    }

    /// Pairs the closest first. Fingers with different IDs are never a pair.
    private mutating func match(at time: Instant, contacts: inout Contacts) {
        var pairs: [(distance: Double, old: Int, new: Int)] = []
        for old in down.indices {
            for new in listed.indices where down[old].trackingID == listed[new].trackingID {
                pairs.append((down[old].spot.position.distance(to: listed[new].spot.position), old, new))
            }
        }
        for pair in pairs.sorted(by: <) where listed[pair.new].contact == nil {
            swap(&listed[pair.new].contact, &down[pair.old].contact)
        }
        endAll(at: time, contacts: &contacts)
        for index in listed.indices {
            let spot = listed[index].spot
            contacts.follow(&listed[index].contact, to: spot, time: time)
        }
        down = listed
    }
}
