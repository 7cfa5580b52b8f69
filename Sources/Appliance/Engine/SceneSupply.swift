import Config
import Raster
import Scenes
import System
import Touch

/// Has scenes built off the frame thread, and only when something that they are built from has changed.
final class SceneSupply {
    private struct Recipe: Equatable {
        let size: PixelSize
        let values: [String]
    }

    private static let waitingLimit: Int = 16

    /// What is wrong with the latest scene, such as a picture that would not load.
    private(set) var problems: [String] = []
    private let context: RenderContext
    private let errands: any BackgroundWork
    private let seed: UInt64
    private var recipe: Recipe?
    private var isBuilding: Bool = false
    private var waiting: [([String]) -> Void] = []

    init(context: RenderContext, errands: any BackgroundWork, seed: UInt64) {
        (self.context, self.errands, self.seed) = (context, errands, seed)
    }

    func cancel() {
        recipe = nil
        problems = []
        settle(problems: [])
    }

    /// Passes on what is wrong with the scene that was ordered last, once that is known.
    func whenBuilt(_ done: @escaping (_ problems: [String]) -> Void) {
        guard isBuilding else { return done(recipe == nil ? [] : problems) }
        if waiting.count == Self.waitingLimit { waiting.removeFirst()([]) }
        waiting.append(done)
    }

    func order(size: PixelSize, settings: Settings, at now: Instant, deliver: @escaping (any Scene, Stage) -> Void) {
        let sections: [String] = ["general", settings[GeneralSettings.scene]]
        let keys: [any AnySetting] =
            Catalog.all.filter { sections.contains($0.section) } + ShareSettings.geometry + [DisplaySettings.scale]
        let wanted: Recipe = Recipe(size: size, values: keys.map(settings.text))
        guard wanted != recipe else { return }
        (recipe, isBuilding) = (wanted, true)
        // Screens that share a pond need the same gusts and the same pebbles.
        var stage: Stage = context.stage(
            size: size, settings: settings, automaticSeed: settings[ShareSettings.size] == nil ? seed : 1)
        stage.isLive = true
        errands.run { [self, stage] in
            let (scene, faults): (any Scene, [String]) = RenderContext.makeScene(
                stage: stage, settings: settings, start: now)
            return { [self] in
                guard recipe == wanted else { return }
                problems = faults
                deliver(scene, stage)
                settle(problems: faults)
            }
        }
    }

    private func settle(problems: [String]) {
        isBuilding = false
        while let done = waiting.popLast() { done(problems) }
    }
}
