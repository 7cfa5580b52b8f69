import Network
import System
import Touch

/// The daemon's own decoding, with no socket and no thread.
package final class FakeTrackerPort: TrackerLink {
    package let events: Mailbox<TrackerEvent>
    private let receiver: TUIOReceiver
    private let clock: TestClock

    init(_ port: TrackerPort, clock: TestClock) throws(SystemError) {
        events = try .forTrackers()
        receiver = try TUIOReceiver(port)
        self.clock = clock
    }

    package func deliver(_ datagram: [UInt8], from address: String = "10.0.0.7") {
        receiver.receive(datagram[...], from: address, at: clock.now) { events.post(tracked: $0) }
    }
}

/// Makes datagrams as trackers do. Arguments are whole numbers, fractions or text.
package enum OSC {
    package static func message(_ path: String, _ arguments: Any...) -> [UInt8] { message(path, all: arguments) }

    package static func message(_ path: String, all arguments: [Any]) -> [UInt8] {
        let parts = arguments.map { argument -> (tag: String, bytes: [UInt8]) in
            if let whole = argument as? Int { return ("i", word(UInt32(truncatingIfNeeded: whole))) }
            if let number = argument as? Double { return ("f", word(Float(number).bitPattern)) }
            return ("s", padded("\(argument)"))
        }
        return padded(path) + padded("," + parts.map(\.tag).joined()) + parts.flatMap(\.bytes)
    }

    /// Its time tag is far in the future, as a tracker's with a wrong clock would be.
    package static func bundle(_ messages: [[UInt8]]) -> [UInt8] {
        let head = padded("#bundle") + word(0xFFFF_0000) + word(0)
        return head + messages.flatMap { word(UInt32($0.count)) + $0 }
    }

    /// A frame of TUIO 1.1 in which all that are alive have moved.
    package static func cursors(_ places: [Int: Fraction], frame: Int = -1, source: String? = nil) -> [UInt8] {
        let path = "/tuio/2Dcur"
        var messages = source.map { [message(path, "source", $0)] } ?? []
        messages.append(message(path, all: ["alive"] as [Any] + places.keys.sorted()))
        messages += places.sorted { $0.key < $1.key }.map { message(path, "set", $0, $1.x, $1.y, 0.0, 0.0, 0.0) }
        return bundle(messages + [message(path, "fseq", frame)])
    }

    private static func word(_ value: UInt32) -> [UInt8] {
        [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) }
    }

    private static func padded(_ text: String) -> [UInt8] {
        Array(text.utf8) + repeatElement(0, count: 4 - text.utf8.count % 4)
    }
}
