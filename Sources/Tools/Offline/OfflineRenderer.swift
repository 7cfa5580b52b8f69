import Engine
import Raster
import Scenes
import Services
import System
import Touch

/// A scene on a virtual clock that starts at 0, drawn into memory by the daemon's own code.
package final class OfflineRenderer {
    package let compositor: Compositor
    private var canvas: Canvas

    package init(
        size: PixelSize, settings: Settings, context: RenderContext,
        overhear: @escaping TouchRouter.Delivery = { _, _ in }
    ) throws {
        let stage = context.stage(size: size, settings: settings)
        let (scene, problems) = RenderContext.makeScene(stage: stage, settings: settings, start: .zero)
        if let problem = problems.first { throw Failure(badInput: problem) }
        compositor = Compositor(ScenePlayer(scene, on: stage, settings: settings, start: .zero, overhear: overhear))
        canvas = Canvas(stage)
    }

    package var player: ScenePlayer { compositor.player }
    package var picture: Picture { canvas.picture }

    /// Brings `picture` to `time`, which never goes back.
    package func advance(to time: Instant, playing source: inout some TouchSource) throws {
        try source.play(until: time, player.receive, tilts: player.receive)
        canvas.draw(compositor, at: time)
    }
}
