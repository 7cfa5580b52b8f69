import Config
import Raster
import Scenes
import System
import Touch

/// Something to time. Every frame is drawn from nothing.
package protocol Workload: Drawing {
    static var name: String { get }
    /// What `--count` is when not given, and may be.
    static var defaultCount: Int { get }
    static var counts: ClosedRange<Int> { get }

    /// Not timed.
    init(stage: Stage, settings: Settings, count: Int)
    /// Timed, with the drawing that follows. Frames come in order, from 0.
    func prepare(frame: Int)
}

/// Times whole frames, written out to a full-size buffer by the daemon's own code.
package struct Benchmark {
    package static var workloads: [any Workload.Type] {
        [ScribbleWorkload.self, LensWorkload.self, WaterWorkload.self, SparksWorkload.self]
    }

    package private(set) var milliseconds: [Double] = []
    /// As a panel would get it, so turned if the settings say so.
    package private(set) var lastFrame: Picture

    package init(
        _ kind: any Workload.Type, count: Int, frames: Int, size: PixelSize, settings: Settings, context: RenderContext,
        progress: (Int) -> Void = { _ in }
    ) {
        let workload: any Workload = kind.init(
            stage: context.stage(size: size, settings: settings), settings: settings, count: count)
        let rotation: Rotation = settings[DisplaySettings.rotation] ?? .upright
        let renderer: Renderer = context.renderer(size: size)
        let everything: Damage = Damage(size: size, everything: true)
        lastFrame = Picture(size: size.turned(by: rotation))
        for frame in 0..<frames {
            let start: Instant = .now
            workload.prepare(frame: frame)
            lastFrame.withSurface { renderer.draw(workload, damage: everything, to: $0, rotation: rotation) }
            milliseconds.append((Instant.now - start).milliseconds)
            progress(frame + 1)
        }
    }
}
