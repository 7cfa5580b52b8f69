import Appliance
import Config
import System
import Touch

enum CalibrateCommand: Subcommand {
    static let name: String = "calibrate"
    static let usage: String = "[--forget] [options]"
    static let summary: String = "Asks for touches on five targets, and stores the correction."
    static let example: String = "sudo pond calibrate"
    static let options: [Option] = [forget, .socket] + Option.settings

    private static let forget: Option = Option("--forget", nil, "Removes all stored calibrations.")

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        var configuration: Configuration = Configuration(try arguments.sources(usingSystem: true))
        configuration.warnings.forEach(Log.say)
        // A running daemon has the screen, and only it writes the state.
        if let daemon = try ControlClient(path: arguments.socketPath) {
            let request: String = arguments.has(forget) ? "forget-calibrations" : "calibrate"
            throw Exit(status: try daemon.ask([request], patience: .seconds(90), print: StandardOutput.line))
        }
        guard let folder = configuration.sources.stateFolder else {
            throw arguments.missing("--state DIR with --config")
        }
        if arguments.has(forget) {
            configuration.forgetCalibrations()
            do { return try configuration.state.save(in: folder) } catch {
                throw Failure("cannot save in \(folder): \(error). Use sudo, or make the folder writable.")
            }
        }
        let daemon: Daemon = try Daemon(
            configuration: configuration, replay: nil, socket: arguments.socketPath, context: arguments.context)
        try StandardOutput.line(daemon.calibrateAlone())
    }
}
