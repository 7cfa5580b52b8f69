import Engine
import System
import Touch

/// What `pond status` says, or one service's part of that.
package struct Status {
    package var fields: [(name: String, value: JSON)]
    package var rows: [(title: String, text: String)]
    /// What `pond doctor` should tell but the screen should not, such as a dead network.
    package var troubles: [String] = []

    package init(fields: KeyValuePairs<String, JSON> = [:], rows: KeyValuePairs<String, String> = [:]) {
        self.fields = fields.map { ($0.key, $0.value) }
        self.rows = rows.map { ($0.key, $0.value) }
    }

    /// The troubles, after what is wrong with the settings, the scene and the signs.
    func faults(in snapshot: Snapshot) -> [String] {
        snapshot.settingsProblems + snapshot.sceneProblems + snapshot.signProblems + troubles
    }

    package var json: JSON { .fields(fields) }
    package var lines: [String] { rows.map { $0.padded(to: 15) + $1 } }
}

/// Gathers what the services have to tell.
package final class StatusBoard {
    var services: [any Service] = [] {
        didSet { known = Array(repeating: [], count: services.count + 4) }
    }
    /// Kept apart, so that each turn can compare them without allocating.
    private var known: [[String]] = []
    private var log: FaultLog = FaultLog()

    /// All that is wrong, if that differs from last time. What is new is logged.
    func changedProblems(of snapshot: Snapshot) -> [String]? {
        let isSame =
            known[0] == snapshot.settingsProblems && known[1] == snapshot.warnings && known[2] == snapshot.sceneProblems
            && known[3] == snapshot.signProblems
        guard !isSame || zip(known.dropFirst(4), services).contains(where: { $0 != $1.problems }) else { return nil }
        known =
            [snapshot.settingsProblems, snapshot.warnings, snapshot.sceneProblems, snapshot.signProblems]
            + services.map(\.problems)
        for problem in known.joined() { log.say(problem) }
        return Array(known.joined())
    }

    func forgetLogged() { log.forget() }

    package func status(of snapshot: Snapshot, at now: Instant) -> Status {
        var whole = Status(scene: snapshot)
        let stuck = (snapshot.scene?.stuckPositions ?? []).map {
            "something has rested on the panel for over a minute, \(Int($0.x * 100 + 0.5))% across and "
                + "\(Int($0.y * 100 + 0.5))% down, and is ignored. Wipe the screen and its frame."
        }
        let live = services.flatMap(\.problems) + stuck
        let problems = snapshot.settingsProblems + snapshot.sceneProblems + snapshot.signProblems + live
        whole.troubles = live
        for part in services.map({ $0.status(of: snapshot, at: now) }) + [Status(room: snapshot, at: now)] {
            whole.fields += part.fields
            whole.rows += part.rows
            whole.troubles += part.troubles
        }
        whole.fields.append(("has_problem", .bool(!whole.faults(in: snapshot).isEmpty)))
        whole.fields.append(("problems", .array(problems.map(JSON.string))))
        whole.fields.append(("warnings", .array(snapshot.warnings.map(JSON.string))))
        whole.rows += problems.map { ("problem", $0) } + snapshot.warnings.map { ("warning", $0) }
        return whole
    }
}
