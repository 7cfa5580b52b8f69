import Glibc
import Network
import Raster
import Scenes
import Support
import System
import Tools
import Touch

// One wall at 1080p and 60 Hz in real time, under ten fingers, in the real daemon.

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
            let client = try? MQTTClient(Broker(host: "127.0.0.1", port: port)) { .now }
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
    let settings = [
        "general.scene=\(scene)", "mqtt.host=127.0.0.1", "mqtt.port=\(port)", "share.name=bench",
        "share.size=11378x1600",
    ]
    let wall = try VirtualWall(
        settings, size: PixelSize(width: 1920, height: 1080), skew: .zero, threads: min(4, Machine.coreCount))
    wall.daemon.attend()
    let start = Instant.now
    let end = start + .seconds(15)
    let player = crowd.play(port: port, until: end)
    var tick = 0
    var nextTick: Instant { start + wall.screen.refreshPeriod * Double(tick) }
    while Instant.now < end {
        while nextTick <= .now {
            for finger in 0..<10 {
                let place = ScribbleWorkload.center(100 * finger + tick)
                let position = Fraction(x: Double(place.x) / 1920, y: Double(place.y) / 1080)
                let touch = Touch(time: .now, phase: tick == 0 ? .began : .moved, id: finger, position: position)
                wall.daemon.commands.send(.touch(touch))
            }
            tick += 1
        }
        wall.daemon.turn()
        wall.hardware.wait(until: .earliest(wall.nextWake, nextTick))
    }
    if let player { pthread_join(player, nil) }
    let record = wall.snapshot.frames
    return "\(record.missed) missed, \(Array(record.drawTimes).percentile(0.99).rounded(places: 1)) ms"
}
