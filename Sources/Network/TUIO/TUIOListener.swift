import Glibc
import System
import Touch

/// Hears trackers. No call on it waits for the network.
package protocol TrackerLink: AnyObject {
    var events: Mailbox<TrackerEvent> { get }
}

extension Mailbox<TrackerEvent> {
    package static func forTrackers() throws(SystemError) -> Mailbox { try Mailbox(capacity: 1024) }

    /// A move that finds no room is made good by the next.
    package func post(tracked event: TrackerEvent) {
        if case .touch(let touch, _) = event { post(event, essential: touch.phase != .moved) } else { post(event) }
    }
}

/// A UDP port with a thread of its own.
package final class TUIOListener: TrackerLink {
    package let events: Mailbox<TrackerEvent>
    private let stop: Mailbox<Bool>

    package init(_ port: TrackerPort, clock: @escaping @Sendable () -> Instant) throws(SystemError) {
        let socket = try IPSocket.receive(on: port.address, port: port.port)
        events = try .forTrackers()
        stop = try Mailbox(capacity: 1)
        try detachThread(nice: 0) { [socket, events, stop] in
            do { try Self.listen(on: socket, as: port, clock: clock, events: events, stop: stop) } catch {
                events.post(.complaint("cannot decode: \(error). Restart the pond."))
            }
        }
    }

    deinit { stop.post(true) }

    private static func listen(
        on socket: Descriptor, as port: TrackerPort, clock: () -> Instant, events: Mailbox<TrackerEvent>,
        stop: Mailbox<Bool>
    ) throws {
        let receiver = try TUIOReceiver(port)
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        var isStopped = false
        while !isStopped {
            var count = 0
            while count < 32, let (length, address) = IPSocket.takeDatagram(from: socket, into: &buffer) {
                receiver.receive(buffer[..<length], from: address, at: clock()) { events.post(tracked: $0) }
                count += 1
            }
            receiver.attend(at: clock()) { events.post(tracked: $0) }
            // Under a flood it rests, and the kernel drops what is too much.
            let watched = pollfd(fd: count < 32 ? socket.raw : -1, events: Int16(POLLIN), revents: 0)
            let sleep = receiver.nextWake.map { CInt(max(0, ($0 - clock()).milliseconds)) + 1 } ?? -1
            stop.wait(milliseconds: count < 32 ? sleep : 2, or: watched)
            stop.takeAll { isStopped = $0 }
        }
    }
}
