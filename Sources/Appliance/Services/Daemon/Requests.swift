import Config
import Scenes
import System

// What the daemon does for the clients of its control socket.
extension Daemon {
    func answer(_ words: [String], from caller: Caller) {
        do throws(Failure) {
            switch words.first ?? "" {
            case "status":
                let status: Status = Status(of: self)
                (words.contains("json") ? [status.json.description] : status.lines).forEach(caller.print)
                caller.finish()
            case "troubles":
                // What `pond doctor` cannot find out for itself.
                (stuckContacts + link.problems + (link.failure.map { [$0] } ?? [])).forEach(caller.print)
                caller.finish()
            case "set":
                try set(Array(words.dropFirst()), for: caller)
            case "reset":
                change({ $0.reset() }, done: reply(to: caller))
            case "forget-calibrations":
                change({ $0.forgetCalibrations() }, done: reply(to: caller))
            case "calibrate":
                guard calibrator == nil else {
                    throw Failure("a calibration is under way already. Finish that one first.")
                }
                calibrator = Calibrator(
                    isWaiting: { caller.isConnected }, say: caller.say, finish: caller.finish(with:))
            default:
                throw Failure(
                    badInput:
                        "the pond does not know the request \((words.first ?? "").quoted). Restart it after an upgrade."
                )
            }
        } catch {
            caller.finish(error)
        }
    }

    private func reply(to caller: Caller) -> (String?, Bool) -> Void {
        { [unowned self] warning, isWritten in
            warning.map(caller.say)
            // The change is in force either way, but a script should learn that a save failed.
            caller.finish(status: isWritten || wall.configuration.sources.stateFolder == nil ? 0 : 1)
        }
    }

    /// Only the daemon knows whether its own user can read a picture, so the answer waits until one has been tried.
    private func set(_ assignments: [String], for caller: Caller) throws(Failure) {
        let keys: [String] = assignments.compactMap { try? Catalog.read(assignment: $0).key }
        let reply: (String?, Bool) -> Void = reply(to: caller)
        guard RenderContext.pictureSettings.contains(where: { keys.contains($0.key) }) else {
            return try set(assignments, done: reply)
        }
        try set(assignments) { [unowned self] warning, isWritten in
            wall.scenes.whenBuilt { problems in
                problems.forEach(caller.say)
                reply(warning, isWritten)
            }
        }
    }

    /// All of the assignments, or none if one is wrong.
    func set(_ assignments: [String], done: @escaping (String?, Bool) -> Void) throws(Failure) {
        var values: [(key: String, text: String)] = []
        for assignment in assignments { values.append(try Catalog.read(assignment: assignment)) }
        // Asking for the scene that is set already still ends the playlist's turn.
        if values.contains(where: { $0.key == GeneralSettings.scene.key }) { wall.routine.restartPlaylist(at: .now) }
        change({ $0.set(values) }, done: done)
    }

    /// A change from the menu or from Home Assistant, where nobody waits for an answer.
    func choose(_ assignment: String) {
        try? set([assignment]) { [unowned self] warning, _ in warning.map { log.say($0) } }
    }

    private func change(_ edit: (inout Configuration) -> Void, done: @escaping (String?, Bool) -> Void) {
        var configuration: Configuration = wall.configuration
        edit(&configuration)
        apply(configuration)
        keeper.save(configuration.state, done: done)
    }

    var stuckContacts: [String] {
        (wall.show?.fingers.stuckPositions ?? []).map {
            "something has rested on the panel for over a minute, \(Int($0.x * 100 + 0.5))% across and \(Int($0.y * 100 + 0.5))% down, "
                + "and is ignored. Wipe the screen and its frame."
        }
    }
}
