import Config
import Services
import Tools

enum RunCommand: Subcommand {
    static let name: String = "run"
    static let usage: String = "[--replay FILE…] [options]"
    static let summary: String = "Shows the pond on the screen, until it is stopped."
    static let example: String = "pond run --set ripples.speed=60"
    static let options: [Option] = [.replay] + Option.settings + Option.drawing + [.socket]

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        let configuration: Configuration = Configuration(try arguments.sources(usingSystem: true))
        var options = Daemon.Options(socket: arguments.socketPath)
        if arguments.has(.replay) {
            options.replay = try arguments.playback(of: arguments.values(.replay), configuration: configuration)
        }
        try Daemon(
            configuration: configuration, options: options, hardware: LinuxHardware(), context: arguments.context()
        )
        .run()
    }
}
