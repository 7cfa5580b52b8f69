import Config
import Raster
import Scenes
import Sound
import System
import Touch

/// Times the choosing and the rendering of notes under drumming fingers. A frame is a sixtieth of a second of sound.
package struct SoundBenchmark {
    package static let name: String = "sound"
    package static let defaultCount: Int = 10
    package static let counts: ClosedRange<Int> = 0...Touch.contactLimit
    /// Frames between one finger's taps, which is six a second.
    private static let beat: Int = 10

    package private(set) var milliseconds: [Double] = []

    package init(count: Int, frames: Int, settings: Settings, progress: (Int) -> Void) {
        let size = PixelSize(width: 1920, height: 1080)
        let earshot = Earshot(size: size, pond: (PixelPoint(x: 0, y: 0), Float(size.width), Float(size.height)))
        let palette = settings[GeneralSettings.palette]
        var composer = Composer(Arrangement(settings: settings), seed: 1)
        var synthesizer = Synthesizer(seed: 1, dithers: true)
        var samples = [Int16](repeating: 0, count: 2 * Soundtrack.step)
        synthesizer.receive(.mix(composer.arrangement.mix(isAtRest: false)), at: .zero)
        for frame in BenchFingers.warmUp.lowerBound..<frames {
            let start = Instant.now
            let step = frame + BenchFingers.warmUp.count
            let now = Instant(seconds: Double(step) / 60)
            for finger in 0..<count where (step + finger) % (Self.beat / 2) == 0 {
                let point = ScribbleWorkload.center(100 * finger + frame)
                let touch = Touch(
                    time: now, phase: (step + finger) % Self.beat == 0 ? .began : .ended, id: finger,
                    position: Fraction(
                        x: Double(point.x) / Double(size.width), y: Double(point.y) / Double(size.height)))
                composer.hear(touch, color: palette[finger % palette.count], on: earshot) {
                    synthesizer.receive($0, at: now)
                }
            }
            synthesizer.render(into: &samples)
            guard frame >= 0 else { continue }
            milliseconds.append((Instant.now - start).milliseconds)
            progress(frame + 1)
        }
    }

    /// The mean, as a percentage of one core.
    package var corePercent: Double { milliseconds.reduce(0, +) / Double(milliseconds.count) * 60 / 10 }
}
