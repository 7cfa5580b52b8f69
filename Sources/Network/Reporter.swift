import Touch

/// Gathers this screen's touches into reports, and says when the next is due.
package struct Reporter {
    /// A fast panel's reports are sent together, which bounds the traffic.
    private static let shortestGap: Interval = .milliseconds(6)
    /// A finger that rests is mentioned this often, so that the others can tell it from a dead screen's.
    private static let heldEvery: Interval = .milliseconds(500)
    /// An empty report keeps the others' estimate of this clock ready for the first touch.
    private static let idleEvery: Interval = .seconds(5)

    package let sender: UInt64
    private var pending: [TouchReport.Entry] = []
    private var down: [UInt32: TouchReport.Entry] = [:]
    private var ids: [Int: UInt32] = [:]
    private var lastID: UInt32 = 0
    private var lastSent: Instant = .zero
    private var lastHeld: Instant = .zero

    package init(sender: UInt64) { self.sender = sender }

    package var nextReport: Instant {
        if !pending.isEmpty { return lastSent + Self.shortestGap }
        return down.isEmpty ? lastSent + Self.idleEvery : lastHeld + Self.heldEvery
    }

    package mutating func add(_ touch: Touch, color: UInt32) {
        if touch.phase == .began {
            lastID &+= 1
            if touch.origin.isFinger { ids[touch.id] = lastID }
        }
        guard let id = touch.phase == .began ? lastID : ids[touch.id] else { return }
        let kind: TouchReport.Entry.Kind =
            !touch.origin.isFinger ? .drop : touch.phase == .began ? .began : touch.phase == .moved ? .moved : .ended
        let entry: TouchReport.Entry = TouchReport.Entry(
            kind: kind, id: id, color: color, position: touch.position, time: touch.happened)
        down[id] = kind == .began || kind == .moved ? entry : nil
        if kind == .ended { ids[touch.id] = nil }
        if pending.count < TouchReport.entryLimit { pending.append(entry) }
    }

    /// The fingers will never be heard to lift.
    package mutating func forgetFingers() { (down, ids) = ([:], [:]) }

    package mutating func takeReport(at now: Instant) -> TouchReport? {
        guard now >= nextReport else { return nil }
        var entries: [TouchReport.Entry] = pending
        if now - lastHeld >= Self.heldEvery {
            entries += down.values.filter { now - $0.time >= Self.heldEvery }.map {
                TouchReport.Entry(kind: .held, id: $0.id, color: $0.color, position: $0.position, time: now)
            }
            lastHeld = now
        }
        (pending, lastSent) = ([], now)
        return TouchReport(sender: sender, sent: now, entries: Array(entries.prefix(TouchReport.entryLimit)))
    }
}
