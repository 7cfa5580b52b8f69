import Config
import Engine
import Raster
import Scenes
import Services
import System
import Tools

enum FlashesCommand: Subcommand {
    private typealias Trial = (name: String, meter: FlashMeter, flashGuard: FlashGuard.Report?)

    static let name: String = "flashes"
    static let usage: String = "[--replay FILE…] [--size WxH] [--duration S] [--window PIXELS] [--json]"
    static let summary: String = "Measures a scene against the flash limits of WCAG 2.3.1."
    static let example: String = "pond flashes --scene water --set general.preset=gentle --window 140"
    static let options: [Option] =
        [.replay, huddle, .size, duration, window, .json] + Option.settings + Option.drawing

    private static let huddle: Option = Option("--huddle", nil, "Keeps the built-in fingers in the middle third.")
    private static let duration: Option = Option("--duration", "S", "Seconds to measure each trial for (12).")
    private static let window: Option = Option(
        "--window", "PIXELS", "The side of a square window (a third of the picture each way).")

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        let configuration: Configuration = try arguments.strictConfiguration(usingSystem: false)
        if arguments.has(huddle) && arguments.has(.replay) { throw arguments.missing("--huddle or --replay, not both") }
        let length: Double = try arguments.value(duration, .number(1...86400)) ?? 12
        let trials: [Trial] = try measure(arguments, configuration: configuration, seconds: length)
        guard let worst = trials.max(by: { $0.meter.reading.worstArea < $1.meter.reading.worstArea }) else { return }
        let scene: String = configuration.settings[GeneralSettings.scene]
        guard !arguments.has(.json) else {
            let report: JSON = .object([
                "scene": .string(scene), "size": .string(worst.meter.size.description), "duration": .number(length),
                "window": .string(worst.meter.window.description), "passes": .bool(worst.meter.reading.passes),
                "worst_area": .number(worst.meter.reading.worstArea, places: 4), "limit": .number(FlashMeter.limit),
                "trials": .array(trials.map(json)),
            ])
            return try StandardOutput.line(report.description)
        }
        for (name, meter, flashGuard) in trials {
            try StandardOutput.line(
                "\(name): \(percent(meter.reading.worstArea)) (general \(percent(meter.reading.generalArea)), "
                    + "red \(percent(meter.reading.redArea)))" + work(of: flashGuard))
        }
        try StandardOutput.line(
            "\(scene) \(worst.meter.reading.passes ? "passes" : "fails"): at worst "
                + "\(percent(worst.meter.reading.worstArea)) of a \(worst.meter.window) window flashes more than "
                + "three times a second. The limit is \(percent(FlashMeter.limit)).")
    }

    private static func measure(_ arguments: Arguments, configuration: Configuration, seconds: Double) throws -> [Trial]
    {
        let size: PixelSize = try arguments.pictureSize()
        let side: Int? = try arguments.value(window, .count(1...PixelSize.sides.upperBound))
        let context: RenderContext = try arguments.context()
        let frames: Int = Int((seconds * Double(FlashMeter.framesPerSecond)).rounded())
        let progress: Progress = Progress(frames: frames * (arguments.has(.replay) ? 1 : BusyHands.Play.allCases.count))
        func watch(_ source: inout some TouchSource, called name: String, after earlier: Int) throws -> Trial {
            var meter: FlashMeter = FlashMeter(size: size, window: side)
            let film: OfflineRenderer = try OfflineRenderer(
                size: size, settings: configuration.settings, context: context, standsForScreen: true, window: side)
            try meter.watch(film, playing: &source, frames: frames) { progress.reached(earlier * frames + $0) }
            return (name, meter, film.flashGuard?.report)
        }
        if arguments.has(.replay) {
            var playback: Playback = try arguments.playback(of: arguments.values(.replay), configuration: configuration)
            let trial = try watch(&playback, called: "replay", after: 0)
            try playback.finish()
            return [trial]
        }
        return try BusyHands.Play.allCases.enumerated().map { index, play in
            var hands: BusyHands = BusyHands(play, huddled: arguments.has(huddle))
            return try watch(&hands, called: play.rawValue, after: index)
        }
    }

    private static func json(_ trial: Trial) -> JSON {
        let reading: FlashMeter.Reading = trial.meter.reading
        return .object([
            "name": .string(trial.name), "passes": .bool(reading.passes),
            "worst_area": .number(reading.worstArea, places: 4), "worst_at": .number(reading.worstTime, places: 3),
            "general_area": .number(reading.generalArea, places: 4), "red_area": .number(reading.redArea, places: 4),
            "desk_area": .number(reading.deskArea, places: 4),
            "calmed_s": trial.flashGuard.map { .number($0.calmedFor.seconds, places: 2) } ?? .null,
            "held_s": trial.flashGuard.map { .number($0.heldFor.seconds, places: 2) } ?? .null,
        ])
    }

    private static func work(of flashGuard: FlashGuard.Report?) -> String {
        guard let flashGuard else { return "; the guard is off" }
        return flashGuard.deeds.map { "; the guard \($0)" } ?? ""
    }

    private static func percent(_ share: Double) -> String { (share * 100).rounded(places: 1).spelled + "%" }
}
