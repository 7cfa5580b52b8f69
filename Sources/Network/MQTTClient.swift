import Glibc
import System
import Touch

/// Stays connected to a broker, on a thread of its own. No call on this waits for the network.
package final class MQTTClient {
    package enum Event: Sendable {
        /// A broker that retains nothing tells later subscribers nothing.
        case connected(retains: Bool)
        /// With the cause and the cure. It tries again by itself.
        case disconnected(String)
        case received(Message, at: Instant)
    }

    fileprivate enum Order {
        case publish(Message)
        case stop
    }

    private let inbox: Mailbox<Event>
    private let outbox: Mailbox<Order>

    /// Nil when the process is out of descriptors or threads.
    package init?(_ broker: Broker, clock: @escaping @Sendable () -> Instant) {
        guard let inbox = Mailbox<Event>(capacity: 512), let outbox = Mailbox<Order>(capacity: 128) else { return nil }
        (self.inbox, self.outbox) = (inbox, outbox)
        let line: Unmanaged<ConnectionThread> = .passRetained(
            ConnectionThread(broker: broker, inbox: inbox, outbox: outbox, clock: clock))
        let run: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { address in
            address.map { Unmanaged<ConnectionThread>.fromOpaque($0).takeRetainedValue() }?.run()
            return nil
        }
        var thread: pthread_t = 0
        guard pthread_create(&thread, nil, run, line.toOpaque()) == 0 else {
            line.release()
            return nil
        }
        // It may be deep in a name look-up when it is told to stop, so nobody waits for it.
        pthread_detach(thread)
    }

    deinit { outbox.post(.stop, essential: true) }

    /// Readable while there are events to take.
    package var bell: CInt { inbox.bell }

    package func takeEvents() -> [Event] { inbox.takeAll() }

    /// Dropped when there is no connection. While the broker is not reading, only each topic's latest retained one is kept.
    package func publish(_ message: Message) { outbox.post(.publish(message)) }
}

/// The client's thread.
private final class ConnectionThread {
    private static let backOff: ClosedRange<Double> = 0.5...15
    private static let answerTime: Interval = .seconds(10)

    private var broker: Broker
    private let inbox: Mailbox<MQTTClient.Event>
    private let outbox: Mailbox<MQTTClient.Order>
    private let clock: () -> Instant
    private var isStopped: Bool = false

    init(
        broker: Broker, inbox: Mailbox<MQTTClient.Event>, outbox: Mailbox<MQTTClient.Order>,
        clock: @escaping () -> Instant
    ) {
        (self.broker, self.inbox, self.outbox, self.clock) = (broker, inbox, outbox, clock)
    }

    func run() {
        // On Linux this lowers only this thread, so that a flood gets no core that a frame wants.
        setpriority(.init(PRIO_PROCESS.rawValue), 0, 5)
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
                _ = takeMessages()
            }
            pause = min(2 * pause, Self.backOff.upperBound)
        }
    }

    private func converse() throws(Failure) {
        let session: Session = Session(broker) { [unowned self] in admit(topic: $0, payload: $1, isRetained: $2) }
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
            for message in takeMessages() where isAnnounced { backlog.add(message) }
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
        guard let index = broker.subscriptions.firstIndex(where: { $0.topic == topic }),
            broker.subscriptions[index].admits(byteCount: payload.count, at: now)
        else { return }
        inbox.post(.received(Message(topic: topic, payload: Array(payload), isRetained: isRetained), at: now))
    }

    private func takeMessages() -> [Message] {
        outbox.takeAll().compactMap { order in
            if case .publish(let message) = order { return message }
            isStopped = true
            return nil
        }
    }

    private func wait(on socket: CInt, toWrite: Bool, for time: Interval) {
        var watched: [pollfd] = [
            pollfd(fd: outbox.bell, events: Int16(POLLIN), revents: 0),
            pollfd(fd: socket, events: Int16(POLLIN | (toWrite ? POLLOUT : 0)), revents: 0),
        ]
        poll(&watched, 2, CInt(max(0, time.milliseconds)) + 1)
    }
}
