import Network
import Raster
import Scenes
import Support
import Testing
import Touch

/// One screen's reporter and another's view of it, with clocks that disagree by hours.
private struct Pair {
    static let skew: Interval = .seconds(7 * 3600)

    var reporter: Reporter = Reporter(sender: 1)
    var neighbors: Neighbors = Neighbors()
    var now: Instant = Instant(seconds: 100)
    var heard: [Touch] = []

    mutating func touch(_ phase: Touch.Phase, origin: Touch.Origin = .panel) {
        reporter.add(
            Touch(time: now + Self.skew, phase: phase, id: 1, position: .center, origin: origin), color: 0xABCDEF)
    }

    /// With no `delay`, reports are lost.
    mutating func run(for milliseconds: Int, delay: Int? = 1) {
        var heard: [Touch] = []
        for _ in 0..<milliseconds {
            if let sent = reporter.takeReport(at: now + Self.skew), let delay,
                let report = TouchReport(bytes: sent.bytes)
            {
                neighbors.receive(report, at: now + .milliseconds(delay)) { touch, _ in heard.append(touch) }
            }
            neighbors.attend(at: now) { touch, _ in heard.append(touch) }
            now = now + .milliseconds(1)
        }
        self.heard += heard
    }
}

/// Every later release has to read these bytes.
@Test func aReportIsTheseBytes() {
    let entry: TouchReport.Entry = TouchReport.Entry(
        kind: .moved, id: 7, color: 0x76D6FF, position: Fraction(x: 1, y: 0), time: Instant(nanoseconds: 0x100))
    let report: TouchReport = TouchReport(sender: 0x0102, sent: Instant(nanoseconds: 0x305), entries: [entry])
    let header: [UInt8] = [1, 0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 3, 5]
    let bytes: [UInt8] = header + [1, 0x76, 0xD6, 0xFF, 0, 0, 0, 7, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 2, 5]
    #expect(report.bytes == bytes && TouchReport(bytes: bytes) == report)
    for (index, value) in [(0, 2), (9, 0x80), (17, 5)] as [(Int, UInt8)] {
        var broken: [UInt8] = bytes
        broken[index] = value
        #expect(TouchReport(bytes: broken) == nil)
    }
    #expect(
        TouchReport(bytes: bytes.dropLast()) == nil
            && TouchReport(bytes: header + [UInt8](repeating: 0, count: 20 * 257)) == nil)
}

@Test func aLateReportsTouchKeepsItsTrueTime() {
    var pair: Pair = Pair()
    pair.run(for: 6000)
    let landed: Instant = pair.now
    pair.touch(.began)
    pair.run(for: 10, delay: 300)
    #expect(pair.heard.map(\.time) == [landed + .milliseconds(1)])
}

@Test func aRestingFingerStaysAndADeadScreensIsLifted() {
    var pair: Pair = Pair()
    pair.touch(.began)
    pair.run(for: 20_000)
    #expect(pair.heard.map(\.phase) == [.began])
    pair.run(for: 2100, delay: nil)
    #expect(pair.heard.map(\.phase) == [.began, .ended] && pair.neighbors.nextWake == nil)
    pair.run(for: 600)
    #expect(pair.heard.map(\.phase) == [.began, .ended, .began])
}

@Test func whatAStalledBrokerHeldBackIsNotPlayed() {
    var pair: Pair = Pair()
    pair.run(for: 10)
    pair.touch(.began)
    pair.run(for: 10, delay: 5000)
    #expect(pair.heard.isEmpty)
}

@Test func aDropArrivesAsADrop() {
    var pair: Pair = Pair()
    pair.touch(.began, origin: .ambient)
    pair.touch(.ended, origin: .ambient)
    pair.run(for: 10)
    #expect(pair.heard.map(\.phase) == [.began, .ended] && pair.heard.allSatisfy { $0.origin == .neighborAmbient })
}

@Test func aFloodOfMadeUpFingersLeavesRoomAndNoneStuck() {
    var (random, neighbors): (SeededRandom, Neighbors) = (SeededRandom(seed: 9), Neighbors())
    var (down, most, landings): (Set<Int>, Int, Int) = ([], 0, 0)
    func hear(_ touch: Touch, color: UInt32) {
        if touch.phase == .began { down.insert(touch.id) } else if touch.phase == .ended { down.remove(touch.id) }
        (most, landings) = (max(most, down.count), landings + (touch.phase == .began ? 1 : 0))
    }
    for tick in 0..<2000 {
        let entries: [TouchReport.Entry] = (0..<50).map { _ in
            TouchReport.Entry(
                kind: [.began, .moved, .ended, .held, .drop][random.integer(in: 0..<5)],
                id: UInt32(random.integer(in: 0..<900)), color: 0, position: .center, time: .zero)
        }
        neighbors.receive(
            TouchReport(sender: random.next() % 200, sent: .zero, entries: entries),
            at: Instant(seconds: 9) + .milliseconds(tick), emit: hear)
    }
    neighbors.attend(at: Instant(seconds: 14), emit: hear)
    #expect(down.isEmpty && most == 192 && landings <= 3200)
}

@Test(arguments: [0, 0.01] as [Float]) func aFloodAimedAtThisScreenBringsNoMoreThanAPanelCould(lifting: Float) {
    var (random, neighbors): (SeededRandom, Neighbors) = (SeededRandom(seed: 4), Neighbors())
    neighbors.place(from: Fraction(x: 0, y: 0), to: Fraction(x: 0.5, y: 1))
    var (here, most, arrivals, elsewhere): (Set<Int>, Int, Int, Int) = ([], 0, 0, 0)
    func hear(_ touch: Touch, color: UInt32) {
        if touch.phase == .ended || touch.position.x > 0.5 {
            here.remove(touch.id)
            elsewhere += 1
        } else if here.insert(touch.id).inserted {
            (most, arrivals) = (max(most, here.count), arrivals + 1)
        }
    }
    for tick in 0..<2000 {
        let entries: [TouchReport.Entry] = (0..<100).map { (id: UInt32) -> TouchReport.Entry in
            let x: Double = id < 60 ? 0.2 : Double(random.float())
            return TouchReport.Entry(
                kind: random.float() < lifting ? .ended : .moved, id: id, color: 0, position: Fraction(x: x, y: 0.5),
                time: .zero)
        }
        let now: Instant = Instant(seconds: 9) + .milliseconds(tick)
        neighbors.receive(TouchReport(sender: 1, sent: now, entries: entries), at: now, emit: hear)
    }
    #expect(most == 24 && (lifting > 0 ? 200...224 : 24...24).contains(arrivals) && elsewhere > 1000)
}

@Test func aLongMessageUsesUpMoreOfATopicsAllowance() {
    let admitted: [Int] = [100, 5000, 6001].map { (bytes: Int) -> Int in
        var topic: Subscription = Subscription(topic: "touches", perSecond: 4000, sizeLimit: 6000)
        return (0..<1000).filter { _ in topic.admits(byteCount: bytes, at: .zero) }.count
    }
    #expect(admitted == [400, 20, 0])
}

@Test func statesOutlastAStalledBrokerAndTouchesDoNot() {
    var backlog: Backlog = Backlog()
    for count in 1...1000 {
        backlog.add(Message(topic: "scene", text: String(count), isRetained: true))
        backlog.add(Message(topic: "touches", text: String(count)))
        backlog.dropPassing()
    }
    #expect(backlog.next()?.text == "1000" && backlog.next() == nil)
}

@Test func visitorsThatAreTurnedAwayKeepNobodyElseFromLanding() {
    var neighbors: Neighbors = Neighbors()
    neighbors.place(from: Fraction(x: 0, y: 0), to: Fraction(x: 0.5, y: 1))
    let entries: [TouchReport.Entry] = (0..<256).map { (id: UInt32) -> TouchReport.Entry in
        TouchReport.Entry(
            kind: .began, id: id, color: 0, position: Fraction(x: id < 255 ? 0.2 : 0.9, y: 0.5), time: .zero)
    }
    var places: [Double] = []
    neighbors.receive(TouchReport(sender: 1, sent: .zero, entries: entries), at: .zero) { touch, _ in
        places.append(touch.position.x)
    }
    #expect(places.count == 25 && places.last == 0.9)
}
