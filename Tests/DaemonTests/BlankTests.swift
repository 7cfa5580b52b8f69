import Raster
import Scenes
import Support
import Testing
import Touch

/// A ripple that stays on the screen, and changes every frame, for two minutes.
private let moving: [String] = ["ripples.speed=1", "ripples.lifetime=120"]

/// Linux's `ondemand` governor on a Pi 4: every 100 ms, full speed after a load of over half, and otherwise a speed
/// that follows the load down to 40%.
private struct SlowClock {
    private var speed: Double = 0.4
    private var sampleStart: Instant = .zero
    private var busy: Interval = .zero

    mutating func time(for work: Interval, at now: Instant) -> Interval {
        if now - sampleStart >= .milliseconds(100) {
            let load = busy.seconds / (now - sampleStart).seconds
            speed = load > 0.5 ? 1 : 0.4 + 0.6 * load
            sampleStart = now
            busy = .zero
        }
        busy += work * (1 / speed)
        return work * (1 / speed)
    }
}

/// Frames vary by a tenth either way, and a thread wakes up to 2 ms late.
private func shareOfBlanks(load: Double, hasSpareBuffer: Bool = true, seconds: Double = 20) throws -> Double {
    let pond = try VirtualWall(["ripples.speed=1", "ripples.lifetime=30", "ripples.limit=100"])
    var random = SeededRandom(seed: 5)
    var cpu = SlowClock()
    pond.screen.hasSpareBuffer = hasSpareBuffer
    pond.hardware.wakeDelay = { .seconds(Double(random.float(in: 0...0.002))) }
    pond.run(for: 40)
    pond.screen.nextFrameCost = { [unowned pond] in
        cpu.time(for: pond.screen.refreshPeriod * (load * Double(random.float(in: 0.9...1.1))), at: pond.now)
    }
    let flips = pond.screen.flips
    pond.tap()
    pond.run(for: seconds)
    #expect(pond.screen.trespasses == 0)
    return Double(pond.screen.flips - flips) / (60 * seconds)
}

@Test(arguments: [0.05, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])
func afterARestOnASlowClockNearlyEveryBlankGetsAFrame(load: Double) throws {
    #expect(try shareOfBlanks(load: load) >= 0.99)
}

@Test func itTakesTheThirdBufferToHoldAHighLoadAndToUseAllOfAnOverload() throws {
    #expect(try shareOfBlanks(load: 0.9, hasSpareBuffer: false) < 0.9)
    // For the second or so until the governor settles for half the rate.
    #expect(try shareOfBlanks(load: 1.3, hasSpareBuffer: false, seconds: 1.2) < 0.51)
    #expect(try shareOfBlanks(load: 1.3, seconds: 1.2) > 0.65)
}

/// Two milliseconds of drawing start 5.5 ms before the blank, so a touch waits from that to a period more.
@Test func aCheapScenesTouchIsShownAtTheFirstBlankThatItCouldMake() throws {
    let pond = try VirtualWall(moving)
    pond.run(for: 2)
    for _ in 0..<200 {
        pond.tap()
        pond.run(for: 0.0371)
    }
    let latencies = Array(pond.snapshot.frames.latencies)
    #expect(latencies.count == 200 && latencies.allSatisfy { (5.4...22.2).contains($0) })
}

@Test(arguments: [2, 15]) func eachFrameShowsTheMomentOfItsBlank(frameCost: Int) throws {
    let pond = try VirtualWall(moving, rate: 62.5)
    pond.screen.frameCost = .milliseconds(frameCost)
    pond.run(for: 1)
    var shown: [Instant] = []
    pond.screen.nextFrameCost = { [unowned pond] in
        pond.player.map { shown.append($0.router.now) }
        return .milliseconds(frameCost)
    }
    pond.run(for: 1)
    pond.screen.nextFrameCost = nil
    pond.run(for: 0.1)
    let blanks = pond.screen.blanks.map { Instant.zero + .milliseconds(16 * $0) }
    #expect(shown.count > 60 && shown == Array(blanks.drop { $0 < shown[0] }.prefix(shown.count)))
}

@Test func afterAStallThePictureNeitherRunsAheadNorStandsStill() throws {
    let pond = try VirtualWall(moving)
    pond.run(for: 1)
    var leads: [Double] = []
    pond.screen.nextFrameCost = { [unowned pond] in
        pond.player.map { leads.append(($0.router.now - pond.now).milliseconds) }
        return .milliseconds(leads.count == 5 ? 500 : 2)
    }
    pond.run(for: 2)
    #expect(leads.count > 80 && leads.allSatisfy { $0 < 51 })
}

@Test func missedBlanksAreCountedAndARestIsNot() throws {
    let pond = try VirtualWall(["ripples.lifetime=5", "ripples.speed=5"])
    var frame = 0
    pond.screen.nextFrameCost = {
        frame += 1
        return .milliseconds(frame % 100 == 0 ? 60 : 2)
    }
    pond.run(for: 10)
    let blanks = pond.screen.blanks
    let missed = blanks[blanks.count - 1] - blanks[0] + 1 - blanks.count
    pond.screen.nextFrameCost = nil
    pond.tap()
    pond.run(for: 10)
    #expect(missed >= 6 && pond.snapshot.frames.missed == missed)
}
