import Config
import Glibc
import Network
import Raster
import Scenes
import System
import Touch

/// Joins the wall to a broker: Home Assistant's commands and states, and the touches of a shared pond.
package final class MQTTService {
    private struct Connection {
        let broker: Broker
        let client: MQTTClient
        let watch: EventLoop.Watch
        /// Nil while it is down.
        var since: Instant?

        var isUp: Bool { since != nil }
    }

    /// The sensor stays on between taps, so that a drumming child is one event and not hundreds.
    private static let touchedFor: Interval = .seconds(2)
    /// Points beyond this screen within which another's finger still draws on it.
    private static let visitorMargin: Double = 80

    /// Gets a `section.key=value` that Home Assistant asked for.
    package var onChoice: (String) -> Void = { _ in }
    package private(set) var status: String = "off"
    /// Mistakes in the settings. A dead network is none: it shows in `status`, never on the wall.
    package var problems: [String] { mistakes + twin + (sizes?.problems ?? []) }

    /// Why the broker cannot be reached, for `pond doctor`.
    private(set) var failure: String?

    private let wall: Engine
    private let loop: EventLoop
    private let clock: @Sendable () -> Instant
    private var connection: Connection?
    private var home: HomeAssistant?
    private var shareTopic: String?
    private var reporter: Reporter = Reporter(sender: .random(in: 0...UInt64.max))
    private var neighbors: Neighbors = Neighbors()
    private var state: HomeAssistant.State = HomeAssistant.State()
    private var publishedState: HomeAssistant.State?
    private var touchedUntil: Instant = .zero
    private var ripples: Int = 0
    private var mistakes: [String] = []
    private var twin: [String] = []
    private var sizes: SizeCheck?
    private var retains: Bool = true
    private var announced: Instant = .zero
    /// When to say the states again, for a Home Assistant that subscribes only after it has read the discovery.
    private var repeats: [Instant] = []
    private var log: FaultLog = FaultLog()

    package init(wall: Engine, loop: EventLoop, clock: @escaping @Sendable () -> Instant = { .now }) {
        (self.wall, self.loop, self.clock) = (wall, loop, clock)
        wall.onOwnTouch = { [unowned self] touch, color in
            guard connection != nil else { return }
            if touch.id >= 0 { touchedUntil = touch.time + Self.touchedFor }
            if shareTopic != nil { reporter.add(touch, color: color.rgb) }
        }
        wall.onFingersLost = { [unowned self] in reporter.forgetFingers() }
    }

    /// This wall's part of its topics.
    var id: String? { home?.id }
    package var neighborCount: Int { neighbors.count(at: clock()) }

    package var nextWake: Instant? {
        let reports: Instant? = shareTopic != nil && connection != nil ? reporter.nextReport : nil
        let sensor: Instant? = connection != nil && state.isTouched ? touchedUntil : nil
        return Instant.earliest(neighbors.nextWake, .earliest(reports, .earliest(sensor, repeats.first)))
    }

    /// Connects, reconnects or hangs up, as the wall's settings say.
    package func configure() {
        let settings: Settings = wall.settings
        let doubt = wall.configuration.doubt(about: MQTTSettings.feature)
        let shareDoubt = wall.configuration.doubt(about: ShareSettings.feature)
        mistakes = ShareSettings.remarks(on: settings)
        if settings[MQTTSettings.host] != nil,
            let reason = doubt ?? settings[ShareSettings.name].flatMap({ _ in shareDoubt })
        {
            mistakes.append(reason)
        }
        (twin, sizes, repeats) = ([], nil, [])
        noteSettings()
        guard doubt == nil, var broker = Broker(settings: settings, problems: &mistakes) else {
            (connection, home, shareTopic, status, failure) = (nil, nil, nil, doubt.map { "off: " + $0 } ?? "off", nil)
            return reporter.forgetFingers()
        }
        let home: HomeAssistant = HomeAssistant(settings: settings, automaticID: Machine.anonymousID)
        shareTopic = nil
        (self.home, broker.will, broker.subscriptions) = (home, home.will, home.subscriptions)
        if shareDoubt == nil, let name = settings[ShareSettings.name], let size = settings[ShareSettings.size] {
            let topic = "pond/shared/\(name)/touches"
            let check = SizeCheck(pond: name, id: home.id, size: size)
            (shareTopic, sizes) = (topic, check)
            broker.subscriptions += [
                Subscription(topic: topic, perSecond: 4000, sizeLimit: TouchReport.sizeLimit),
                Subscription(topic: check.topic, perSecond: 200, sizeLimit: 64),
            ]
        }
        guard broker != connection?.broker else { return announce() }
        failure = nil
        reporter.forgetFingers()
        connection = MQTTClient(broker, clock: clock).map { client in
            let bell: Descriptor = Descriptor(owning: fcntl(client.bell, F_DUPFD_CLOEXEC, 0))
            return Connection(
                broker: broker, client: client, watch: loop.watch(bell) { [unowned self] in takeEvents() })
        }
        status = connection == nil ? "cannot start: the process is out of threads or files" : "connecting to \(address)"
    }

    package func noteSettings() {
        let settings: Settings = wall.settings
        state.percent = max(1, Int(settings[DisplaySettings.brightness] * 100 + 0.5))
        (state.scene, state.preset, state.isAmbient) = (
            settings[GeneralSettings.scene], settings[GeneralSettings.preset].rawValue, settings.isAmbientOn
        )
    }

    /// Call before a frame as well, so that the neighbours do not wait for this screen's drawing.
    package func sendTouches(at now: Instant) {
        guard let connection, let shareTopic, let report = reporter.takeReport(at: now) else { return }
        guard connection.isUp else { return }
        connection.client.publish(Message(topic: shareTopic, payload: report.bytes))
        sizes?.takeMessage(at: now).map(connection.client.publish)
    }

    package func attend(at now: Instant) {
        neighbors.attend(at: now, emit: pass)
        guard let connection else { return }
        if touchedUntil <= now && wall.show?.fingers.isTouchedHere == true { touchedUntil = now + Self.touchedFor }
        (state.isLit, state.isTouched) = (wall.routine.brightness(at: now) > 0, now < touchedUntil)
        if let due = repeats.first, due <= now {
            repeats.removeFirst()
            if connection.isUp { home.map { connection.client.publish($0.online) } }
            publishedState = nil
        }
        var shown: HomeAssistant.State = state
        shown.scene = wall.routine.scene ?? state.scene
        guard connection.isUp, shown != publishedState else { return }
        home?.messages(for: shown, since: publishedState).forEach(connection.client.publish)
        publishedState = shown
    }

    private var address: String { connection.map { "\($0.broker.host) port \($0.broker.port)" } ?? "" }

    private func pass(_ touch: Touch, color: UInt32) { wall.receive(shared: touch, color: Color(rgb: color)) }

    private func announce() {
        guard let connection, connection.isUp else { return }
        home?.announcement.forEach(connection.client.publish)
        publishedState = nil
        announced = clock()
        repeats = retains ? [] : [announced + .seconds(2), announced + .seconds(15)]
    }

    private func takeEvents() {
        if let stage = wall.show?.stage {
            let margin: Double = Self.visitorMargin * Double(stage.scale)
            let (across, down): (Double, Double) = (
                margin / Double(stage.size.width), margin / Double(stage.size.height)
            )
            neighbors.place(
                from: stage.position(of: Fraction(x: -across, y: -down)),
                to: stage.position(of: Fraction(x: 1 + across, y: 1 + down)))
        }
        for event in connection?.client.takeEvents() ?? [] {
            switch event {
            case .connected(let retains):
                self.retains = retains
                twin = []
                status = "connected to \(address)"
                log.say("MQTT: " + status + (failure == nil ? "" : ", after trying again"))
                connection?.since = clock()
                failure = nil
                announce()
            case .disconnected(let reason):
                // An outage after a long calm is news, and not the same fault repeating.
                if let since = connection?.since, clock() - since > .seconds(600) { log.forget() }
                connection?.since = nil
                status = "no connection to \(address): \(reason)"
                failure = "MQTT: " + status
                log.say("MQTT: " + status)
            case .received(let message, let time) where message.topic == shareTopic:
                if !message.isRetained, let report = TouchReport(bytes: message.payload) {
                    neighbors.receive(report, at: time, emit: pass)
                }
            case .received(let message, let time) where message.topic == sizes?.topic:
                sizes?.receive(message, at: time)
            case .received(let message, let time):
                if let command = home?.command(in: message) {
                    obey(command, at: time)
                } else if let complaint = home?.complaint(about: message) {
                    log.say("MQTT: " + complaint)
                }
            }
        }
    }

    private func obey(_ command: HomeAssistant.Command, at now: Instant) {
        switch command {
        case .wake: wall.wake(at: now)
        case .goDark: wall.goDark()
        case .set(let assignment): onChoice(assignment)
        case .announce: announce()
        case .markedOffline:
            twin = []
            announce()
        case .twinArrived:
            // It learns of this wall from the answer, which must not be answered for ever.
            if twin.isEmpty || now - announced > .seconds(20) { announce() }
            twin = [
                "another wall has the mqtt.id '\(id ?? "")' too, so both obey the same commands. Give each its own."
            ]
        case .dropRipple:
            // A doorbell that nobody could see would be no use.
            wall.wake(at: now)
            ripples += 1
            wall.drop(at: .center, color: ripples, time: now)
        }
    }
}
