import Config
import Engine
import Scenes
import System
import Touch

/// Asks for a calibration, and puts its progress into words for whoever wanted it.
struct CalibrationRequest {
    private var announcedTargets: Int = 0

    init(commands: CommandQueue) { commands.send(.startCalibration) }

    /// At the end, gives the result to print or what went wrong.
    mutating func follow(_ snapshot: Snapshot, say: (String) -> Void) -> Result<String, Failure>? {
        func finish(_ name: String, _ line: String, error: Double) -> Result<String, Failure> {
            let save = snapshot.lastSave
            say("calibrated \(name.quoted); the worst touch was \((error * 100).rounded(places: 1))% of the screen off")
            guard save.isWritten else { return .failure(Failure("\(save.warning ?? "") The result was: \(line)")) }
            save.warning.map(say)
            return .success(line)
        }
        switch snapshot.calibration {
        case .asking(let index) where index >= announcedTargets:
            guard let targets = snapshot.calibrationTargets else { return nil }
            announcedTargets = index + 1
            say(
                "touch target \(index + 1) of \(targets.count), at \(targets[index].x.spelled) \(targets[index].y.spelled)"
            )
            return nil
        case .refused(let reason):
            return .failure(Failure(reason))
        case .fitted(let device, let matrix, let error, let ticket) where ticket <= snapshot.lastSave.upTo:
            return finish(device.name, "touch.matrix = " + ValueFormat.matrix.spell(matrix), error: error)
        case .fittedTracker(let name, let map, let error, let ticket) where ticket <= snapshot.lastSave.upTo:
            return finish(name, "perspective = " + ValueFormat.perspective.spell(map), error: error)
        default:
            return nil
        }
    }
}

/// For when no daemon runs: has one take the screen, calibrate, and quit.
package final class CalibrationService: Service {
    package private(set) var result: Result<String, Failure>?
    private let commands: CommandQueue
    private var request: CalibrationRequest

    package init(_ context: ServiceContext) {
        commands = context.commands
        request = CalibrationRequest(commands: commands)
    }

    package func attend(to snapshot: Snapshot, at now: Instant) {
        guard result == nil else { return }
        result = request.follow(snapshot, say: Log.say)
        if result != nil { commands.send(.quit) }
    }
}
