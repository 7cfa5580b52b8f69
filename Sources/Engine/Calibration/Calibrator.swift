import Scenes
import System
import Touch

/// Starts a calibration when there is a screen and a panel for it, and has its result stored.
struct Calibrator {
    var panelAbsence: String?
    var hasTrackers: Bool = false
    private(set) var progress: CalibrationProgress?
    /// While there is one, it has the screen and the touches.
    private(set) var session: CalibrationSession?

    mutating func start() { set(.asking(target: 0)) }
    mutating func stop() { set(nil) }

    private mutating func set(_ progress: CalibrationProgress?) {
        self.progress = progress
        session = nil
    }

    mutating func attend(at now: Instant, output: Output, shore: Shore?, commands: CommandQueue) {
        // Before the first look for a screen, nothing is known.
        guard progress?.isAsking == true, output.screenChanges > 0 else { return }
        if let obstacle = output.size == nil
            ? "cannot calibrate while the pond is \(output.status)" : hasTrackers ? nil : panelAbsence
        {
            return set(.refused(obstacle))
        }
        let session =
            session
            ?? CalibrationSession(rotation: output.rotation, start: now, shore: shore, wantsStanding: hasTrackers)
        self.session = session
        session.attend(at: now)
        switch session.outcome {
        case nil: progress = .asking(target: session.samples.count)
        case .refused(let reason): set(.refused(reason))
        case .fittedTracker(let name, let map, let error):
            let ticket = commands.send(.change(.calibrateTracker(name: name, map)))
            set(.fittedTracker(name: name, map, worstError: error, ticket: ticket))
        case .fitted(let device, let exact, let error):
            let matrix = TouchMatrix(numbers: exact.numbers.map { $0.rounded(places: 6) + 0 }) ?? exact
            set(.fitted(device, matrix, worstError: error, ticket: commands.send(.change(.calibrate(device, matrix)))))
        }
    }
}
