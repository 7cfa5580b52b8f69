import Engine
import Raster
import Scenes
import Support
import Testing
import Tools

private let promises: [[String]] =
    ["ripples", "water"].map { ["general.scene=\($0)"] }
    + SceneList.all.map { ["general.scene=\($0.name)", "general.preset=gentle"] }

/// A 1080p wall at half its resolution.
@Test(arguments: promises, BusyHands.Play.allCases)
func theScenesThatShouldStayWithinTheFlashLimitsDo(assignments: [String], play: BusyHands.Play) throws {
    let size: PixelSize = PixelSize(width: 960, height: 540)
    let film: OfflineRenderer = try OfflineRenderer(
        size: size, settings: Settings(assignments + ["display.scale=0.675"]),
        context: RenderContext(kernel: allKernels[0], threads: 1))
    var (meter, hands): (FlashMeter, BusyHands) = (FlashMeter(size: size), BusyHands(play))
    try meter.watch(film, playing: &hands, frames: 300)
    #expect(meter.reading.passes, "\(meter.reading)")
}
