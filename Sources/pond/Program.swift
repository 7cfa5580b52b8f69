import Appliance
import Devices
import Scenes
import System
import Touch

/// One of `pond`'s commands.
protocol Subcommand {
    static var name: String { get }
    /// What follows the name in the usage line.
    static var usage: String { get }
    static var summary: String { get }
    static var options: [Option] { get }
    static var example: String { get }

    static func run(_ arguments: Arguments) throws
}

/// A failure whose messages have been printed already.
struct Exit: Error {
    let status: Int32
}

enum Program {
    static var commands: [any Subcommand.Type] {
        [
            RunCommand.self,
            StatusCommand.self,
            SetCommand.self,
            DoctorCommand.self,
            CalibrateCommand.self,
            TouchesCommand.self,
            RenderCommand.self,
            BenchCommand.self,
            CheckCommand.self,
            ScenesCommand.self,
            FlashesCommand.self,
        ]
    }

    /// Returns the exit status: 0 done, 1 failed, 2 wrong call or bad input.
    static func run(_ words: [String]) -> Int32 {
        do {
            try dispatch(words)
            return 0
        } catch let exit as Exit {
            return exit.status
        } catch {
            Log.say("\(error)")
            return error is RecordingError || (error as? Failure)?.isBadInput == true ? 2 : 1
        }
    }

    private static func dispatch(_ words: [String]) throws {
        guard let first = words.first else {
            try? Descriptor.standardError.write(overview + "\n")
            throw Exit(status: 2)
        }
        if first == "help", words.count == 2 { return try dispatch([words[1], "--help"]) }
        if ["help", "--help", "-h"].contains(first) { return try StandardOutput.line(overview) }
        if first == Console.restoreCommand { return Console.restore(.standardOutput) }
        if first == "--version" { return try StandardOutput.line("pond \(pondVersion)") }
        guard let command = commands.first(where: { $0.name == first }) else {
            let guess: String? = (commands.map { $0.name } + ["--help", "--version"]).nearest(to: first.lowercased())
            throw Failure(
                badInput: "unknown command \(first.quoted). "
                    + (guess.map { "Did you mean '\($0)'?" } ?? "'pond --help' lists them."))
        }
        if words.contains("--help") || words.contains("-h") { return try StandardOutput.line(help(for: command)) }
        try command.run(Arguments(words.dropFirst(), for: command))
    }

    private static var overview: String {
        let rows: [String] = commands.map { "  \($0.name.padded(to: 11))\($0.summary)" }
        return """
            Pond turns a touchscreen into a pond.

            Usage: pond COMMAND [options]
                   pond --version

            \(rows.joined(separator: "\n"))

            'pond COMMAND --help' lists a command's options.

            Example:
              \(RenderCommand.example)
            """
    }

    private static func help(for command: any Subcommand.Type) -> String {
        let rows: [String] = command.options.map { "  \("\($0.name) \($0.value ?? "")".padded(to: 26))\($0.help)" }
        return """
            \(command.summary)

            Usage: pond \(command.name) \(command.usage)

            \(rows.joined(separator: "\n"))

            Example:
              \(command.example)
            """
    }
}
