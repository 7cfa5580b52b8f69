import Glibc
import System
import Touch

package enum BrokerEvent: Sendable {
    /// A broker that retains nothing tells later subscribers nothing.
    case connected(retains: Bool)
    /// With the cause and the cure. The client tries again by itself.
    case disconnected(String)
    case received(Message, at: Instant)
}

/// Stays connected to a broker. No call on it waits for the network.
package protocol BrokerClient: AnyObject {
    var events: Mailbox<BrokerEvent> { get }
    /// Dropped when there is no connection. While the broker is not reading, only each topic's latest retained one is kept.
    func publish(_ message: Message)
}

/// A client with a thread of its own.
package final class MQTTClient: BrokerClient {
    package static let eventLimit: Int = 512

    package let events: Mailbox<BrokerEvent>
    /// Nil is the order to stop.
    private let outbox: Mailbox<Message?>

    package init(_ broker: Broker, clock: @escaping @Sendable () -> Instant) throws(SystemError) {
        events = try Mailbox(capacity: Self.eventLimit)
        outbox = try Mailbox(capacity: 128)
        // It may be deep in a name look-up when it is told to stop, so nobody waits for it.
        try detachThread(nice: 5) { [events, outbox] in
            ConnectionThread(broker: broker, inbox: events, outbox: outbox, clock: clock).run()
        }
    }

    deinit { outbox.post(nil, essential: true) }

    package func publish(_ message: Message) { outbox.post(message) }
}

private final class ConnectionThread {
    private static let backOff: ClosedRange<Double> = 0.5...15
    private static let answerTime: Interval = .seconds(10)

    private var broker: Broker
    private let inbox: Mailbox<BrokerEvent>
    private let outbox: Mailbox<Message?>
    private let clock: () -> Instant
    private var isStopped: Bool = false

    init(
        broker: Broker, inbox: Mailbox<BrokerEvent>, outbox: Mailbox<Message?>,
        clock: @escaping () -> Instant
    ) {
        (self.broker, self.inbox, self.outbox, self.clock) = (broker, inbox, outbox, clock)
    }

    func run() {
        var pause: Double = Self.backOff.lowerBound
        while !isStopped {
            let start: Instant = clock()
            // The broker may have been set up anew.
            broker.retains = true
            do { try converse() } catch { inbox.post(.disconnected(error.description), essential: true) }
            if clock() - start > .seconds(30) { pause = Self.backOff.lowerBound }
            // The spread keeps a wall of screens from all calling at once.
            let retry: Instant = clock() + .seconds(pause * .random(in: 0.7...1))
            while !isStopped && clock() < retry {
                wait(on: -1, toWrite: false, for: retry - clock())
                takeMessages { _ in }
            }
            pause = min(2 * pause, Self.backOff.upperBound)
        }
    }

    private func converse() throws(Failure) {
        let session = try Session(broker) { [unowned self] in admit(topic: $0, payload: $1, isRetained: $2) }
        try session.connect()
        let deadline: Instant = clock() + Self.answerTime
        var isAnnounced: Bool = false
        var backlog: Backlog = Backlog()
        while !isStopped {
            // TLS may hold decrypted packets that the socket no longer shows, so this reads until none comes.
            let before: Int = session.packetCount
            do { try session.turn() } catch {
                guard session.wasRefusedRetaining && broker.retains else { throw error }
                broker.retains = false
                return try converse()
            }
            if session.isAccepted && !isAnnounced { inbox.post(.connected(retains: broker.retains), essential: true) }
            isAnnounced = session.isAccepted
            guard isAnnounced || clock() < deadline else {
                throw Failure("the broker does not answer. Check mqtt.port and mqtt.tls.")
            }
            takeMessages { if isAnnounced { backlog.add($0) } }
            // The library would queue without bound for a broker that has stalled.
            while !session.hasUnsentData, let message = backlog.next() { try session.publish(message) }
            backlog.dropPassing()
            guard session.packetCount == before && !isStopped else { continue }
            wait(
                on: session.socket, toWrite: isAnnounced && session.hasUnsentData,
                for: isAnnounced ? .seconds(3) : .milliseconds(20))
        }
    }

    private func admit(topic: String, payload: UnsafeRawBufferPointer, isRetained: Bool) {
        let now: Instant = clock()
        guard broker.admits(topic: topic, byteCount: payload.count, at: now) else { return }
        inbox.post(.received(Message(topic: topic, payload: Array(payload), isRetained: isRetained), at: now))
    }

    private func takeMessages(_ take: (Message) -> Void) {
        outbox.takeAll { if let message = $0 { take(message) } else { isStopped = true } }
    }

    private func wait(on socket: CInt, toWrite: Bool, for time: Interval) {
        let watched = pollfd(fd: socket, events: Int16(POLLIN | (toWrite ? POLLOUT : 0)), revents: 0)
        outbox.wait(milliseconds: CInt(max(0, time.milliseconds)) + 1, or: watched)
    }
}
