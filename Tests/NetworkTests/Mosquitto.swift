import CLinux
import Foundation
import Network
import Raster
import Support
import System
import Testing
import Touch

/// A real broker on loopback, for as long as this lives.
final class Mosquitto {
    static let program: String = "/usr/sbin/mosquitto"

    let folder: ScratchFolder
    let port: Int
    private var process: Process?

    init() throws {
        folder = try ScratchFolder()
        // Port 0 gets one that is free.
        let probe: Descriptor = Descriptor(
            owning: pond_ip_socket(AF_INET, true))
        var address: sockaddr_in = sockaddr_in()
        (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
        var length: socklen_t = socklen_t(MemoryLayout<sockaddr_in>.size)
        withUnsafeMutablePointer(to: &address) {
            let general: UnsafeMutablePointer<sockaddr> = UnsafeMutableRawPointer($0).assumingMemoryBound(
                to: sockaddr.self)
            _ = bind(probe.raw, general, length)
            getsockname(probe.raw, general, &length)
        }
        port = Int(address.sin_port.bigEndian)
    }

    deinit { signal(SIGKILL) }

    func start(_ options: String = "allow_anonymous true") throws {
        let file: String = try folder.write(
            "conf", "user \(NSUserName())\nlog_dest none\nlistener \(port) 127.0.0.1\n\(options)\n")
        process = try Process.run(URL(fileURLWithPath: Self.program), arguments: ["-c", file])
    }

    func signal(_ number: CInt) {
        if let process, process.isRunning { kill(process.processIdentifier, number) }
    }

    /// Runs a tool in the broker's folder.
    func shell(_ command: String) throws {
        let process: Process = try Process.run(
            URL(fileURLWithPath: "/bin/sh"), arguments: ["-c", "cd '\(folder.path)' && (\(command)) 2>/dev/null"])
        process.waitUntilExit()
        try #require(process.terminationStatus == 0)
    }
}

extension VirtualWall {
    var mqtt: String { status("mqtt").joined() }
    var problems: [String] { status("problem") }
}

/// Daemons that draw nothing, and one plain client, in real time.
final class Room {
    let broker: Mosquitto
    private(set) var heard: [Message] = []
    private var walls: [VirtualWall] = []
    private var observer: MQTTClient?

    init() throws {
        Glibc.signal(SIGPIPE, SIG_IGN)
        broker = try Mosquitto()
    }

    func addWall(_ settings: [String], skew: Interval = .zero) throws -> VirtualWall {
        let address = ["mqtt.host=127.0.0.1", "mqtt.port=\(broker.port)"]
        walls.append(try VirtualWall(address + settings, size: PixelSize(width: 400, height: 300), skew: skew))
        return walls[walls.count - 1]
    }

    func observe(_ topics: [String]) throws {
        var settings: Broker = Broker(host: "127.0.0.1", port: broker.port)
        settings.subscriptions = topics.map { Subscription(topic: $0, perSecond: 1000, sizeLimit: Message.sizeLimit) }
        observer = try MQTTClient(settings) { .now }
        isObserving = false
        try wait("the observer") { isObserving }
    }

    private var isObserving: Bool = false

    /// Returns once the broker holds it, so that a wall which starts later cannot take it for a fresh message.
    func retain(_ topic: String, _ text: String) throws {
        try observe([])
        publish(topic, text, retained: true)
        try withExtendedLifetime(observer) {
            try observe([topic])
            try wait("the retained message") { latest(topic) == text }
        }
    }

    func publish(_ topic: String, _ text: String, retained: Bool = false) {
        observer?.publish(Message(topic: topic, text: text, isRetained: retained))
    }

    func latest(_ topic: String) -> String? { heard.last { $0.topic == topic }?.text }

    func wait(_ what: String, until condition: () -> Bool) throws {
        let deadline: Instant = .now + .seconds(60)
        while !condition() && Instant.now < deadline {
            usleep(2000)
            for wall in walls {
                wall.hardware.wait(until: wall.now)
                wall.daemon.attend()
            }
            observer?.events.takeAll { event in
                if case .received(let message, _) = event { heard.append(message) }
                if case .connected = event { isObserving = true }
            }
        }
        try #require(Instant.now < deadline, "gave up waiting for \(what); \(walls.map(\.mqtt))")
    }
}
