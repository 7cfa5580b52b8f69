import Config
import Engine
import Scenes
import System

/// Asks for a switch to be pressed, and puts the outcome into words for whoever wanted it.
struct SwitchRequest {
    /// `words` are the role, as the first entry of each list would spell it.
    init(_ words: ArraySlice<String>, commands: CommandQueue) throws {
        var wishes = Settings()
        for (key, text) in try words.map(Catalog.read(assignment:)) {
            try SwitchSettings.all.first { $0.key == key }?.assign(text, in: &wishes)
        }
        commands.send(.learnSwitch(wishes.role(ofSwitch: 0)))
    }

    /// At the end, gives the result to print or what went wrong.
    func follow(_ snapshot: Snapshot, say: (String) -> Void) -> Result<String, Failure>? {
        switch snapshot.switchLesson {
        case nil: return .failure(Failure("stopped at the wall, and no switch was changed."))
        case .refused(let reason): return .failure(Failure(reason))
        case .learned(let number, let ticket) where ticket <= snapshot.lastSave.upTo:
            snapshot.lastSave.warning.map(say)
            return .success("switch \(number + 1) is fixed")
        case .asking, .learned: return nil
        }
    }
}
