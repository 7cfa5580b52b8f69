import Config
import Engine
import Raster
import Scenes
import Sound
import Support
import Tools
import Touch

/// A finger that lands at `time` and stays for `length` seconds.
func tap(at time: Double, x: Double = 0.5, y: Double = 0.5, length: Double = 0, id: Int = 1) -> [Touch] {
    let place = Fraction(x: x, y: y)
    return [
        Touch(time: Instant(seconds: time), phase: .began, id: id, position: place),
        Touch(time: Instant(seconds: time + length), phase: .ended, id: id, position: place),
    ]
}

/// As `pond render --sound` has it, at full volume.
func film(_ touches: [Touch], seconds: Double, from start: Double = 0, _ assignments: String...) throws -> Heard {
    var samples: [Int16] = []
    let soundtrack = try Soundtrack(
        size: PixelSize(width: 160, height: 96), settings: Configuration(["sound.volume=1"] + assignments).settings,
        context: RenderContext(kernel: allKernels[0], threads: 1), start: Instant(seconds: start),
        frames: Int(seconds * 48_000)
    ) { samples += $0 }
    for touch in touches.sorted(by: { $0.time < $1.time }) { try soundtrack.receive(touch) }
    try soundtrack.finish()
    return Heard(samples)
}

/// Each cue comes at its step, of a fiftieth of a second. There is no room unless a cue asks for it.
func synthesize(_ cues: [(step: Int, cue: Cue)], steps: Int) -> Heard {
    var synthesizer = Synthesizer(seed: 1)
    var samples = [Int16](repeating: 0, count: 2 * 960)
    synthesizer.receive(.mix(Mix(gain: 1)), at: .zero)
    return Heard(
        (0..<steps).flatMap { step in
            for (_, cue) in cues.filter({ $0.step == step }) { synthesizer.receive(cue, at: .zero) }
            synthesizer.render(into: &samples)
            return samples
        })
}
