import Config
import System

/// The words of `pond profile`, as they come over the socket.
enum ProfileRequest {
    case print([String])
    /// With what the caller should know of it.
    case change(ProfileChange, remark: String?)

    init(_ words: ArraySlice<String>, configuration: Configuration) throws {
        let profiles = configuration.state.profiles
        let name = words.dropFirst().first ?? ""
        let change: ProfileChange
        switch words.first ?? "" {
        case "list":
            let json = JSON.object([
                "profiles": .array(profiles.names.map(JSON.string)), "in_use": .optional(profiles.inUse),
            ])
            self = .print(name == "json" ? [json.description] : profiles.names)
            return
        case "export":
            self = .print(try profiles.profile(named: name).fileLines)
            return
        case "save": change = .save(name)
        case "use": change = .use(name)
        case "delete": change = .delete(name)
        case "import":
            // The values come in their one spelling, in which a quote is a quote.
            let values = try words.dropFirst(2).map { word in
                let parts = word.split(separator: "=", maxSplits: 1).map(String.init)
                return try Catalog.read(key: parts.first ?? "", value: parts.dropFirst().joined())
            }
            change = .add(try Profile(name: name, values: values))
        case let verb: throw Failure(badInput: "the pond cannot \(verb.quoted) a profile. Restart it after an upgrade.")
        }
        // A trial, since the engine tells nobody of a refusal.
        var trial = configuration
        try trial.make(change)
        let after = trial.state.profiles.all
        let isReplacing = after.count == profiles.all.count && after != profiles.all
        self = .change(change, remark: isReplacing ? "replaced the profile \(name.quoted)" : nil)
    }
}
