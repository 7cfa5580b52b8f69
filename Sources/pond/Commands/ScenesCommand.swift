import Scenes
import Services
import System
import Tools

enum ScenesCommand: Subcommand {
    static let name: String = "scenes"
    static let usage: String = "[--json]"
    static let summary: String = "Lists the scenes."
    static let example: String = "pond scenes"
    static let options: [Option] = [.json]

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        for scene in SceneList.all {
            let entry: JSON = .object(["name": .string(scene.name), "summary": .string(scene.summary)])
            try StandardOutput.line(
                arguments.has(.json) ? entry.description : scene.name.padded(to: 10) + scene.summary)
        }
    }
}
