import Config
import Engine
import Glibc
import Raster
import Scenes
import Services
import System
import Touch

/// A service through which a test hears the pond, and gives it problems to tell.
package final class Probe: Service {
    /// Each becomes a problem that is for the wall.
    package var notices: [String] = [] { didSet { problems = notices.map { Problem("probe", $0, isForWall: true) } } }
    package private(set) var problems: [Problem] = []
    package var onOwnTouch: (Touch, Color) -> Void = { _, _ in }
    package var onEvent: (SceneEvent) -> Void = { _ in }

    package init(_ context: ServiceContext) {}

    package func attend(to snapshot: Snapshot, at now: Instant) {
        for (touch, color) in snapshot.ownTouches { onOwnTouch(touch, color) }
        guard let events = snapshot.events else { return }
        for event in events { onEvent(event) }
    }
}

/// The real daemon on fake hardware, with a screen and a panel plugged in. Time is virtual unless there is a `skew`.
package final class VirtualWall {
    package let hardware: FakeHardware
    package let daemon: Daemon
    package let screen: FakeScreen
    package let panel: FakeInput
    package let probe: Probe
    package private(set) var wakeUps: Int = 0
    package var onFrame: () -> Void = {}
    private let folder: ScratchFolder
    private var lastID: Int = 0

    package init(
        _ assignments: [String] = [], size: PixelSize = PixelSize(width: 160, height: 96), rate: Double = 60,
        start: Instant = .zero, skew: Interval? = nil, threads: Int = 1, sources: SettingsSources? = nil,
        broker: FakeBroker? = nil, welcomes: Bool = false, hasPanel: Bool = true, radio: FakeRadio? = nil
    ) throws {
        let clock = TestClock(start: start, skew: skew)
        folder = try ScratchFolder()
        screen = try FakeScreen(size: size, rate: rate, clock: clock)
        panel = try FakeInput(.slotted, clock: clock)
        hardware = try FakeHardware(clock: clock)
        hardware.screen = screen
        hardware.inputs = hasPanel ? [panel] : []
        hardware.broker = broker
        hardware.radio = radio
        var options = Daemon.Options(socket: folder.path + "/control")
        options.seed = 1
        if !welcomes { options.services.removeAll { $0 == WelcomeService.self } }
        options.services.append(Probe.self)
        if radio != nil { options.services.insert(FakeRadio.Ticker.self, at: 0) }
        daemon = try Daemon(
            configuration: sources.map(Configuration.init) ?? Configuration(assignments), options: options,
            hardware: hardware, context: RenderContext(kernel: allKernels[0], threads: threads))
        probe = daemon.services.compactMap { $0 as? Probe }[0]
    }

    package var socketPath: String { folder.path + "/control" }
    package var now: Instant { hardware.now }
    package var nextWake: Instant? { daemon.nextWake }
    package var configuration: Configuration { daemon.store.configuration }
    package var compositor: Compositor? { daemon.engine.compositor }
    package var player: ScenePlayer? { compositor?.player }

    package var snapshot: Snapshot {
        var snapshots: [Snapshot] = []
        daemon.attend()
        daemon.engine.withSnapshot { snapshots.append($0) }
        return snapshots[0]
    }

    /// The texts in the rows of `pond status` with that title.
    package func status(_ title: String) -> [String] {
        daemon.board.status(of: snapshot, at: now).rows.filter { $0.title == title }.map(\.text)
    }

    /// Turns and sleeps as the daemon's own loop does.
    package func run(for seconds: Double) {
        let end = now + .seconds(seconds)
        hardware.wait(until: now)
        while true {
            let flips = screen.flips
            daemon.turn()
            if screen.flips > flips { onFrame() }
            let wake = Instant.earliest(daemon.nextWake, hardware.screen?.flipDue)
            guard let wake, max(wake, now) < end else { break }
            hardware.wait(until: wake)
            wakeUps += 1
        }
        hardware.clock.spend(max(.zero, end - now))
    }

    /// Has it obeyed at once.
    package func send(_ command: Command) {
        if compositor == nil { daemon.attend() }
        daemon.commands.send(command)
        daemon.attend()
    }

    /// Returns the latest that came of it within one turn.
    @discardableResult package func perform(_ action: any Action, as role: Role = .root) -> Reply.News? {
        if compositor == nil { daemon.attend() }
        var latest: Reply.News?
        daemon.actions.ask(action, as: role) { latest = $0 }
        daemon.attend()
        return latest
    }

    /// Returns the contact's ID.
    @discardableResult package func press(x: Double = 0.5, y: Double = 0.5) -> Int {
        lastID += 1
        send(.began, id: lastID, x: x, y: y)
        return lastID
    }

    package func send(_ phase: Touch.Phase, id: Int, x: Double = 0.5, y: Double = 0.5) {
        let touch = Touch(time: now, phase: phase, id: id, position: Fraction(x: x, y: y))
        send(.touch(touch, device: panel.description.identity))
    }

    package func tap(x: Double = 0.5, y: Double = 0.5) { send(.ended, id: press(x: x, y: y), x: x, y: y) }

    package func pressSwitch(key: UInt16 = 57) {
        for value: Int32 in [1, 0] {
            send(.button(InputEvent(time: now, code: .key(key), value: value), device: "switch"))
        }
    }

    package func set(_ assignments: String...) throws {
        perform(Change.set(try assignments.map(Catalog.read(assignment:))))
    }

    /// The lines that come back from the control socket within that time.
    package func ask(_ words: String..., within seconds: Double = 0.1) throws -> [String] {
        try answer(on: call(words), within: seconds)
    }

    package func call(_ words: [String]) throws -> Descriptor {
        let socket = try UnixSocket.connect(to: socketPath)
        try socket.write(words.joined(separator: "\t") + "\n")
        // One wait accepts the caller, and the next reads its request.
        hardware.wait(until: now)
        _ = fcntl(socket.raw, F_SETFL, O_NONBLOCK)
        return socket
    }

    package func answer(on socket: Descriptor, within seconds: Double = 0.1) throws -> [String] {
        run(for: seconds)
        return String(decoding: try socket.read(upTo: 1 << 16), as: UTF8.self).split(separator: "\n").map(String.init)
    }
}

extension Configuration {
    /// From `section.key=value` texts on the command line. A wrong one throws.
    package init(_ assignments: [String]) throws {
        var sources: SettingsSources = SettingsSources()
        sources.commandLine = try assignments.map(Catalog.read(assignment:)).map {
            Assignment(key: $0, text: $1, origin: "test")
        }
        self.init(sources)
    }
}

extension Configuration {
    /// What is saved, but for a mood's own.
    package var saved: [String: String] { state[.setting] }

    package func origin(of key: String) -> String? { layers(of: key).first?.origin }
}

extension [Problem] {
    package var texts: [String] { map(\.description) }
}

extension Reply.News {
    package var failure: Failure? { if case .failed(let failure) = self { failure } else { nil } }
    package var answer: Answer? { if case .done(let answer) = self { answer } else { nil } }
}
