import Engine
import Network
import Raster
import Scenes
import Support
import Testing
import Touch

private let sceneNames: [String] = SceneList.all.map { $0.name }

/// A wall whose left third is flooded by fingers that leap about, and by more beyond it. A frame costs 9 ms, and a
/// tenth of one for each touch that the scene was given since the last.
private func play(_ scene: String, flood: String, taps: [Fraction]) throws -> (
    pictures: [Picture], missed: Int, landed: Int
) {
    let broker = try FakeBroker()
    let settings = [
        "general.scene=\(scene)", "mqtt.host=broker", "share.name=hall", "share.size=8000x540", "share.x=4000",
        "display.scale=0.25", "tuio.enabled=on", "general.flash_guard=off", "display.resolution=full",
        "general.rest_after=1",
        "water.fish=0", "water.quality=low", "lens.speed=300",
    ]
    let wall = try VirtualWall(settings, size: PixelSize(width: 480, height: 135), broker: broker)
    var random = SeededRandom(seed: 8)
    var (given, landed): (Int, Int) = (0, 0)
    wall.probe.onOwnTouch = { touch, _ in landed += touch.origin == .panel && touch.phase == .began ? 1 : 0 }
    wall.screen.nextFrameCost = {
        let count = wall.player?.guestTouches ?? 0
        defer { given = count }
        return .milliseconds(9) + .seconds(0.000_1 * Double(count - given))
    }
    wall.run(for: 3)
    var pictures: [Picture] = []
    let before = wall.snapshot.frames.missed
    for tick in 0..<240 {
        for _ in 0..<4 {
            let places = (0..<60).map { _ in Fraction(x: Double(random.float(in: 0...0.3)), y: Double(random.float())) }
            if flood == "tuio" {
                let first = random.integer(in: 0..<3)
                wall.hardware.trackerPort?.deliver(OSC.cursors(Dictionary(uniqueKeysWithValues: zip(first..., places))))
            } else {
                let entries = places.enumerated().map { id, place in
                    TouchReport.Entry(
                        kind: random.float() < 0.02 ? .ended : .moved, id: UInt32(id), color: 0xD676FF,
                        position: Fraction(x: id % 2 == 0 ? 0.5 + 0.24 * place.x : place.x, y: place.y), time: wall.now)
                }
                let report = TouchReport(sender: 1, sent: wall.now, entries: entries)
                broker.deliver(Message(topic: "pond/shared/hall/touches", payload: report.bytes), at: wall.now)
            }
        }
        let turn = tick / 60 - 1
        if taps.indices.contains(turn) && tick % 60 == 0 {
            wall.send(.began, id: turn, x: taps[turn].x, y: taps[turn].y)
        }
        if taps.indices.contains(turn) && tick % 60 == 30 {
            wall.send(.ended, id: turn, x: taps[turn].x, y: taps[turn].y)
        }
        wall.run(for: 1 / 60)
        if turn >= 0 && tick % 60 == 29 { pictures.append(wall.screen.picture) }
    }
    wall.screen.nextFrameCost = nil
    return (pictures, wall.snapshot.frames.missed - before, landed)
}

@Test(arguments: sceneNames, ["mqtt", "tuio"]) func underAFloodEveryLocalTouchIsDrawnAndNoFrameMissed(
    scene: String, flood: String
) throws {
    let taps = [Fraction(x: 0.9, y: 0.3), Fraction(x: 0.75, y: 0.6), Fraction(x: 0.88, y: 0.7)]
    // On the far side, so that the flood yields alike in both.
    let without = try play(scene, flood: flood, taps: taps.map { Fraction(x: 0.05, y: $0.y) })
    let with = try play(scene, flood: flood, taps: taps)
    #expect([with.missed, with.landed] == [0, 3])
    for (index, tap) in taps.enumerated() {
        func near(_ picture: Picture) -> Picture {
            Picture(size: PixelSize(width: 80, height: 135)) {
                Color(rgb: picture[Int($0.x) + Int(tap.x * 480) - 40, Int($0.y)])
            }
        }
        #expect(near(with.pictures[index]).count(differingFrom: near(without.pictures[index])) > 10)
    }
}

@Test(arguments: ["lens", "ripples"]) func aCrowdOfOthersPushesOutNoWaveOfTheScreensOwn(scene: String) throws {
    // The wave has to outlast the crowd's 2.4 seconds.
    let settings = [
        "general.scene=\(scene)", "general.preset=gentle", "lens.speed=100", "lens.duration=5",
        "general.flash_guard=off",
    ]
    let pictures = try [true, false].map { isTapped in
        let wall = try VirtualWall(settings, size: PixelSize(width: 1200, height: 120))
        wall.run(for: 20)
        wall.tap(x: isTapped ? 0.9 : 0.02)
        for id in 0..<200 {
            for phase in [Touch.Phase.began, .ended] {
                let place = Fraction(x: Double(id % 10) / 25, y: Double(id / 10 % 3) / 2)
                wall.send(.touch(Touch(time: wall.now, phase: phase, id: id, position: place, origin: .tracker)))
            }
            wall.run(for: 0.012)
        }
        return wall.screen.picture
    }
    let right = pictures.map { picture in
        Picture(size: PixelSize(width: 300, height: 120)) { Color(rgb: picture[900 + Int($0.x), Int($0.y)]) }
    }
    #expect(right[0].count(differingFrom: right[1]) > 200)
}
