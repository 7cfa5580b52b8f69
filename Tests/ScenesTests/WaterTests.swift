import Glibc
import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let small: PixelSize = PixelSize(width: 640, height: 360)
private let year: Double = 400 * 86400

private func makeWater(size: PixelSize = small, _ assignments: [String] = []) throws -> WaterScene {
    let stage: Stage = Stage(size: size, scale: 0.5, kernel: allKernels[0], workers: Workers(count: 1))
    return WaterScene(stage: stage, settings: try Settings(assignments), start: .zero)
}

extension WaterScene {
    fileprivate func touch(
        _ phases: Touch.Phase..., at point: PixelPoint, time: Double, id: Int = 1, origin: Touch.Origin = .panel
    ) {
        let place: Fraction = Fraction(
            x: Double(point.x) / Double(small.width), y: Double(point.y) / Double(small.height))
        for phase in phases {
            receive(
                Touch(time: Instant(seconds: time), phase: phase, id: id, position: place, origin: origin),
                color: .white)
        }
    }

    /// The share of the picture that has changed by this time.
    @discardableResult fileprivate func change(by time: Double) -> Double {
        var damage: Damage = Damage(size: small)
        advance(to: Instant(seconds: time))
        markChanges(in: &damage)
        return Double(damage.pixelCount) / Double(small.width * small.height)
    }
}

private let middle: PixelPoint = PixelPoint(x: 320, y: 180)

@Test(arguments: ["water.speed=1", "water.speed=0.3", "water.damping=0", "water.fish=24", "general.preset=lively"])
func thePondRestsWithinNinetySecondsOfTheLastTouch(assignment: String) throws {
    let water: WaterScene = try makeWater([assignment])
    var hands: BusyHands = BusyHands(.scribbling)
    try hands.play(until: Instant(seconds: 10)) { water.receive($0, color: .white) }
    for id in 1...10 { water.touch(.ended, at: middle, time: 10, id: id) }
    var (time, lastSeen): (Double, [PixelPoint]) = (10, [])
    while !water.isAtRest && time < 200 {
        time += 0.25
        water.change(by: time)
        if !water.fishPlaces.isEmpty { lastSeen = water.fishPlaces }
    }
    print("With \(assignment) the pond rests \(time - 10) s after the last touch.")
    #expect(time > 55 && time < 100 && water.change(by: time + 0.01) == 0 && water.change(by: year) == 0)
    // The last koi swam out: it did not vanish.
    #expect(lastSeen.allSatisfy { abs($0.x - 320) > 380 || abs($0.y - 180) > 240 })
}

@Test func aGapOfMonthsIsJumpedAndTheKoiComeBackOnlyForAFinger() throws {
    let water: WaterScene = try makeWater()
    water.touch(.began, .ended, at: middle, time: 1)
    water.change(by: year)
    #expect(water.isAtRest && water.fishPlaces.isEmpty)
    water.touch(.began, .ended, at: middle, time: year, origin: .ambient)
    water.change(by: year + 2)
    #expect(!water.waves.field.isFlat && water.fishPlaces.isEmpty)
    water.touch(.began, .ended, at: middle, time: year + 2, id: 2)
    water.change(by: year + 2.02)
    #expect(water.fishPlaces.allSatisfy { abs($0.x - 320) > 320 || abs($0.y - 180) > 180 })
    water.change(by: year + 9)
    #expect(water.fishPlaces.filter { abs($0.x - 320) < 320 && abs($0.y - 180) < 180 }.count == 5)
}

@Test func aKoiDartsFromASplashAndComesToARestingFinger() throws {
    let (calm, splashed): (WaterScene, WaterScene) = (try makeWater(["water.fish=1"]), try makeWater(["water.fish=1"]))
    let spot: PixelPoint = calm.fishPlaces[0]
    splashed.touch(.began, at: spot, time: 0)
    for water in [calm, splashed] { water.change(by: 0.9) }
    #expect(splashed.fishPlaces[0].distance(to: spot) > 2 * calm.fishPlaces[0].distance(to: spot))
    let distances: [Float] = (12..<30).map { second in
        splashed.change(by: Double(second))
        return splashed.fishPlaces[0].distance(to: spot)
    }
    #expect(distances.sorted()[9] < 35, "\(distances)")
}

@Test func koiKeepApartAndInView() throws {
    let water: WaterScene = try makeWater(size: PixelSize(width: 711, height: 400), ["water.linger=600"])
    var (close, outside): (Int, Int) = (0, 0)
    for second in 1...300 {
        water.change(by: Double(second))
        let noses: [PixelPoint] = water.fishPlaces
        outside += noses.filter { abs($0.x - 355) > 355 || abs($0.y - 200) > 200 }.count
        close += noses.filter { nose in noses.contains { $0 != nose && $0.distance(to: nose) < 25 } }.count
    }
    #expect(close < 30 && outside < 75, "of 1500: \(close) close, \(outside) outside")
}

@Test func wavesPushALeafAway() throws {
    let (calm, splashed): (WaterScene, WaterScene) = (try makeWater(), try makeWater())
    let leaf: PixelPoint = calm.leafPlaces[0]
    for tap in 0..<3 {
        splashed.touch(.began, .ended, at: PixelPoint(x: leaf.x + 70, y: leaf.y), time: Double(2 * tap))
    }
    for water in [calm, splashed] { water.change(by: 7) }
    #expect(splashed.leafPlaces[0].x < calm.leafPlaces[0].x - 5, "\(splashed.leafPlaces[0]) \(calm.leafPlaces[0])")
}

@Test func withNoBreezeOnlyWhatIsDisturbedIsDrawn() throws {
    let water: WaterScene = try makeWater(["water.breeze=0", "water.fish=0", "water.leaves=0"])
    #expect(water.change(by: 0) == 1 && water.change(by: 1) == 0 && water.isAtRest)
    water.touch(.began, .ended, at: PixelPoint(x: 30, y: 30), time: 2)
    water.change(by: 2.1)
    #expect((0.01...0.25).contains(water.change(by: 2.4)))
}

/// Frame by frame, only what is marked is drawn, and the caustics only near changed waves.
@Test(arguments: [
    "water.breeze=0 water.quality=high", "water.breeze=0 water.quality=medium", "water.breeze=0 water.quality=low",
    "water.linger=1 water.speed=1.7", "general.scene=ripples ripples.fish=4 ripples.leaves=3 ripples.linger=1",
])
func drawingOnlyTheChangesGivesTheWholePicture(assignments: String) throws {
    let settings: [String] =
        ["general.scene=water", "display.scale=0.6"] + assignments.split(separator: " ").map(String.init)
    let script: Script = Script().tap(x: 0.8, y: 0.7, at: 0.5).stroke(from: 1, to: 1.3) {
        Fraction(x: 0.1 * $0, y: 0.2)
    }
    let size: PixelSize = PixelSize(width: 701, height: 403)
    for (time, fps) in [(1.5, 30.0), (50, 3)] {
        let stepped: OfflineRenderer = try script.film(at: time, fps: fps, size: size, settings, threads: 3)
        #expect(try stepped.picture.matches(script.film(at: time, size: size, settings).picture), "at \(time) s")
    }
}

@Test func ripplesShowItsKoiUntilTheyLeaveAndThenRests() throws {
    let settings: [String] = ["ripples.fish=3", "ripples.linger=5"]
    let (early, late): (OfflineRenderer, OfflineRenderer) = (
        try Script().film(at: 1, settings), try Script().film(at: 45, fps: 2, settings)
    )
    #expect(!early.picture.isAll(.white) && !early.player.scene.isAtRest)
    #expect(late.picture.isAll(.white) && late.player.scene.isAtRest)
}

@Test(arguments: ["16x16", "8192x16", "17x2000"], [0.25, 8])
func theExtremesOfEverySettingDrawSomething(shape: String, scale: Double) throws {
    let least: String = "depth=0 speed=0.3 damping=0 splash=0.1 swell=0 breeze=0 caustics=0 reflection=0 dye=0 fish=0"
    let most: String = "depth=3 speed=2 damping=20 splash=3 swell=2 breeze=3 caustics=2 reflection=5 dye=1 fish=24"
    let script: Script = (0..<256).reduce(Script()) { script, finger in
        script.stroke(from: 0, to: 0.3, rate: 10) { Fraction(x: Double(finger) / 255, y: $0) }
    }
    for keys in [least + " leaves=0 floor_contrast=0 quality=low", most + " leaves=24 picture=sand"] {
        let settings: [String] =
            ["general.scene=water", "display.scale=\(scale)"]
            + keys.split(separator: " ").map { "water.\($0)" }
        let film: OfflineRenderer = try script.film(at: 0.5, fps: 10, size: try #require(PixelSize(shape)), settings)
        #expect(Set(film.picture.pixels).count > 1)
    }
}

@Test func theCoarsestWaterIsItsLowQuality() throws {
    let (late, low): (WaterScene, WaterScene) = (try makeWater(), try makeWater(["water.quality=low"]))
    #expect(low.coarseSteps == 0)
    late.setCoarseness(late.coarseSteps)
    for water in [late, low] { water.change(by: 0.1) }
    let renderer: Renderer = Renderer(size: small, kernel: allKernels[0], workers: Workers(count: 1))
    #expect(renderer.picture(of: late).matches(renderer.picture(of: low)))
}
