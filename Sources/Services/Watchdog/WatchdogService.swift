import Devices
import Engine
import Touch

/// Tells systemd that the pond is ready, what it waits for, and that its loop still turns.
final class WatchdogService: Service {
    private(set) var nextWake: Instant?
    private let interval: Interval? = Systemd.watchdogTimeout.map { $0 * 0.5 }
    private var announced: String?

    init(_ context: ServiceContext) { nextWake = interval.map { _ in .zero } }

    func attend(to snapshot: Snapshot, at now: Instant) {
        if announced == nil { Systemd.announceReady() }
        if announced != snapshot.screenStatus { Systemd.announce(status: snapshot.screenStatus) }
        announced = snapshot.screenStatus
        guard let due = nextWake, due <= now, let interval else { return }
        Systemd.feedWatchdog()
        nextWake = now + interval
    }

    func stop() { Systemd.announce(status: "stopping") }
}
