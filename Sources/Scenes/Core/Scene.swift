import Raster
import Touch

/// Something for the wall to show. It reads no clock: the same calls serve the daemon, the renderer and the tests.
///
/// A frame is `advance(to:)`, then `markChanges(in:)`, then `draw(on:)` for each band. Once warm, none allocates.
package protocol Scene: Drawing {
    /// Its name in `general.scene`, and the section of its settings.
    static var name: String { get }
    static var summary: String { get }
    static var settings: [any AnySetting] { get }
    /// For each preset, the values that it gives this scene's keys.
    static var presets: [Preset: [String: String]] { get }

    init(stage: Stage, settings: Settings, start: Instant)

    /// Touches come in order of time, each before the `advance(to:)` that shows it.
    func receive(_ touch: Touch, color: Color)
    /// After a rest, `now` may be months on.
    func advance(to now: Instant)
    /// Adds what looks different since the last call.
    func markChanges(in damage: inout Damage)
    /// True when the picture will stay as it is until the next touch.
    var isAtRest: Bool { get }
    /// How many ripples, sparks or the like are alive.
    var population: Int { get }
    /// How far the scene has come to life, from 0 to 1. The counter fades with it.
    var presence: Float { get }
    /// The picture's main colour, from which text over it takes its own.
    var backdrop: Color { get }
    /// The share of its time that the last frame took. Only a live screen calls this, so `auto` adapts only there.
    func adapt(toLoad load: Double)
}

extension Scene {
    package var presence: Float { isAtRest ? 0 : 1 }
    package func adapt(toLoad load: Double) {}
}

/// Every scene.
package enum SceneList {
    package static var all: [any Scene.Type] {
        [
            RipplesScene.self,
            PulseScene.self,
            SparksScene.self,
            RainScene.self,
            LensScene.self,
            ShowerScene.self,
            WaterScene.self,
        ]
    }

    /// The `general` section and every scene's.
    package static var settings: [any AnySetting] { GeneralSettings.all + all.flatMap { $0.settings } }

    package static func chosen(by settings: Settings) -> any Scene.Type {
        let name: String = settings[GeneralSettings.scene]
        return all.first { $0.name == name } ?? RipplesScene.self
    }
}
