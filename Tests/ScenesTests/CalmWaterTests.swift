import Engine
import Raster
import Scenes
import Services
import Support
import Testing
import Tools
import Touch

/// The share of an arm's-length window that flashes, on a 1080p wall at two thirds of its resolution.
private func flashing(_ assignments: [String], calm: Float, playing source: some TouchSource) throws -> Double {
    let size = PixelSize(width: 1280, height: 720)
    let stage = Stage(size: size, scale: 0.9, kernel: allKernels[0], workers: Workers(count: 1))
    let settings = try Settings(assignments)
    let scene = SceneList.chosen(by: settings).init(stage: stage, settings: settings, start: .zero)
    let renderer = Renderer(size: size, kernel: stage.kernel, workers: stage.workers)
    var meter = FlashMeter(size: size, window: 93)
    var colors = FingerColors(settings: settings)
    var source = source
    scene.setCalm(calm)
    for frame in 0..<180 {
        let time = Instant(seconds: Double(frame) / 60)
        try source.play(until: time) { touch in
            scene.receive(touch, color: colors.assign(touch.id))
            if touch.phase == .ended { colors.release(touch.id) }
        }
        scene.advance(to: time)
        meter.add(renderer.picture(of: scene))
    }
    return meter.reading.worstArea
}

@Test(arguments: ["water", "lens"], BusyHands.Play.allCases)
func aCalmSceneHardlyFlashesUnderTenFingers(scene: String, play: BusyHands.Play) throws {
    #expect(try flashing(["general.scene=\(scene)"], calm: 1, playing: BusyHands(play)) < 0.12)
}

@Test func aChangeOfCalmIsDrawnAndNoCalmChangesNothing() throws {
    let size = PixelSize(width: 320, height: 200)
    let stage = Stage(size: size, kernel: allKernels[0], workers: Workers(count: 1))
    let water = WaterScene(stage: stage, settings: try Settings(["water.breeze=0", "water.fish=0"]), start: .zero)
    let renderer = Renderer(size: size, kernel: stage.kernel, workers: stage.workers)
    func show(calm: Float) -> (picture: Picture, changed: Int) {
        var damage = Damage(size: size)
        water.setCalm(calm)
        water.advance(to: Instant(seconds: 100))
        water.markChanges(in: &damage)
        return (renderer.picture(of: water), damage.pixelCount)
    }
    let first = show(calm: 0).picture
    #expect(show(calm: 0).changed == 0)
    let calmed = show(calm: 1)
    #expect(calmed.changed == 320 * 200 && !calmed.picture.matches(first))
    #expect(show(calm: 0).picture.matches(first))
}

@Test func aKoiSeldomSurfacesAndLeavesRings() throws {
    let size = PixelSize(width: 640, height: 360)
    let stage = Stage(size: size, scale: 0.5, kernel: allKernels[0], workers: Workers(count: 1))
    let water = WaterScene(stage: stage, settings: try Settings(["water.linger=300"]), start: .zero)
    var events = Queue<SceneEvent>(capacity: 100)
    for second in 1...345 {
        let count = events.count
        water.advance(to: Instant(seconds: Double(second)))
        water.handOver(events: &events)
        guard events.count > count else { continue }
        #expect(!water.waves.isAtRest && water.fishPlaces.contains { $0.distance(to: events[count].place) < 60 })
    }
    #expect((4...16).contains(events.count) && events.allSatisfy { $0.kind == .surfacing } && water.isAtRest)
}
