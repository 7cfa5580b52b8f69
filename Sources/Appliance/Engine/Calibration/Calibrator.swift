import Config
import Scenes
import System
import Touch

/// Whoever asked for a calibration: a client of the control socket, or `pond calibrate` running the wall itself.
struct Calibrator {
    let isWaiting: () -> Bool
    let say: (String) -> Void
    /// Gets the result to print, or what went wrong.
    let finish: (Result<String, Failure>) -> Void
    var announcedTargets: Int = 0
}

extension Daemon {
    /// For when no daemon runs: takes the screen, calibrates, and returns what was stored.
    package func calibrateAlone() throws -> String {
        if let problem = Doctor.displayProblem(settings: wall.settings) { throw Failure(problem) }
        var result: Result<String, Failure> = .failure(Failure("stopped, and nothing was changed."))
        calibrator = Calibrator(
            isWaiting: { true }, say: Log.say,
            finish: { [unowned self] in (result, isRunning) = ($0, false)
            })
        run()
        return try result.get()
    }

    func attendToCalibration(at now: Instant) {
        guard let asker = calibrator else { return }
        func end(_ failure: Failure? = nil) {
            (calibrator, wall.calibration) = (nil, nil)
            if let failure { asker.finish(.failure(failure)) }
        }
        guard asker.isWaiting() else { return end() }
        guard wall.presenter != nil else {
            return end(Failure("cannot calibrate while the pond is \(displays.status)"))
        }
        guard inputs.inUse.contains(where: { $0.kind != .mouse }) else {
            return end(Failure(inputs.problems.last ?? "the touchscreen has gone. Plug it in, and try again."))
        }
        let session: CalibrationSession = wall.calibration ?? CalibrationSession(rotation: wall.rotation, start: now)
        if wall.calibration == nil { wall.calibration = session }
        session.attend(at: now)
        switch session.outcome {
        case nil where session.samples.count >= asker.announcedTargets:
            let target: Fraction = CalibrationSession.targets[session.samples.count]
            calibrator?.announcedTargets = session.samples.count + 1
            asker.say(
                "touch target \(session.samples.count + 1) of \(CalibrationSession.targets.count), "
                    + "at \(target.x.spelled) \(target.y.spelled)")
        case nil:
            break
        case .refused(let reason):
            end(Failure(reason))
        case .fitted(let device, let exact, let error):
            end()
            store(
                TouchMatrix(numbers: exact.numbers.map { $0.rounded(places: 6) + 0 }) ?? exact, for: device,
                error: error, asker)
        }
    }

    private func store(_ matrix: TouchMatrix, for device: DeviceIdentity, error: Double, _ asker: Calibrator) {
        var configuration: Configuration = wall.configuration
        configuration.calibrate(device, with: matrix)
        apply(configuration)
        asker.say(
            "calibrated \(device.name.quoted); the worst touch was \((error * 100).rounded(places: 1))% of the screen off"
        )
        keeper.save(configuration.state) { warning, isWritten in
            let line: String = "touch.matrix = " + ValueFormat.matrix.spell(matrix)
            if isWritten { warning.map(asker.say) }
            asker.finish(isWritten ? .success(line) : .failure(Failure("\(warning ?? "") The result was: \(line)")))
        }
    }
}
