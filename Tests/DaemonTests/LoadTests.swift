import CAllocations
import Glibc
import Network
import Raster
import Scenes
import Support
import Testing
import Touch

private let sceneNames: [String] = SceneList.all.map { $0.name }

extension FakeInput {
    /// Ten fingers, each on a loop of its own.
    fileprivate func scribble(step: Int, at time: Instant) {
        let values = (0..<10).flatMap { (finger: Int) -> [(EventCode, Int32)] in
            let x = 500 + 400 * sin(0.015 * Double(step) + Double(finger))
            let y = 500 + 400 * sin(0.0205 * Double(step) + Double(2 * finger))
            return [(.slot, Int32(finger)), (.trackingID, Int32(finger)), (.contactX, Int32(x)), (.contactY, Int32(y))]
        }
        report(values, at: time)
    }
}

/// A frame of 700 ms is what water costs in an emulator, and leaves 35 reports to catch up with.
@Test(
    .enabled(if: !_isDebugAssertConfiguration(), "unoptimised code allocates"),
    arguments: sceneNames,
    [2, 700])
func aWarmFrameAllocatesNothingAtFiftyReportsASecond(scene: String, frameCost: Int) throws {
    try expectNoAllocations(["general.scene=\(scene)"], frameCost: frameCost)
}

@Test(
    .enabled(if: !_isDebugAssertConfiguration(), "unoptimised code allocates"),
    arguments: sceneNames, ["lively", "contrast"])
func aWarmFrameOfAMoodAllocatesNothing(scene: String, mood: String) throws {
    try expectNoAllocations(["general.scene=\(scene)", "general.preset=\(mood)"], frameCost: 2)
}

/// The program's build can leave generic what the tests' build specialises.
@Test(.enabled(if: !_isDebugAssertConfiguration(), "unoptimised code allocates"))
func goingThroughAQueueAllocatesNothingInGenericCode() {
    @_optimize(none) func sum(of numbers: some Sequence<Int>) -> Int { numbers.reduce(0, +) }
    var queue = Queue<Int>(capacity: 4)
    for number in 1...6 { queue.append(number) }
    #expect(sum(of: queue) == 18)
    let before = allocations_on_this_thread()
    let total = sum(of: queue)
    let made = allocations_on_this_thread() - before
    #expect(total == 18 && made == 0)
}

private func expectNoAllocations(_ settings: [String], frameCost: Int) throws {
    let pond = try VirtualWall(settings + ["general.metrics=on", "wall.menu=on"])
    pond.screen.frameCost = .milliseconds(frameCost)
    pond.daemon.attend()
    var step = 0
    var nextReport: Instant { .zero + .milliseconds(20 * step) }
    func allocations(until seconds: Double) -> Int {
        var count = 0
        while pond.now < Instant(seconds: seconds) {
            while nextReport <= pond.now {
                pond.panel.scribble(step: step, at: nextReport)
                step += 1
            }
            let before = allocations_on_this_thread()
            pond.hardware.wait(until: .earliest(pond.nextWake, nextReport))
            pond.daemon.turn()
            count += allocations_on_this_thread() - before
        }
        return count
    }
    #expect(allocations(until: 6) > 0)
    let flips = pond.screen.flips
    #expect(allocations(until: 18) == 0)
    #expect(pond.screen.flips - flips >= (frameCost == 2 ? 719 : 16) && pond.snapshot.scene?.fingers == 10)
}

private enum Trouble: CaseIterable {
    case killed
    case stalled
    case junk
    case touches
}

/// A frame takes half its time at 60 Hz, and the loop is charged for all that the client lets through: 20 µs a message
/// and 20 ns a byte.
@Test(arguments: Trouble.allCases) private func noTroubleWithTheBrokerCostsAFrameAndSharingResumes(trouble: Trouble)
    throws
{
    let topic = "pond/shared/hall/touches"
    let broker = try FakeBroker()
    let pond = try VirtualWall(
        ["mqtt.host=broker", "share.name=hall", "share.size=320x96", "ripples.limit=300"], broker: broker)
    var random = SeededRandom(seed: 3)
    var step = 0
    func report(from sender: Int, count: Int) -> [UInt8] {
        let entries = (0..<count).map { (finger: Int) -> TouchReport.Entry in
            let place = Fraction(x: Double(random.float()), y: Double(random.float()))
            return TouchReport.Entry(kind: .moved, id: UInt32(finger % 128), color: 0, position: place, time: pond.now)
        }
        return TouchReport(sender: UInt64(sender), sent: pond.now, entries: entries).bytes
    }
    func play(seconds: Int, sending payloads: () -> [[UInt8]] = { [] }) {
        for _ in 0..<50 * seconds {
            pond.panel.scribble(step: step, at: pond.now)
            step += 1
            for payload in payloads() where broker.deliver(Message(topic: topic, payload: payload), at: pond.now) {
                pond.hardware.clock.spend(Interval(nanoseconds: 20_000 + 20 * Int64(payload.count)))
                // Mail wakes the loop as it comes, so a frame that is due waits for one message and not for all.
                if let due = pond.nextWake, due <= pond.now { pond.run(for: 0) }
            }
            pond.run(for: 0.02)
        }
    }
    pond.screen.frameCost = .milliseconds(8)
    pond.daemon.attend()
    play(seconds: 1)
    let flips = pond.screen.flips
    let start = pond.now
    switch trouble {
    case .killed:
        broker.events.post(.disconnected("Connection refused."))
        play(seconds: 3)
        broker.events.post(.connected(retains: true))
    case .stalled:
        let heldBack = (0..<500).map { _ in report(from: 1, count: 10) }
        broker.isStalled = true
        play(seconds: 25)
        broker.isStalled = false
        var burst = heldBack
        play(seconds: 1) { burst.isEmpty ? [] : (0..<250).map { _ in burst.removeLast() } }
    case .junk:
        let junk = Array(repeating: Array("seventeen bytes!!".utf8), count: 400) + [Array(repeating: 1, count: 60_000)]
        play(seconds: 3) { junk }
    case .touches:
        play(seconds: 3) { (0..<20).map { report(from: $0 % 10, count: 256) } }
    }
    play(seconds: 3)
    let sent = broker.published.count
    #expect(pond.snapshot.scene?.fingers == 10)
    play(seconds: 1) { [report(from: 99, count: 1)] }
    #expect(pond.snapshot.scene?.fingers == 11 && broker.published[sent...].filter { $0.topic == topic }.count >= 49)
    #expect(pond.snapshot.frames.missed == 0)
    #expect(abs(Double(pond.screen.flips - flips) - 60 * (pond.now - start).seconds) <= 1)
}
