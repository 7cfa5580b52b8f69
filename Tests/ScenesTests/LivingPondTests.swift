import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let small: PixelSize = PixelSize(width: 640, height: 360)

/// Water that is played a quarter of a second at a time, with all that it has told of.
private final class Watch {
    let water: WaterScene
    private(set) var events: Queue<SceneEvent> = Queue(capacity: 20000)
    private(set) var time: Double = 0
    private let stage: Stage

    init(_ assignments: [String] = [], size: PixelSize = small, seed: UInt64 = 1, start: Double = 0) throws {
        var stage = Stage(
            size: size, scale: Float(size.height) / 800, kernel: allKernels[0], workers: Workers(count: 1))
        stage.seed = seed
        self.stage = stage
        water = WaterScene(stage: stage, settings: try Settings(assignments), start: Instant(seconds: start))
    }

    var picture: Picture { Renderer(size: stage.size, kernel: stage.kernel, workers: stage.workers).picture(of: water) }

    @discardableResult func run(until end: Double) -> Watch {
        repeat {
            time = min(end, time + 0.25)
            water.advance(to: Instant(seconds: time))
            water.handOver(events: &events)
        } while time < end
        return self
    }

    func touch(_ phases: Touch.Phase..., x: Double = 0.5, y: Double = 0.5) {
        for phase in phases {
            let touch = Touch(time: Instant(seconds: time), phase: phase, id: 1, position: Fraction(x: x, y: y))
            water.receive(touch, color: .white)
        }
    }

    func count(_ kind: SceneEvent.Kind, in span: Range<Double>) -> Int {
        events.filter { $0.kind == kind && span.contains(($0.time - .zero).seconds) }.count
    }
}

@Test func aShowerShowsAllOverWithinFiveSeconds() throws {
    let wet = try Watch(["water.rain=15"]).run(until: 5)
    let quarters = Set(wet.events.map { Int($0.place.x / 320) + 2 * Int($0.place.y / 180) })
    #expect((45...75).contains(wet.count(.drip, in: 0..<5)) && quarters == [0, 1, 2, 3])
    #expect(try !wet.water.waves.field.isFlat && Watch().run(until: 5).water.waves.field.isFlat)
    #expect(try Watch(["water.rain=0.1"]).run(until: 1).count(.drip, in: 0..<1) == 1)
}

@Test func showersComeAndGoAndThenThePondRests() throws {
    let wet = try Watch(["water.rain=10", "general.rest_after=200"], size: PixelSize(width: 160, height: 90))
    wet.run(until: 240)
    let isRaining = stride(from: 0.0, to: 200, by: 5).map { (start: Double) -> Bool in
        wet.count(.drip, in: start..<start + 5) > 0
    }
    #expect(zip(isRaining, isRaining.dropFirst()).filter { $0 != $1 }.count >= 3)
    #expect(wet.water.isAtRest && wet.count(.drip, in: 210..<240) == 0)
    wet.touch(.began, .ended)
    #expect(wet.run(until: 300).count(.drip, in: 240..<300) > 50)
}

@Test(arguments: [1, 2, 3] as [UInt64]) func koiTakeTheFoodThatARestingFingerScatters(seed: UInt64) throws {
    let pond = try Watch(seed: seed)
    pond.touch(.began)
    #expect(pond.run(until: 0.8).water.foodPlaces.isEmpty && pond.run(until: 2.5).water.foodPlaces.count >= 4)
    while pond.time < 25 {
        let known = pond.events.count
        pond.run(until: pond.time + 0.05)
        for bite in pond.events.dropFirst(known) where bite.kind == .surfacing {
            #expect(pond.water.fishPlaces.contains { $0.distance(to: bite.place) < 8 })
        }
    }
    #expect(pond.count(.surfacing, in: 0..<25) >= 12)
    pond.touch(.ended)
    #expect(pond.run(until: 50).water.foodPlaces.isEmpty && pond.run(until: 115).water.isAtRest)
}

@Test(arguments: ["water.food=off", "water.fish=0"]) func noFoodFallsUnlessItIsWanted(assignment: String) throws {
    let pond = try Watch([assignment])
    pond.touch(.began)
    #expect(pond.run(until: 3).water.foodPlaces.isEmpty)
}

@Test func koiDifferAndASeedKeepsThemOnAnyDayAndScreen() throws {
    let fish = try Watch(seed: 7).water.characters
    for (trait, least) in [Float(100), 0.6, 0.25].enumerated() {
        let values = fish.map { $0[trait] }.sorted()
        #expect(values[4] - values[0] > least)
    }
    let later = try Watch(
        ["water.rain=5", "water.lilies=4"], size: PixelSize(width: 320, height: 180), seed: 7, start: 9e6)
    #expect(zip(fish, later.water.characters).allSatisfy { ($0 - $1).max() < 0.01 && ($1 - $0).max() < 0.01 })
    #expect(try Watch(seed: 8).water.characters != fish)
}

@Test func liliesRideAWaveAndComeBackToTheirStems() throws {
    let pond = try Watch(["water.breeze=0", "water.fish=0", "water.leaves=0", "water.lilies=1"])
    let moorings = pond.water.lilyPlaces
    func furthest() -> Float { zip(moorings, pond.water.lilyPlaces).map { $0.distance(to: $1) }.max() ?? 0 }
    pond.touch(.began, .ended, x: 0.24, y: 0.75)
    #expect((1...16).contains { _ in pond.run(until: pond.time + 0.25).time > 0 && furthest() > 1.5 })
    #expect(pond.run(until: 50).water.isAtRest && furthest() < 0.5)
    #expect(try Watch(["water.leaves=0"]).water.lilyPlaces.isEmpty && !Watch().water.lilyPlaces.isEmpty)
}

@Test func daylightIsWarmInTheEveningAndBlueAndDimAtNight() throws {
    func mean(_ assignments: [String]) throws -> SIMD3<Float> {
        let colors = try Watch(assignments).run(until: 0).picture.pixels.map(Color.init)
        return colors.reduce(SIMD3<Float>.zero) { $0 + SIMD3($1.red, $1.green, $1.blue) } / Float(colors.count)
    }
    let plain = try mean(["water.hour=23"])
    let evening = try mean(["water.daylight=on", "water.hour=18"])
    let night = try mean(["water.daylight=on", "water.hour=24"])
    #expect(try mean(["water.daylight=on"]) == plain)
    #expect(evening.x / evening.z > 1.2 * plain.x / plain.z)
    #expect(night.y < 0.55 * plain.y && night.z > 1.3 * night.y)
}

@Test func theHourMovesOnInOneFrameAndAJumpOfTheClockFades() throws {
    let pond = try Watch(["water.daylight=on", "water.fish=0", "water.leaves=0", "water.breeze=0"])
    func tell(_ hour: Float) { pond.water.receive(hour: hour, at: Instant(seconds: pond.time)) }
    tell(20)
    let before = pond.run(until: 1).picture
    tell(20.01)
    #expect(pond.water.isAtRest)
    tell(20.04)
    #expect(!pond.water.isAtRest && pond.run(until: 1.01).water.isAtRest)
    #expect(!pond.picture.matches(before) && pond.picture.difference(from: before).psnr > 38)
    tell(9)
    #expect(pond.run(until: 1.1).picture.difference(from: before).psnr > 35 && !pond.water.isAtRest)
    #expect(pond.run(until: 4.1).picture.difference(from: before).psnr < 25 && pond.water.isAtRest)
}

@Test func rainFoodAndMoonlightAreTheSameAtEveryFrameRate() throws {
    let settings = ["general.scene=water", "water.rain=30", "water.daylight=on", "water.hour=1", "water.breeze=0"]
    let script = Script().tap(at: 0.1, lasting: 3)
    #expect(try script.film(at: 4, fps: 30, settings, threads: 3).picture.matches(script.film(at: 4, settings).picture))
}
