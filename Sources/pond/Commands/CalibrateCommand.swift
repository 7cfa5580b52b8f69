import Config
import Services
import System
import Tools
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
        if let problem = Doctor.displayProblem(settings: configuration.settings) { throw Failure(problem) }
        var options = Daemon.Options(socket: arguments.socketPath)
        options.services.append(CalibrationService.self)
        let daemon = try Daemon(
            configuration: configuration, options: options, hardware: LinuxHardware(), context: arguments.context())
        daemon.run()
        guard let result = (daemon.services.last as? CalibrationService)?.result else {
            throw Failure("stopped, and nothing was changed.")
        }
        try StandardOutput.line(result.get())
    }
}
