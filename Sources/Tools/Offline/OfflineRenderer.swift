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
    /// The next of the frames that a guarded film plays on its way, at the meter's rate.
    private var nextFrame: Int?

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
        let flashGuard = FlashGuard(askedBy: settings, size: size, standsForScreen: standsForScreen, window: window)
        canvas = Canvas(stage, flashGuard: flashGuard)
        nextFrame = flashGuard != nil && !standsForScreen ? 0 : nil
    }

    package var player: ScenePlayer { compositor.player }
    package var picture: Picture { canvas.picture }
    package var flashGuard: FlashGuard? { canvas.flashGuard }
    /// When the picture next changes without a touch; nil for never.
    package var nextChange: Instant? { flashGuard?.isAtRest == false ? .zero : compositor.nextChange }

    /// Brings `picture` to `time`, which never goes back.
    package func advance(to time: Instant, playing source: inout some TouchSource) throws {
        // What the guard does to a frame depends on all those before it, but for the ones of a pond at rest.
        let rate = Double(FlashMeter.framesPerSecond)
        while let frame = nextFrame, Double(frame) < time.secondsSinceStart * rate + 0.01 {
            let moment = Instant(seconds: Double(frame) / rate)
            if Double(frame) < time.secondsSinceStart * rate - 0.01 { try draw(at: moment, playing: &source) }
            let change = min(time, .earliest(nextChange, source.nextTime) ?? time)
            nextFrame = max(frame + 1, Int(change.secondsSinceStart * rate))
        }
        try draw(at: time, playing: &source)
    }

    private func draw(at time: Instant, playing source: inout some TouchSource) throws {
        try source.play(until: time, player.receive, tilts: player.receive)
        canvas.draw(compositor, at: time)
    }
}
