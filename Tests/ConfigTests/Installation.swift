import Config
import Scenes
import Support

/// A system file, a file on the card and a state folder.
struct Installation {
    let folder: ScratchFolder
    var sources: SettingsSources = SettingsSources()

    init(system: String = "", card: String = "") throws {
        folder = try ScratchFolder()
        sources.files = [try folder.write("etc", system), try folder.write("card", card)]
        sources.stateFolder = folder.path
    }

    var settings: Settings { Configuration(sources).settings }

    func change(_ edit: (inout Configuration) throws -> Void) throws {
        var configuration: Configuration = Configuration(sources)
        try edit(&configuration)
        try configuration.state.save(in: folder.path)
    }

    func set(_ assignments: String...) throws { try change { try $0.set(assignments.map(Catalog.read(assignment:))) } }
}
