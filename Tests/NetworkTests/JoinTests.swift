import Raster
import Scenes
import Support
import Testing
import Touch

private let script: Script = Script().tap(x: 0.49, at: 1.8).stroke(from: 0, to: 2) {
    Fraction(x: 0.2 + 0.6 * $0, y: 0.3 + 0.4 * $0 * $0)
}

private func halves(_ settings: [String]) throws -> [Picture] {
    try [0, 160].map { (x: Int) -> Picture in
        try script.film(at: 2, settings + ["display.scale=2", "share.size=320x100", "share.x=\(x)"]).picture
    }
}

private let joining: [(settings: [String], decibels: Double)] = [
    (["ripples.wind=30", "ripples.current=5 2", "ripples.limit=90"], 48),
    (["ripples.shape=square", "ripples.width=9"], 48),
    (["general.scene=lens", "lens.picture=stripes"], 55), (["general.scene=lens"], 55),
    (["general.scene=pulse"], 48), (["general.scene=sparks", "sparks.mirror=on"], 48), (["general.scene=rain"], 48),
    (["general.scene=water", "water.fish=0", "water.leaves=0"], 30),
]

@Test(arguments: joining) func twoHalvesMatchOneWidePicture(settings: [String], decibels: Double) throws {
    let wide: Picture = try script.film(at: 2, size: PixelSize(width: 640, height: 200), settings + ["display.scale=2"])
        .picture
    var joined: Picture = Picture(size: wide.size)
    for (half, part) in try halves(settings).enumerated() {
        for index in part.pixels.indices { joined[320 * half + index % 320, index / 320] = part.pixels[index] }
    }
    #expect(joined.difference(from: wide).psnr >= decibels)
}

@Test(arguments: ["ripples", "water"]) func eachScreenHasKoiOfItsOwn(scene: String) throws {
    let pictures: [Picture] = try [0, 320].map { (x: Int) -> Picture in
        let unlit: [String] = ["water.floor_brightness=0", "water.swell=0", "water.reflection=0", "ripples.fish=3"]
        return try Script().film(at: 0, unlit + ["general.scene=\(scene)", "share.size=640x200", "share.x=\(x)"])
            .picture
    }
    #expect(pictures[0].difference(from: pictures[1]).psnr < 35)
}

/// The left end of a pond of ten screens, soon after one tap on it and perhaps a crowd at the far end.
private func leftEnd(_ settings: [String], isCrowded: Bool) throws -> Picture {
    let wall: VirtualWall = try VirtualWall(settings + ["share.size=10000x96"])
    wall.run(for: 0.1)
    wall.tap(x: 0.2)
    for number in 0..<(isCrowded ? 20_000 : 0) {
        for phase in [Touch.Phase.began, .ended] {
            let touch = Touch(
                time: wall.now, phase: phase, id: 1000 + number, position: Fraction(x: 1, y: 0.5), origin: .neighbor)
            wall.daemon.commands.send(.touch(touch, color: .black))
        }
    }
    wall.run(for: 0.3)
    return wall.screen.picture
}

@Test(arguments: ["ripples", "lens", "water"]) func aCrowdFarAwayTakesNothingFromThisScreen(scene: String) throws {
    let settings: [String] = ["general.scene=\(scene)", "water.fish=0", "water.leaves=0"]
    #expect(try leftEnd(settings, isCrowded: true).matches(leftEnd(settings, isCrowded: false)))
}

@Test func underAFixedLimitAScreenCountsTheWholePondsRipplesAndKeepsItsOwn() throws {
    let wall = try VirtualWall(["ripples.limit=500", "share.size=10000x96"])
    wall.tap(x: 0.2)
    for number in 0..<1000 {
        for phase in [Touch.Phase.began, .ended] {
            let edge = Fraction(x: 1, y: 0.5)
            wall.send(.touch(Touch(time: wall.now, phase: phase, id: number, position: edge, origin: .neighbor)))
        }
        wall.run(for: 0.001)
    }
    wall.run(for: 0.1)
    #expect(wall.player?.scene.population == 500 && !wall.screen.picture.isAll(.white))
}

@Test func aRippleThatWillDriftInFromFarAwayIsKept() throws {
    let populations: [Int?] = try ["0", "-200 0"].map { (current: String) -> Int? in
        let wall: VirtualWall = try VirtualWall(["share.size=2000x96", "ripples.current=\(current)"])
        let touch = Touch(time: .zero, phase: .began, id: 9, position: Fraction(x: 1, y: 0.5), origin: .neighbor)
        wall.send(.touch(touch, color: .black))
        return wall.player?.scene.population
    }
    // The first is the one that greets a new screen.
    #expect(populations == [1, 2])
}

@Test func aWashedOutLensHasOneToneOnBothSidesOfTheJoin() throws {
    let pictures: [Picture] = try [0, 1500].map { (x: Int) -> Picture in
        try Script().film(at: 0, ["general.scene=lens", "lens.contrast=0", "share.size=3000x200", "share.x=\(x)"])
            .picture
    }
    #expect(pictures[0].difference(from: pictures[1]).worst <= 1)
}

@Test func aCobwebIsReportedWhereItIsOnItsOwnScreen() throws {
    let wall: VirtualWall = try VirtualWall(["share.size=1600x96", "share.x=800"])
    wall.press(x: 0.25, y: 0.5)
    wall.run(for: 61)
    wall.tap()
    let place: Fraction = try #require(wall.player?.router.stuckPositions.first)
    #expect(place.distance(to: Fraction(x: 0.25, y: 0.5)) < 0.001)
}
