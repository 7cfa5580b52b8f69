import Glibc
import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let size: PixelSize = PixelSize(width: 320, height: 200)
private let blue: Color = Color(rgb: 0x76D6FF)

private func loop(_ share: Double) -> Fraction {
    Fraction(x: 0.5 + 0.5 * sin(9 * share), y: 0.5 + 0.5 * sin(15 * share))
}

@Test(arguments: [1.0, 2.7]) func aScribbleAgreesWithTheFormula(scale: Double) throws {
    let script: Script = Script().stroke(from: 0, to: 6, along: loop)
    let rings: [PlainRing] = script.touches.filter { $0.phase != .ended }.map { touch in
        let age: Float = Float((Instant(seconds: 6) - touch.time).seconds)
        return PlainRing(
            center: PixelPoint(x: Float(touch.position.x) * 320, y: Float(touch.position.y) * 200),
            radius: 40 * age * Float(scale), width: 2 * Float(scale), color: blue.mixed(with: .white, by: age / 14))
    }
    let difference = try script.film(at: 6, ["display.scale=\(scale)"]).picture.difference(
        from: rings.picture(size: size))
    #expect(difference.psnr >= 55 && difference.worst <= 4)
}

@Test func ripplesAreBornOnLandingAndMovingButNotWithinEightMilliseconds() throws {
    #expect(try Script().tap().film(at: 1).player.scene.population == 1)
    // Of reports 5 ms apart, every second one counts.
    #expect(try Script().stroke(from: 0, to: 1, rate: 200, along: loop).film(at: 2).player.scene.population == 100)
}

@Test func thePondIsCleanAndAtRestWhenTheLastRippleHasLived() throws {
    #expect(try Script().tap().film(at: 13.99).compositor.nextChange != nil)
    let film: OfflineRenderer = try Script().tap().film(at: 14, fps: 10, ["general.metrics=on", "ripples.speed=5"])
    #expect(film.compositor.nextChange == nil)
    #expect(film.picture.isAll(.white))
}

@Test func theCounterFadesInWithTheFirstRippleAndOutWithTheLast() throws {
    func darkest(at time: Double) throws -> UInt32 {
        try Script().tap(at: 1).film(at: time, ["general.metrics=on", "ripples.opacity=0"]).picture.pixels.min() ?? 0
    }
    #expect(try darkest(at: 0.9) == 0xFFFF_FFFF)
    #expect(try darkest(at: 1.2) > darkest(at: 3))
    #expect(try darkest(at: 14.5) > darkest(at: 3))
}

@Test func dropRemovesTheOldestAtTheLimitAndFadeDimsItFirst() throws {
    let taps: Script = (0..<8).reduce(Script()) {
        $0.tap(x: (Double($1) + 0.5) / 8, at: Double($1) * 0.001, lasting: 0)
    }
    func ink(ofTap index: Int, _ settings: [String]) throws -> Int {
        let picture: Picture = try taps.film(at: 0.25, settings).picture
        return (index * 40..<index * 40 + 40).reduce(0) { $0 + 255 - Int(picture[$1, 100] >> 16 & 255) }
    }
    let full: Int = try ink(ofTap: 0, [])
    #expect(try ink(ofTap: 0, ["ripples.limit=7", "ripples.crowding=drop"]) == 0)
    #expect(try ink(ofTap: 0, ["ripples.limit=8", "ripples.crowding=drop"]) == full)
    #expect(try abs(ink(ofTap: 0, ["ripples.limit=8"]) - full / 2) <= 3)
    #expect(try ink(ofTap: 1, ["ripples.limit=8"]) == ink(ofTap: 1, []))
}

@Test(arguments: [("auto", 250), ("900", 600)]) func onlyAnAutomaticLimitGivesWayToLateFrames(limit: String, left: Int)
    throws
{
    let player = try Script().stroke(from: 0, to: 10, along: loop).film(at: 10, ["ripples.limit=\(limit)"]).player
    for _ in 0..<200 {
        let before: Int = player.scene.population
        player.scene.adapt(toLoad: 1.5)
        player.advance(to: Instant(seconds: 10))
        #expect(before - player.scene.population <= 13)
    }
    #expect(player.scene.population == left)
}

/// On a machine that can draw `capacity` ripples in a frame's time, from an empty pond.
@Test(arguments: [(10, 1500), (400, 1500), (10, 9000), (3000, 9000)])
func anAutomaticLimitMeetsARushBeforeAFrameIsLate(perFrame: Int, capacity: Int) throws {
    let player = try Script().film(at: 0).player
    var loads: [Double] = []
    for frame in 0..<800 {
        let now: Instant = Instant(seconds: Double(frame) / 60)
        for _ in 0..<(frame < 10 ? 0 : perFrame) { player.drop(at: .center, time: now, color: .black) }
        player.advance(to: now)
        loads.append(0.1 + 0.9 * Double(player.scene.population) / Double(capacity))
        player.scene.adapt(toLoad: loads[frame])
    }
    #expect(loads.allSatisfy { $0 < 0.75 } && loads[799] > 0.45)
}
