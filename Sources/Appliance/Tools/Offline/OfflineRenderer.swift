import Raster
import Scenes
import System
import Touch

/// A scene on a virtual clock that starts at 0, drawn into memory by the daemon's own code.
package final class OfflineRenderer {
    package let show: Compositor
    package private(set) var picture: Picture
    private let renderer: Renderer
    private var damage: Damage

    package init(size: PixelSize, settings: Settings, context: RenderContext) throws {
        let stage: Stage = context.stage(size: size, settings: settings)
        let (scene, problems): (any Scene, [String]) = RenderContext.makeScene(
            stage: stage, settings: settings, start: .zero)
        if let problem = problems.first { throw Failure(badInput: problem) }
        show = Compositor(stage: stage, scene: scene, settings: settings, start: .zero)
        picture = Picture(size: size)
        renderer = context.renderer(size: size)
        damage = Damage(size: size, everything: true)
    }

    /// Brings `picture` to `time`, which never goes back.
    package func advance(to time: Instant, playing source: inout some TouchSource) throws {
        try source.play(until: time, show.receive, tilts: show.receive)
        show.advance(to: time)
        show.markChanges(in: &damage)
        picture.withSurface { renderer.draw(show, damage: damage, to: $0) }
        damage.removeAll()
    }
}
