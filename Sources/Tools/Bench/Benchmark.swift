import Config
import Engine
import Raster
import Scenes
import System
import Touch

/// Something to time. Every frame is drawn from nothing.
package protocol Workload: Animation {
    static var name: String { get }
    /// What `--count` is when not given, and may be.
    static var defaultCount: Int { get }
    static var counts: ClosedRange<Int> { get }

    /// Not timed.
    init(stage: Stage, settings: Settings, count: Int)
    /// Timed, with the drawing that follows. Frames come in order, from 0.
    func prepare(frame: Int)
}

extension Workload {
    package func advance(to now: Instant) { prepare(frame: Int((now.secondsSinceStart * 60).rounded())) }
    package func markChanges(in damage: inout Damage) { damage.addEverything() }
}

/// Times whole frames, written out to a full-size buffer by the daemon's own code.
package struct Benchmark {
    package static var workloads: [any Workload.Type] {
        [ScribbleWorkload.self, LensWorkload.self, WaterWorkload.self, InkWorkload.self, SparksWorkload.self]
    }

    package private(set) var milliseconds: [Double] = []
    /// As a panel would get it, so turned if the settings say so.
    package let lastFrame: Picture

    package init(
        _ kind: any Workload.Type, count: Int, frames: Int, size: PixelSize, settings: Settings, context: RenderContext,
        progress: (Int) -> Void = { _ in }
    ) {
        let stage = context.stage(size: size, settings: settings)
        let workload = kind.init(stage: stage, settings: settings, count: count)
        var canvas = Canvas(
            stage, rotation: settings[DisplaySettings.rotation] ?? .upright,
            flashGuard: FlashGuard(askedBy: settings, size: size))
        for frame in 0..<frames {
            let start = Instant.now
            canvas.draw(workload, at: Instant(seconds: Double(frame) / 60))
            milliseconds.append((Instant.now - start).milliseconds)
            progress(frame + 1)
        }
        lastFrame = canvas.picture
    }
}
