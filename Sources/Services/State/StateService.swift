import Config
import Engine
import Glibc
import Scenes
import System
import Touch

/// Saves the state off the frame thread, since an SD card can take seconds to sync.
final class StateService: Service {
    private let commands: CommandQueue
    private let work: any BackgroundWork
    private var folder: String?
    private var state: SavedState = SavedState()
    /// A saved key that the files have overtaken must not come back if the files change back.
    private var isOutdated: Bool = false
    private var lastChange: Int = 0
    /// What is on the disk, with the warning that went with it. Writing it again would only wear the card.
    private var written: (state: SavedState, warning: String?)?
    private var log: FaultLog = FaultLog()

    init(_ context: ServiceContext) throws {
        commands = context.commands
        work = try context.hardware.makeBackgroundWork()
    }

    func apply(_ change: SettingsChange) {
        folder = change.configuration.sources.stateFolder
        state = change.configuration.state
        if change.previous == nil && folder != nil && change.configuration.isStateOutdated { isOutdated = true }
    }

    func attend(to snapshot: Snapshot, at now: Instant) {
        let isAskedFor = snapshot.lastChange > lastChange
        guard isAskedFor || isOutdated else { return }
        lastChange = snapshot.lastChange
        isOutdated = false
        let known = written.take().flatMap { $0.state == state ? $0 : nil }
        work.run { [state, folder, lastChange] in
            var report = SaveReport(upTo: lastChange)
            report.isWritten = known != nil
            report.warning = known?.warning
            if known == nil { Self.save(state, in: folder, report: &report) }
            return report
        } then: { [unowned self, state] report in
            if report.isWritten && report.upTo == lastChange && state == self.state {
                written = (state, report.warning)
            }
            if let warning = report.warning, isAskedFor || !report.isWritten { log.say(warning) }
            commands.send(.noteSave(report))
        }
    }

    func stop() { work.finishAll() }

    private static func save(_ state: SavedState, in folder: String?, report: inout SaveReport) {
        guard let folder else {
            report.warning =
                "this lasts until Pond stops: with --config, nothing is saved unless --state names a folder."
            return
        }
        do {
            try state.save(in: folder)
            report.isWritten = true
            guard Files.isVolatile(folder) else { return }
            report.warning =
                "\(folder) is on an overlay or in memory, so this is lost at reboot. "
                + "To keep it, put it in /boot/firmware/pond.conf."
        } catch {
            let cure = error.code == ENOSPC ? "Free some space" : "Make the folder writable"
            report.warning =
                "cannot save in \(folder): \(error). The change applies until Pond stops. \(cure), and try again."
        }
    }
}
