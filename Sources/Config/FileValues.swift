/// What all the settings files say together, and how sure that is.
struct FileValues: Sendable {
    /// For each key, the last valid line.
    private(set) var assignments: [String: Assignment] = [:]
    private(set) var mistakes: [Mistake] = []
    /// The keys whose last valid line may have been meant to give way to a later one that is wrong.
    private var overruled: Set<String> = []

    init(_ files: [SettingsFile]) {
        for file in files {
            overruled.formUnion(assignments.keys.filter { key in file.mistakes.contains { $0.couldBe(for: key) } })
            for assignment in file.assignments {
                assignments[assignment.key] = assignment
                overruled.remove(assignment.key)
            }
            overruled.formUnion(file.keysWithALaterMistake)
            mistakes += file.mistakes
        }
    }

    /// The files' value for a key, or "" for none. Only a valid edit changes it from the `earlier` one.
    func text(of key: String, earlier: String) -> String {
        guard let valid = assignments[key]?.text else { return mistakes.isEmpty ? "" : earlier }
        return overruled.contains(key) && !earlier.isEmpty ? earlier : valid
    }

    /// Of the lines that a running wall had, those that a mistake may have taken the place of.
    func stillHolding(_ earlier: [String: Assignment]) -> [String: Assignment] {
        earlier.filter { key, _ in
            assignments[key] == nil ? mistakes.contains { $0.couldBe(for: key) } : overruled.contains(key)
        }
    }
}
