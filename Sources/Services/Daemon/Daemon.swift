import Config
import Engine
import Glibc
import Touch

/// `pond run`: one thread that takes commands to the engine, and its snapshots to the services.
package final class Daemon {
    package struct Options {
        package var socket: String
        package var replay: Playback?
        package var seed: UInt64 = .random(in: 0...UInt64(UInt32.max))
        package var services: [any Service.Type] = ServiceList.all

        package init(socket: String) { self.socket = socket }
    }

    /// A command's answer is often another command. Past this many rounds, a frame comes first.
    private static let roundLimit: Int = 4

    package let engine: Engine
    package let commands: CommandQueue = CommandQueue()
    package let services: [any Service]
    package let board: StatusBoard = StatusBoard()
    package private(set) var isRunning: Bool = true
    private let hardware: any Hardware
    private var isQuitting: Bool = false

    /// Make the `hardware` before the `context`, so that no drawing thread takes a signal.
    package init(configuration: Configuration, options: Options, hardware: any Hardware, context: RenderContext) throws
    {
        self.hardware = hardware
        engine = try Engine(
            configuration: configuration, context: context, makeWork: { try hardware.makeBackgroundWork() },
            commands: commands, seed: options.seed, start: hardware.now)
        let shared = ServiceContext(
            hardware: hardware, commands: commands, options: options, renderContext: context, output: engine.output,
            board: board)
        services = try options.services.map { try $0.init(shared) }
        board.services = services
        hardware.handle(signals: [SIGTERM, SIGINT, SIGQUIT, SIGHUP]) { [commands] in
            commands.send($0 == SIGHUP ? .reload : .quit)
        }
        tellServices(after: nil)
    }

    deinit { board.services = [] }

    /// Returns after SIGTERM or Ctrl+C, with the screen and the console given back.
    package func run() {
        while isRunning {
            turn()
            if isRunning { hardware.wait(until: nextWake) }
        }
        for service in services { service.stop() }
    }

    package var nextWake: Instant? {
        engine.hasNews ? .zero : services.reduce(engine.nextWake) { Instant.earliest($0, $1.nextWake) }
    }

    /// Does all that is due.
    package func turn() {
        attend()
        if isRunning { engine.drawIfDue { hardware.now } }
    }

    /// Does all that is due but drawing.
    package func attend() {
        for _ in 0..<Self.roundLimit {
            let now = hardware.now
            commands.takeAll { obey($0, ticket: $1, at: now) }
            engine.attend(at: now) { hardware.localTime }
            engine.withSnapshot { snapshot in
                for service in services { service.attend(to: snapshot, at: now) }
                if let problems = board.changedProblems(of: snapshot) { commands.send(.noteProblems(problems)) }
                // Whoever made a change hears first whether it was saved.
                if isQuitting && snapshot.lastSave.upTo >= snapshot.lastChange { isRunning = false }
            }
            if !engine.hasNews { return }
        }
    }

    private func obey(_ command: Command, ticket: Int, at now: Instant) {
        switch command {
        case .quit:
            isQuitting = true
        case .reload:
            board.forgetLogged()
            engine.apply(engine.configuration.reloaded(), isReload: true, at: now)
            tellServices(after: nil)
        case .change:
            // The save would replace a file that may have been mended since.
            if engine.configuration.isStateUnread { obey(.reload, ticket: ticket, at: now) }
            let previous = engine.configuration
            engine.obey(command, ticket: ticket, at: now)
            tellServices(after: previous)
        default:
            engine.obey(command, ticket: ticket, at: now)
        }
    }

    private func tellServices(after previous: Configuration?) {
        let change = SettingsChange(configuration: engine.configuration, previous: previous)
        for service in services { service.apply(change) }
    }
}
