import Config
import Engine
import System
import Touch

/// Has the wall keep the time of the zone that the settings name.
final class ClockService: Service {
    private let hardware: any Hardware

    init(_ context: ServiceContext) { hardware = context.hardware }

    func apply(_ change: SettingsChange) {
        if change.affects([WallSettings.timeZone]) { hardware.use(timeZone: change.settings[WallSettings.timeZone]) }
    }

    func attend(to snapshot: Snapshot, at now: Instant) {}
}
