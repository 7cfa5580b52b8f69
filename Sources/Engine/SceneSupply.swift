import Config
import Raster
import Scenes
import System
import Touch

/// Has scenes built off the frame thread, and only when something that they are built from has changed.
final class SceneSupply {
    typealias Built = (scene: any Scene, stage: Stage, settings: Settings)

    private struct Recipe: Equatable {
        let size: PixelSize
        let values: [String]
    }

    /// What is wrong with the latest scene, such as a picture that would not load.
    private(set) var problems: [String] = []
    private(set) var isBuilding: Bool = false
    private let context: RenderContext
    private let work: any BackgroundWork
    private let seed: UInt64
    private var recipe: Recipe?
    private var built: Built?

    init(context: RenderContext, work: any BackgroundWork, seed: UInt64) {
        self.context = context
        self.work = work
        self.seed = seed
    }

    func takeBuilt() -> Built? { built.take() }

    /// The next order is built, whatever the last one was.
    func cancel() {
        recipe = nil
        isBuilding = false
        built = nil
        problems = []
    }

    func order(size: PixelSize, settings: Settings, at now: Instant) {
        let sections = ["general", settings[GeneralSettings.scene]]
        let keys =
            Catalog.all.filter { sections.contains($0.section) } + ShareSettings.geometry + [DisplaySettings.scale]
        let wanted = Recipe(size: size, values: keys.map(settings.text))
        guard wanted != recipe else { return }
        recipe = wanted
        isBuilding = true
        built = nil
        // Screens that share a pond need the same gusts and the same pebbles.
        let seed = settings[ShareSettings.size] == nil ? seed : 1
        work.run { [context] in
            var stage = context.stage(size: size, settings: settings, automaticSeed: seed)
            stage.isLive = true
            return (stage, RenderContext.makeScene(stage: stage, settings: settings, start: now))
        } then: { [self] stage, made in
            guard recipe == wanted else { return }
            problems = made.problems
            built = (made.scene, stage, settings)
            isBuilding = false
        }
    }
}
