import Config
import Engine
import Scenes
import Touch

/// One feature of the daemon. It sends commands and reads snapshots, and knows neither the engine nor other services.
/// Every call is on the frame thread, so none may wait.
package protocol Service: AnyObject {
    init(_ context: ServiceContext) throws

    /// At the start, and at every change of settings.
    func apply(_ change: SettingsChange)
    /// Whenever the daemon wakes, and before each frame, so it allocates nothing unless something has happened.
    func attend(to snapshot: Snapshot, at now: Instant)
    /// When it has to be attended to even if nothing happens; nil for never.
    var nextWake: Instant? { get }
    /// What is wrong now, each with its cure: for the log, the screen, `status` and `doctor`. Read at every wake.
    var problems: [String] { get }
    /// Its part of `pond status`.
    func status(of snapshot: Snapshot, at now: Instant) -> Status
    /// The daemon is ending.
    func stop()
}

extension Service {
    package func apply(_ change: SettingsChange) {}
    package var nextWake: Instant? { nil }
    package var problems: [String] { [] }
    package func status(of snapshot: Snapshot, at now: Instant) -> Status { Status() }
    package func stop() {}
}

/// Every service, in the order in which they are attended to, stopped, and listed in `pond status`.
package enum ServiceList {
    package static var all: [any Service.Type] {
        [
            DisplayService.self,
            BacklightService.self,
            InputService.self,
            TUIOService.self,
            ReplayService.self,
            TiltService.self,
            SoundService.self,
            StateService.self,
            ControlService.self,
            MQTTService.self,
            WebService.self,
            ClockService.self,
            HealthService.self,
            WatchdogService.self,
        ]
    }
}

/// What a service may use.
package struct ServiceContext {
    package let hardware: any Hardware
    package let commands: CommandQueue
    let options: Daemon.Options
    let renderContext: RenderContext
    /// For the service that finds the screen.
    let output: Output
    /// For those that report on all the others.
    let board: StatusBoard
}

/// New settings, and those that they replace.
package struct SettingsChange {
    package let configuration: Configuration
    /// Nil at the start and at a reload, when the files that settings name may have changed too.
    let previous: Configuration?

    package var settings: Settings { configuration.settings }

    package func affects(_ group: [any AnySetting]) -> Bool {
        guard let previous else { return true }
        return group.contains { previous.settings.text(of: $0) != settings.text(of: $0) }
    }
}
