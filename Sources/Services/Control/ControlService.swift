import Config
import Engine
import Glibc
import Scenes
import System
import Touch

/// Answers the commands that talk to the daemon.
final class ControlService: Service {
    private let context: ServiceContext
    private let started: Instant
    private var server: ControlServer?
    private var configuration: Configuration = Configuration(SettingsSources())
    /// Callers whose change has yet to be saved.
    private var waiting: [(caller: Caller, ticket: Int, namesPicture: Bool)] = []
    private var calibration: (caller: Caller, request: CalibrationRequest)?
    private var pairings: [(caller: Caller, request: PairRequest)] = []
    private var lesson: (caller: Caller, request: SwitchRequest)?

    init(_ context: ServiceContext) {
        self.context = context
        started = context.hardware.now
        do { server = try ControlServer(path: context.options.socket, hardware: context.hardware) } catch {
            let cure =
                error.code == EADDRINUSE
                ? "Another pond is running there. Stop it, or give this one its own --socket."
                : "'pond set' and 'pond status' need a --socket that this user can make."
            Log.say("cannot listen at \(context.options.socket): \(error). \(cure)")
        }
    }

    var nextWake: Instant? { server?.nextWake }

    func apply(_ change: SettingsChange) { configuration = change.configuration }

    func attend(to snapshot: Snapshot, at now: Instant) {
        answerSavedChanges(snapshot)
        followCalibration(snapshot)
        followLesson(snapshot)
        pairings.removeAll { $0.request.finish(for: $0.caller, snapshot: snapshot) || !$0.caller.isConnected }
        server?.attend(at: now) { words, caller in
            do { try answer(words, from: caller, snapshot: snapshot, at: now) } catch {
                caller.finish(error as? Failure ?? Failure("\(error)"))
            }
        }
    }

    func status(of snapshot: Snapshot, at now: Instant) -> Status {
        Status(figures: snapshot, context: context.renderContext, uptime: now - started, at: now)
    }

    func stop() { server = nil }

    private func answer(_ words: [String], from caller: Caller, snapshot: Snapshot, at now: Instant) throws {
        func send(_ change: Command.Change, namesPicture: Bool = false) {
            waiting.append((caller, context.commands.send(.change(change)), namesPicture))
        }
        switch words.first ?? "" {
        case "status", "troubles":
            let status = context.board.status(of: snapshot, at: now)
            let report = words.contains("json") ? [status.json.description] : status.lines
            (words[0] == "troubles" ? status.troubles : report).forEach(caller.print)
            caller.finish()
        case "set":
            let values = try words.dropFirst().map(Catalog.read(assignment:))
            let pictureKeys =
                SceneList.all.compactMap { $0.picture?.key } + [OverlaySettings.logo.key, OverlaySettings.text.key]
            send(.set(values), namesPicture: values.contains { pictureKeys.contains($0.key) })
        case "profile":
            switch try ProfileRequest(words.dropFirst(), configuration: configuration) {
            case .print(let lines):
                lines.forEach(caller.print)
                caller.finish()
            case .change(let change, let remark):
                remark.map(caller.say)
                send(.profile(change), namesPicture: words[1] == "use")
            }
        case "switch":
            guard lesson == nil && snapshot.switchLesson?.deadline == nil else {
                throw Failure("the wall is asking for a switch already. Press that one first.")
            }
            lesson = (caller, try SwitchRequest(words.dropFirst(), commands: context.commands))
            caller.say("press the switch now")
        case "pair": pairings.append((caller, PairRequest(words.dropFirst(), commands: context.commands)))
        case "reset": send(.reset)
        case "forget-calibrations": send(.forgetCalibrations)
        case "calibrate":
            guard calibration == nil && snapshot.calibration?.isAsking != true else {
                throw Failure("a calibration is under way already. Finish that one first.")
            }
            calibration = (caller, CalibrationRequest(commands: context.commands))
        case let request:
            throw Failure(
                badInput: "the pond does not know the request \(request.quoted). Restart it after an upgrade.")
        }
    }

    private func answerSavedChanges(_ snapshot: Snapshot) {
        guard !waiting.isEmpty else { return }
        let save = snapshot.lastSave
        // Only the daemon knows whether its own user can read a picture, so the answer waits until one has been tried.
        for (caller, ticket, namesPicture) in waiting where ticket <= save.upTo {
            if namesPicture && snapshot.isBuildingScene { continue }
            if namesPicture { (snapshot.sceneProblems + snapshot.signProblems).forEach(caller.say) }
            save.warning.map(caller.say)
            // The change is in force either way, but a script should learn that a save failed.
            caller.finish(status: save.isWritten || configuration.sources.stateFolder == nil ? 0 : 1)
        }
        waiting.removeAll { !$0.caller.isConnected }
    }

    private func followLesson(_ snapshot: Snapshot) {
        guard let (caller, request) = lesson else { return }
        if let result = request.follow(snapshot, say: caller.say) { caller.finish(with: result) }
        guard !caller.isConnected else { return }
        lesson = nil
        context.commands.send(.stopLearningSwitch)
    }

    private func followCalibration(_ snapshot: Snapshot) {
        guard let caller = calibration?.caller else { return }
        if let result = calibration?.request.follow(snapshot, say: caller.say) { caller.finish(with: result) }
        guard !caller.isConnected else { return }
        calibration = nil
        context.commands.send(.stopCalibration)
    }
}
