import Config
import Engine
import Raster
import Scenes
import Services
import System
import Tools
import Touch

enum RenderCommand: Subcommand {
    static let name: String = "render"
    static let usage: String = "[--replay FILE…] [--size WxH] [--at S] [--duration S --fps N] --out FILE"
    static let summary: String = "Draws a frame or a film to a file, on a virtual clock."
    static let example: String = "pond render --demo --size 1280x720 --at 6 --out pond.png"
    static let options: [Option] =
        [.replay, demo, .size, at, duration, fps, out, sound] + Option.settings + Option.drawing

    private static let demo: Option = Option("--demo", nil, "Plays built-in fingers in place of a recording.")
    private static let at: Option = Option("--at", "S", "The time of the first frame, in seconds (0).")
    private static let duration: Option = Option("--duration", "S", "Draws frames for this long, as PPMs.")
    private static let fps: Option = Option("--fps", "N", "Frames a second, with --duration (60).")
    private static let out: Option = Option("--out", "FILE", "A .png or .ppm file, or - for standard output.")
    private static let sound: Option = Option(
        "--sound", "FILE", "Writes the film's sound as a .wav file. --out may then be left out.")

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        let configuration: Configuration = try arguments.strictConfiguration(usingSystem: false)
        let start: Double = try arguments.value(at, .number(0...1e9)) ?? 0
        let rate: Double = try arguments.value(fps, .number(0.001...1000)) ?? 60
        let length: Double? = try arguments.value(duration, .number(0.001...1e9))
        if length == nil && arguments.has(fps) { throw arguments.missing("--duration with --fps") }
        if arguments.has(demo) && arguments.has(.replay) { throw arguments.missing("--demo or --replay, not both") }
        let frames: Int = length.map { max(1, Int(($0 * rate - 1e-6).rounded(.up))) } ?? 1
        let size: PixelSize = try arguments.pictureSize()
        if length == nil && arguments.has(sound) { throw arguments.missing("--duration with --sound") }
        guard arguments.has(out) || arguments.has(sound) else { throw arguments.missing("--out FILE") }
        var output: PictureOutput? = try arguments.text(out).map(PictureOutput.init)
        var wave: WAVFile? = try arguments.text(sound).map { try WAVFile(path: $0, seconds: length ?? 0) }
        if frames > 1 && output?.isPNG == true {
            throw Failure(badInput: "a PNG holds one frame. With --duration, use --out - or a .ppm file.")
        }
        let playback: Playback = try arguments.playback(of: arguments.values(.replay), configuration: configuration)
        let settings: Settings = configuration.settings
        let context: RenderContext = try arguments.context()
        let film: OfflineRenderer? = try output.map { _ in
            try OfflineRenderer(size: size, settings: settings, context: context)
        }
        let soundtrack: Soundtrack? = try (wave?.frames).map { count in
            try Soundtrack(
                size: size, settings: settings, context: context, start: Instant(seconds: start), frames: count
            ) { try wave?.write($0) }
        }
        var touches = FilmTouches(
            playback: playback, demonstration: arguments.has(demo) ? Demonstration() : nil, soundtrack: soundtrack)
        let progress: Progress = Progress(frames: frames)
        for frame in 0..<frames {
            let time: Instant = Instant(seconds: start) + .seconds(Double(frame) / rate)
            if let film {
                try film.advance(to: time, playing: &touches)
            } else {
                try touches.play(until: time) { _ in }
            }
            if frame == frames - 1 { try touches.finish() }
            if let film { try output?.write(film.picture) }
            progress.reached(frame + 1)
        }
    }
}
