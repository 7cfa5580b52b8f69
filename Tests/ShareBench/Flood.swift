import Appliance
import Config
import Glibc
import Network
import Raster
import Scenes
import Support
import System
import Touch

// One wall at 1080p and 60 Hz in real time, under ten fingers, with the daemon's own link to the broker.

/// Who else is in the pond, which is sixteen screens in two rows.
enum Crowd: String, CaseIterable {
    case nobody = "alone"
    /// Ten moving fingers on each of the others.
    case screens = "15 busy screens"
    /// A thousand full reports a second, of fingers that land, leap and lift, half of them on this screen.
    case flood = "a flood of valid touches"

    func reports(tick: Int, random: inout SeededRandom) -> [TouchReport] {
        let now: Instant = .now
        func report(from sender: Int, count: Int, _ entry: (Int) -> (TouchReport.Entry.Kind, Int, Fraction))
            -> TouchReport
        {
            let entries: [TouchReport.Entry] = (0..<count).map(entry).map {
                TouchReport.Entry(kind: $0, id: UInt32($1), color: 0xD676FF, position: $2, time: now)
            }
            return TouchReport(sender: UInt64(sender), sent: now, entries: entries)
        }
        switch self {
        case .nobody:
            return []
        case .screens:
            return (1..<16).map { screen in
                report(from: screen, count: 10) { finger in
                    let place: PixelPoint = ScribbleWorkload.center(100 * finger + 37 * screen + tick)
                    let x: Double = Double(screen % 8) + Double(place.x) / 1920
                    let y: Double = Double(screen / 8) + Double(place.y) / 1080
                    return (.moved, finger, Fraction(x: x / 8, y: y / 2))
                }
            }
        case .flood:
            return (0..<17).map { _ in
                report(from: random.integer(in: 0..<2), count: TouchReport.entryLimit) { index in
                    let reach: Fraction = index % 2 == 0 ? Fraction(x: 1 / 8, y: 1 / 2) : Fraction(x: 1, y: 1)
                    let place: Fraction = Fraction(
                        x: Double(random.float()) * reach.x, y: Double(random.float()) * reach.y)
                    return (random.float() < 0.02 ? .ended : .moved, index, place)
                }
            }
        }
    }

    /// From another thread, until `end`.
    func play(port: Int, until end: Instant) -> pthread_t? {
        startThread {
            // It stands for other machines, so it gets none of the wall's priority.
            setpriority(.init(PRIO_PROCESS.rawValue), 0, 5)
            let client: MQTTClient? = MQTTClient(Broker(host: "127.0.0.1", port: port)) { .now }
            var (tick, random): (Int, SeededRandom) = (0, SeededRandom(seed: 1))
            while Instant.now < end {
                for report in reports(tick: tick, random: &random) {
                    client?.publish(Message(topic: "pond/shared/bench/touches", payload: report.bytes))
                }
                tick += 1
                usleep(16_000)
            }
        }
    }
}

/// The frames missed in fifteen seconds, and the 99th percentile of the time to draw one.
func measureFrames(port: Int, scene: String, crowd: Crowd) throws -> String {
    let configuration: Configuration = try Configuration([
        "general.scene=\(scene)", "mqtt.host=127.0.0.1", "mqtt.port=\(port)", "share.name=bench",
        "share.size=11378x1600",
    ])
    let (loop, screen): (EventLoop, FakeScreen) = (
        try EventLoop(), FakeScreen(size: PixelSize(width: 1920, height: 1080))
    )
    let wall: Engine = Engine(
        configuration: configuration, context: RenderContext(kernel: allKernels[0]), errands: ImmediateWork(), seed: 1,
        clock: { .now })
    wall.attach(screen, orientation: .upright, at: .now)
    let link: MQTTService = MQTTService(wall: wall, loop: loop)
    link.configure()
    let (start, period): (Instant, Int64) = (.now, screen.refreshPeriod.nanoseconds)
    let end: Instant = start + .seconds(15)
    let player: pthread_t? = crowd.play(port: port, until: end)
    var (tick, flipDue): (Int, Instant?) = (0, nil)
    while Instant.now < end {
        if let due = flipDue, due <= .now { wall.presenter?.flipCompleted(at: flipDue.take() ?? due) }
        while start + screen.refreshPeriod * Double(tick) <= .now {
            for finger in 0..<10 {
                let place: PixelPoint = ScribbleWorkload.center(100 * finger + tick)
                let position: Fraction = Fraction(x: Double(place.x) / 1920, y: Double(place.y) / 1080)
                wall.receive(Touch(time: .now, phase: tick == 0 ? .began : .moved, id: finger, position: position))
            }
            tick += 1
        }
        let flips: Int = screen.flips
        link.sendTouches(at: .now)
        wall.step(at: .now)
        link.attend(at: .now)
        if screen.flips > flips { flipDue = Instant(nanoseconds: (Instant.now.nanoseconds / period + 1) * period) }
        loop.wait(until: .earliest(.earliest(wall.nextWake, flipDue), start + screen.refreshPeriod * Double(tick)))
    }
    if let player { pthread_join(player, nil) }
    let record: FrameRecord? = wall.presenter?.record
    let slowest: Double = Array(record?.drawTimes ?? Queue(capacity: 1)).percentile(0.99)
    return "\(record?.missed ?? 0) missed, \(slowest.rounded(places: 1)) ms"
}
