import Config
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

    /// `standsForScreen` has `general.flash_guard = auto` mean on, and `window` may make the guard's smaller.
    package init(
        size: PixelSize, settings: Settings, context: RenderContext, standsForScreen: Bool = false, window: Int? = nil,
        overhear: @escaping TouchRouter.Delivery = { _, _ in }
    ) throws {
        let stage = context.stage(size: size, settings: settings)
        let (scene, problems) = RenderContext.makeScene(
            stage: stage, drawnSize: settings[DisplaySettings.resolution].largest(on: size), settings: settings,
            start: .zero)
        if let problem = problems.first { throw Failure(badInput: problem) }
        compositor = Compositor(ScenePlayer(scene, on: stage, settings: settings, start: .zero, overhear: overhear))
        let side = min(window ?? .max, FlashGuard.window(on: size, longSide: nil))
        let isGuarded = settings[FlashGuard.setting] ?? standsForScreen
        canvas = Canvas(stage, flashGuard: isGuarded ? FlashGuard(size: size, window: side) : nil)
    }

    package var player: ScenePlayer { compositor.player }
    package var picture: Picture { canvas.picture }
    package var flashGuard: FlashGuard? { canvas.flashGuard }
    /// When the picture next changes without a touch; nil for never.
    package var nextChange: Instant? { flashGuard?.isAtRest == false ? .zero : compositor.nextChange }

    /// Brings `picture` to `time`, which never goes back.
    package func advance(to time: Instant, playing source: inout some TouchSource) throws {
        try source.play(until: time, player.receive, tilts: player.receive)
        canvas.draw(compositor, at: time)
    }
}
