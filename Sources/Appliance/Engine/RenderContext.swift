import Config
import Media
import Raster
import Scenes
import System
import Touch

/// The means of drawing: a kernel and its threads.
package struct RenderContext {
    /// More threads than this only wait for memory.
    package static var defaultThreads: Int { min(4, Machine.coreCount) }

    package let kernel: any Kernel
    package let workers: Workers

    package init(kernel: any Kernel, threads: Int = defaultThreads) {
        self.kernel = kernel
        workers = Workers(count: threads)
    }

    package func stage(size: PixelSize, settings: Settings, automaticSeed: UInt64 = 1) -> Stage {
        var stage: Stage = Stage(
            size: size, scale: settings[DisplaySettings.scale].map(Float.init), kernel: kernel, workers: workers)
        stage.seed = settings[GeneralSettings.seed].map(UInt64.init) ?? automaticSeed
        stage.place(by: settings)
        return stage
    }

    /// May be slow, so the daemon calls it off the frame thread. With `problems`, the scene still works.
    package static func makeScene(stage: Stage, settings: Settings, start: Instant) -> (
        scene: any Scene, problems: [String]
    ) {
        var problems: [String] = []
        var stage: Stage = stage
        stage.loadPicture = { path, size in
            do { return try PictureFile.load(path, covering: size) } catch {
                let choices: String? = SceneList.chosen(by: settings).settings.first { $0.name == "picture" }?.allowed
                let isBareWord: Bool = !path.contains { "./".contains($0) } && !Files.exists(path)
                let cause: String = isBareWord ? "there is none of that name. Use \(choices ?? "a file")." : "\(error)"
                problems = ["cannot show the picture '\(path.printable)': \(cause)"]
                return nil
            }
        }
        let scene: any Scene = SceneList.chosen(by: settings).init(stage: stage, settings: settings, start: start)
        return (scene, problems)
    }

    static var pictureSettings: [any AnySetting] { [LensSettings.picture, WaterSettings.picture] }

    /// Why the pictures that the settings name cannot be shown, whichever scene is chosen now.
    package func pictureProblems(in settings: Settings) -> [String] {
        Self.pictureSettings.filter { settings.text(of: $0) != $0.defaultText }.flatMap { setting in
            var settings: Settings = settings
            settings[GeneralSettings.scene] = setting.section
            let thumbnail: Stage = Stage(
                size: PixelSize(width: 64, height: 64), scale: nil, kernel: kernel, workers: workers)
            return Self.makeScene(stage: thumbnail, settings: settings, start: .zero).problems
        }
    }

    package func renderer(size: PixelSize) -> Renderer { Renderer(size: size, kernel: kernel, workers: workers) }
}
