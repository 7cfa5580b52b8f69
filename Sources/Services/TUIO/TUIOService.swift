import Config
import Engine
import Raster
import Touch

/// Turns what trackers see into commands.
final class TUIOService: Service {
    private let trackers: Trackers
    private var configuration: Configuration?
    private var rotation: Rotation = .upright

    init(_ context: ServiceContext) {
        trackers = Trackers(hardware: context.hardware)
        trackers.receive = { [commands = context.commands] in commands.send(.touch($0, device: $1)) }
    }

    var problems: [String] { trackers.problems }
    var nextWake: Instant? { trackers.nextWake }

    func apply(_ change: SettingsChange) {
        configuration = change.configuration
        trackers.configure(change.configuration, rotation: rotation)
    }

    func attend(to snapshot: Snapshot, at now: Instant) {
        if snapshot.rotation != rotation, let configuration {
            trackers.configure(configuration, rotation: snapshot.rotation)
        }
        rotation = snapshot.rotation
        trackers.isCalibrating = snapshot.calibration?.isAsking == true
        trackers.attend()
    }

    func status(of snapshot: Snapshot, at now: Instant) -> Status {
        let entries = trackers.all.map { JSON.object(["name": .string($0), "calibrated": .bool($1)]) }
        var status = Status(fields: ["tuio": .string(trackers.summary), "trackers": .array(entries)])
        if snapshot.settings[TUIOSettings.enabled] { status.rows = trackers.lines.map { ("tracker", $0) } }
        return status
    }
}
