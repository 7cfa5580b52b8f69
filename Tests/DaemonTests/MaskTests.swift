import Config
import Engine
import Media
import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let size: PixelSize = PixelSize(width: 402, height: 242)
private let middle: PixelPoint = PixelPoint(x: 201, y: 121)

private func film(_ assignments: [String], size: PixelSize = size) throws -> OfflineRenderer {
    try OfflineRenderer(
        size: size, settings: Configuration(assignments).settings,
        context: RenderContext(kernel: allKernels[0], threads: 1))
}

private func picture(_ assignments: [String]) throws -> Picture {
    let player = try film(assignments).player
    player.advance(to: Instant(seconds: 1))
    return Sketch { player.draw(on: &$0) }.picture(size: size)
}

/// One scene draws in tiles, and the other in lines.
@Test(arguments: ["ripples", "lens"]) func aCircleIsThePlainPictureTimesASoftEdge(scene: String) throws {
    let plain = try picture(["general.scene=\(scene)"])
    let wanted = Picture(size: size) { point in
        let share = ((121 - point.distance(to: middle)) / 36).clamped(to: 0...1)
        return Color.black.mixed(
            with: Color(rgb: plain[Int(point.x), Int(point.y)]), by: share * share * (3 - 2 * share))
    }
    #expect(try picture(["general.scene=\(scene)", "mask.shape=circle"]).difference(from: wanted).worst <= 2)
}

@Test func aPictureOfACircleIsThatCircleAndABadMaskIsLeftOut() throws {
    let folder = try ScratchFolder()
    let disc = Picture(size: PixelSize(width: 500, height: 500)) {
        $0.distance(to: PixelPoint(x: 250, y: 250)) < 250 ? .white : .black
    }
    let path = try folder.write("disc.png", bytes: try #require(disc.png))
    #expect(try picture(["mask.shape=\(path)"]).difference(from: picture(["mask.shape=circle"])).psnr > 28)
    let ring = try picture(["mask.shape=\(projectRoot)/Tests/Logos/ring.png", "mask.softness=4"])
    #expect([ring[201, 121], ring[201, 24], ring[20, 121]].map { $0 & 255 } == [0, 255, 0])
    let black = try folder.write("black.png", bytes: try #require(Picture(size: size).png))
    for (name, cause) in [(black, "leaves no water"), ("/none.png", "no such file")] {
        let wall = try VirtualWall(["mask.shape=\(name)"])
        wall.run(for: 1)
        #expect(wall.status("problem").joined().contains(cause) && wall.screen.picture[0, 30] & 255 == 255)
    }
}

@Test func landIgnoresFingersAndWhatCannotAimFindsTheWater() throws {
    let wall = try VirtualWall(["mask.shape=circle", "display.max_fps=5", "ripples.lifetime=1"], size: size)
    wall.run(for: 3)
    var felt: [Touch] = []
    wall.probe.onOwnTouch = { touch, _ in felt.append(touch) }
    let flips = wall.screen.flips
    let finger = wall.press(x: 0.1)
    wall.run(for: 1)
    #expect(felt.isEmpty && wall.screen.flips == flips)
    for x in [0.15, 0.4, 0.6, 0.9, 0.95] { wall.send(.moved, id: finger, x: x) }
    wall.send(.ended, id: finger, x: 0.95)
    #expect(felt.map(\.phase) == [.began, .moved, .ended])
    felt = []
    try wall.set("wall.ambient_after=1", "wall.ambient_rate=120")
    wall.run(for: 20)
    let reaches = felt.map {
        PixelPoint(x: Float($0.position.x * 402), y: Float($0.position.y * 242)).distance(to: middle)
    }
    #expect(reaches.count > 50 && reaches.allSatisfy { $0 < 90 })
}

@Test func aSmallTouchOnLandSwirlsNoWater() throws {
    let wall = try VirtualWall(["mask.shape=circle", "hands.enlarge=on", "display.max_fps=5"], size: size)
    wall.run(for: 3)
    var felt = 0
    wall.probe.onOwnTouch = { _, _ in felt += 1 }
    wall.tap(x: 0.15)
    wall.run(for: 3)
    #expect(felt == 0)
}

@Test func somebodyWhoWalksInFromTheLandOrWasThereWhileItWasDeafLands() throws {
    let wall = try VirtualWall(
        ["mask.shape=circle", "tuio.enabled=on", "display.max_fps=5", "ripples.lifetime=1"], size: size)
    wall.run(for: 1)
    wall.send(.goDark)
    for x in [0.05, 0.1, 0.4] { wall.track([0: Fraction(x: x, y: 0.5)], for: 3) }
    #expect(wall.snapshot.dimmer.curtain == 1 && wall.status("today") == ["1 touches, 1 minutes of use"])
    wall.send(.pauseForCleaning)
    wall.track([1: .center], for: 61)
    wall.track([1: Fraction(x: 0.55, y: 0.5)])
    #expect(wall.snapshot.scene?.fingers == 1)
    wall.run(for: 70)
    #expect(wall.status("problem") == [])
}

@Test func wavesReboundFromTheShoreAndMeetAgainInTheMiddle() throws {
    func liveliness(_ shape: String) throws -> (middle: Float, land: Float) {
        let player = try film(
            ["general.scene=water", "water.fish=0", "mask.shape=\(shape)"], size: PixelSize(width: 960, height: 400)
        ).player
        let water = try #require(player.scene as? WaterScene)
        player.drop(at: .center, time: .zero, color: .white)
        var most: (middle: Float, land: Float) = (0, 0)
        for frame in 1...140 {
            player.advance(to: Instant(seconds: Double(frame) / 10))
            if frame > 70 { most.middle = max(most.middle, abs(water.waves.field[120, 50].velocity)) }
            most.land = max(most.land, abs(water.waves.field[60, 50].height))
        }
        return most
    }
    let (open, round) = (try liveliness("off"), try liveliness("circle"))
    #expect(round.land == 0 && open.land > 0 && round.middle > 2 * open.middle, "\(open) \(round)")
}

@Test func frightenedKoiStayWithinTheShoreAndStillLeaveAtTheEnd() throws {
    let player = try film(
        ["general.scene=water", "mask.shape=circle", "water.linger=20", "water.quality=low"], size: size
    ).player
    let water = try #require(player.scene as? WaterScene)
    var random = SeededRandom(seed: 5)
    var farthest: Float = 0
    for tick in 1...1200 {
        let now = Instant(seconds: Double(tick) / 10)
        player.advance(to: now)
        farthest = water.fishPlaces.reduce(farthest) { max($0, $1.distance(to: middle)) }
        guard tick % 15 == 0, let nose = water.fishPlaces.randomPlace(&random) else { continue }
        let place = Fraction(x: Double(nose.x) / 402, y: Double(nose.y) / 242)
        for phase in [Touch.Phase.began, .ended] {
            player.receive(Touch(time: now, phase: phase, id: tick, position: place))
        }
    }
    #expect((90...123).contains(farthest))
    player.advance(to: Instant(seconds: 240))
    #expect(water.isAtRest)
}

extension [PixelPoint] {
    fileprivate func randomPlace(_ random: inout SeededRandom) -> PixelPoint? {
        isEmpty ? nil : self[random.integer(in: indices)]
    }
}

@Test(arguments: [0, 90, 180, 270]) func theMirrorTurnsThePictureAndAllOnIt(rotation: Int) throws {
    let settings = ["display.rotation=\(rotation)", "overlay.text=Pond", "general.scene=lens", "display.max_fps=10"]
    let walls = try [settings, settings].map { try VirtualWall($0, size: size) }
    for wall in walls { wall.run(for: 1) }
    try walls[1].set("display.mirror=on")
    try walls[0].set("display.mirror=off")
    for wall in walls {
        wall.tap(x: 0.2, y: 0.3)
        wall.run(for: 0.25)
    }
    let plain = walls[0].screen.picture
    let wanted = Picture(size: size) {
        let (x, y) = (Int($0.x), Int($0.y))
        return Color(rgb: rotation % 180 == 0 ? plain[size.width - 1 - x, y] : plain[x, size.height - 1 - y])
    }
    #expect(walls[1].screen.picture.difference(from: wanted).worst == 0)
}
