import Glibc
import Services
import Tools

enum PreviewCommand: Subcommand {
    static let name: String = "the preview"
    static let invocation: String = "pond-preview"
    static let usage: String = "[options]"
    static let summary: String = """
        Shows the pond in a window. The mouse, or a touchscreen, makes the ripples. The system's settings are not read.
        Keys: Left and Right change the scene, R reads the settings file again, F fills the screen, Esc quits.
        """
    static let example: String = "pond-preview --scene sparks --set general.metrics=on"
    static let options: [Option] = Option.settings + [.replay, size] + Option.drawing
    static let size: Option = Option("--size", "WxH", "The window's size at the start (1280x720).")

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        try Preview(arguments).run()
    }
}

let words: ArraySlice<String> = CommandLine.arguments.dropFirst()
if words == ["--version"] { print("pond-preview \(pondVersion)") }
exit(words == ["--version"] ? 0 : Exit.status { try PreviewCommand.run(words: words) })
