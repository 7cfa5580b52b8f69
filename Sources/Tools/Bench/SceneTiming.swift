import Config
import Engine
import Raster
import Scenes
import System
import Touch

/// What the chosen scene's frames cost under ten moving fingers. As on a screen, only what changes is drawn.
struct SceneTiming {
    static let frames: Int = 120
    /// A slow board stops early, but not before it has this many.
    private static let fewestFrames: Int = 5
    private static let patience: Interval = .seconds(3)

    private(set) var milliseconds: [Double] = []

    init(size: PixelSize, settings: Settings, context: RenderContext, progress: (Int) -> Void) {
        func time(of frame: Int) -> Instant { Instant(seconds: (Double(frame + BenchFingers.warmUp.count) + 0.5) / 60) }
        let stage = context.stage(size: size, settings: settings)
        let scene = RenderContext.makeScene(stage: stage, settings: settings, start: .zero).scene
        // The fingers' path is laid out for this size, and so covers the same share of any other.
        let fingers = BenchFingers(count: 10, size: PixelSize(width: 1920, height: 1080))
        var canvas = Canvas(stage, rotation: settings[DisplaySettings.rotation] ?? .upright)
        for frame in BenchFingers.warmUp {
            fingers.move(frame: frame, at: time(of: frame), on: scene)
            if frame % 4 == 0 { scene.advance(to: time(of: frame)) }
        }
        canvas.draw(scene, at: time(of: -1))
        let deadline = Instant.now + Self.patience
        for frame in 0..<Self.frames {
            let start = Instant.now
            if frame >= Self.fewestFrames && start > deadline { break }
            fingers.move(frame: frame, at: time(of: frame), on: scene)
            canvas.draw(scene, at: time(of: frame))
            milliseconds.append((Instant.now - start).milliseconds)
            progress(frame + 1)
        }
    }
}
