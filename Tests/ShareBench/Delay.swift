import Glibc
import Network
import System
import Touch

// Screens with ten moving fingers each, through the daemon's own client, reports and decoding. They share one
// clock, so the delay from a touch to its arrival at each neighbour is exact.

final class SimulatedScreen {
    let client: MQTTClient
    var reporter: Reporter
    var neighbors: Neighbors = Neighbors()
    var watch: EventLoop.Watch?
    var nextTouch: Instant
    var steps: Int = 0

    init(client: MQTTClient, number: Int, start: Instant) {
        (self.client, reporter, nextTouch) = (client, Reporter(sender: UInt64(number)), start)
    }
}

func measureDelay(port: Int, screenCount: Int, rate: Int) throws {
    let (topic, seconds): (String, Double) = ("pond/shared/bench/touches", 10)
    let (loop, start): (EventLoop, Instant) = (try EventLoop(), .now + .seconds(1))
    var broker: Broker = Broker(host: "127.0.0.1", port: port)
    broker.subscriptions = [Subscription(topic: topic, perSecond: 4000, sizeLimit: TouchReport.sizeLimit)]
    var (delays, sent, bytes, arrived): ([Double], Int, Int, Int) = ([], 0, 0, 0)
    let screens: [SimulatedScreen] = (0..<screenCount).compactMap { number in
        (try? MQTTClient(broker, clock: { .now })).map {
            SimulatedScreen(
                client: $0, number: number, start: start + .seconds(Double(number) / Double(screenCount * rate)))
        }
    }
    for screen in screens {
        screen.watch = loop.watch(screen.client.events.bell) { [unowned screen] in
            screen.client.events.takeAll { event in
                guard case .received(let message, let time) = event, let report = TouchReport(bytes: message.payload),
                    let first = report.entries.first
                else { return }
                screen.neighbors.receive(report, at: time) { _, _ in arrived += 1 }
                delays.append((Instant.now - first.time).milliseconds)
            }
        }
    }
    let end: Instant = start + .seconds(seconds)
    while Instant.now < end + .seconds(0.4) {
        for screen in screens {
            while screen.nextTouch <= min(.now, end) {
                screen.steps += 1
                for finger in 0..<10 {
                    let position: Fraction = Fraction(
                        x: 0.5 + 0.5 * sin(Double(screen.steps) / 90 + Double(finger)), y: 0.5)
                    screen.reporter.add(
                        Touch(
                            time: screen.nextTouch, phase: screen.steps == 1 ? .began : .moved, id: finger,
                            position: position), color: 0)
                }
                screen.nextTouch = screen.nextTouch + .seconds(1 / Double(rate))
            }
            guard let report = screen.reporter.takeReport(at: .now), !report.entries.isEmpty else { continue }
            screen.client.publish(Message(topic: topic, payload: report.bytes))
            (sent, bytes) = (sent + 1, bytes + report.bytes.count + topic.utf8.count + 6)
        }
        loop.wait(
            until: screens.map { min($0.nextTouch > end ? end + .seconds(0.4) : $0.nextTouch, $0.reporter.nextReport) }
                .min())
    }
    let expected: Int = screens.reduce(0) { $0 + 10 * $1.steps } * (screenCount - 1)
    let columns: [String] = [
        "\(screenCount)", "\(rate)", "\(delays.percentile(0.5).rounded(places: 2))",
        "\(delays.percentile(0.99).rounded(places: 2))",
        "\(arrived) of \(expected)", "\(Int(Double(sent) / seconds))", "\(Int(Double(bytes) / seconds / 1000))",
        "\(Int(Double(bytes * (screenCount - 1)) / seconds / 1000))",
    ]
    print("| " + columns.joined(separator: " | ") + " |")
}
