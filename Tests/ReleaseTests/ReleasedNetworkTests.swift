import Foundation
import Testing

private let broker: String = "/usr/sbin/mosquitto"
private let hasMosquitto: Bool = [broker, "/usr/bin/mosquitto_sub", "/usr/bin/mosquitto_pub"].allSatisfy {
    FileManager.default.isExecutableFile(atPath: $0)
}

@Suite(.hidesDevices, .enabled(if: hasMosquitto, "needs the packages mosquitto and mosquitto-clients"))
final class ReleasedNetworkTests {
    private struct Message {
        let isRetained: Bool
        let payload: Data
    }

    private static let discovery: String = "homeassistant/device/pond_hall/config"
    private static let shared: String = "pond/shared/corridor/touches"

    private let place: Workplace
    private let client: [String]
    private let observer: Job
    private let daemon: Job

    init() throws {
        let place = try Workplace()
        let port = try Self.freePort()
        let client = "-h 127.0.0.1 -p \(port) -V 5".words
        let settings = "user \(NSUserName())\nlistener \(port) 127.0.0.1\nallow_anonymous true\n"
        try place.write("broker.conf", Data(settings.utf8))
        _ = try place.start([broker, "-c", "broker.conf"])
        try waitFor("the broker") {
            try place.start(["mosquitto_pub"] + client + "-q 1 -r -t ready -m yes".words).finish().status == 0
        }
        let observer = try place.start(
            ["mosquitto_sub"] + client + ["--retain-as-published", "-t", "#", "-F", "%t %r %x"])
        try waitFor("the observer") { try observer.outputSoFar().contains("ready") }
        self.place = place
        self.client = client
        self.observer = observer
        daemon = try place.startDaemon("--config network.conf --state state --socket control --set mqtt.port=\(port)")
        try expect("availability", toBe: "online")
    }

    @Test func discoveryKeepsItsEntitiesAndIsRepeatedForHomeAssistant() throws {
        let message = try #require(try messages(at: Self.discovery).last)
        #expect(message.isRetained)
        let discovery = try JSON(message.payload)
        #expect(discovery.losses(since: try JSON(fixture("discovery.json")), comparingValues: true) == [])
        #expect(discovery["device"]?["sw_version"] != nil && discovery["origin"]?["sw_version"] != nil)
        #expect(try place.status()["mqtt_id"] == .string("hall"))

        let earlier = try messages(at: Self.discovery).count
        try publish(Data("online".utf8), at: "homeassistant/status")
        try waitFor("discovery again") { try messages(at: Self.discovery).count > earlier }
    }

    @Test func everyCommandShowsInItsStateTopic() throws {
        let states = [
            "light": "ON", "brightness": "100", "scene": "ripples", "preset": "plain", "ambient": "OFF",
            "touching": "OFF",
        ]
        for (name, text) in states { try expect(name, toBe: text) }
        let commands = [
            ("brightness", "40"), ("scene", "pulse"), ("ambient", "ON"), ("preset", "gentle"), ("preset", "plain"),
            ("light", "OFF"), ("light", "ON"), ("light", "OFF"),
        ]
        for (name, text) in commands {
            try publish(Data(text.utf8), at: "pond/hall/\(name)/set")
            try expect(name, toBe: text)
        }
        try publish(Data("PRESS".utf8), at: "pond/hall/ripple/set")
        try expect("light", toBe: "ON")

        daemon.send(SIGKILL)
        try expect("availability", toBe: "offline")
    }

    @Test func aSharedPondSpeaksAndUnderstandsVersion1() throws {
        try waitFor("a report") { try !messages(at: Self.shared).isEmpty }
        let report = try #require(try messages(at: Self.shared).first)
        #expect(!report.isRetained)
        try #require(report.payload.count == 17)
        #expect(report.payload[0] == 1)
        // Both programs read the same monotonic clock, which shows the unit and the order of the bytes.
        let sent = report.payload.suffix(8).reduce(0.0) { $0 * 256 + Double($1) } / 1e9
        var now = timespec()
        clock_gettime(CLOCK_MONOTONIC, &now)
        #expect(abs(Double(now.tv_sec) - sent) < 300)

        #expect(try place.status()["neighbors"] == .number(0))
        let neighbor = Self.bytes(hex: try fixture("report.hex").text.words.joined())
        try waitFor("the neighbour to be counted") {
            try publish(neighbor, at: Self.shared)
            return try place.status()["neighbors"] == .number(1)
        }
    }

    private func publish(_ payload: Data, at topic: String) throws {
        try place.write("payload", payload)
        let outcome = try place.start(["mosquitto_pub"] + client + ["-t", topic, "-f", "payload"]).finish()
        try #require(outcome.status == 0, "\(outcome.errors)")
    }

    private func messages(at topic: String) throws -> [Message] {
        // What follows the last line end may be half written.
        let rows = try observer.outputSoFar().components(separatedBy: "\n").dropLast().map(\.words)
        return rows.filter { $0.count == 3 && $0[0] == topic }.map {
            Message(isRetained: $0[1] == "1", payload: Self.bytes(hex: $0[2]))
        }
    }

    private func expect(_ name: String, toBe text: String) throws {
        let topic = "pond/hall/\(name)"
        try waitFor("\(text) at \(topic)") { try messages(at: topic).last?.payload.text == text }
        #expect(try messages(at: topic).last?.isRetained == true, "\(topic)")
    }

    private static func bytes(hex: String) -> Data {
        let digits = hex.compactMap(\.hexDigitValue)
        return Data(stride(from: 1, to: digits.count, by: 2).map { UInt8(digits[$0 - 1] * 16 + digits[$0]) })
    }

    private static func freePort() throws -> UInt16 {
        let probe = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        defer { close(probe) }
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(probe, $0, length) == 0 && getsockname(probe, $0, &length) == 0
            }
        }
        try #require(isBound)
        return address.sin_port.bigEndian
    }
}
