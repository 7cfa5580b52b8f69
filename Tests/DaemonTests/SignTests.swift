import Engine
import Media
import Raster
import Scenes
import Support
import System
import Testing

private let size: PixelSize = PixelSize(width: 800, height: 480)

extension Picture {
    /// The box round what differs.
    fileprivate func changes(from other: Picture) -> PixelRect? {
        let places = pixels.indices.filter { pixels[$0] != other.pixels[$0] }
        let columns = places.map { $0 % size.width }
        guard let first = places.first, let last = places.last else { return nil }
        return PixelRect(
            x: (columns.min() ?? 0)..<(columns.max() ?? 0) + 1, y: first / size.width..<last / size.width + 1)
    }
}

@Test func aClockAtRestCostsOneSmallFrameAMinuteAndDrifts() throws {
    let wall = try VirtualWall(["overlay.clock=on", "ripples.lifetime=1", "display.max_fps=10"], size: size)
    wall.run(for: 30)
    let blank = wall.screen.picture
    #expect(blank.isAll(.white))
    wall.hardware.clockAtZero = 10 * 3600
    wall.run(for: 60)
    let (flips, wakeUps) = (wall.screen.flips, wall.wakeUps)
    var tops: Set<Int> = []
    for _ in 0..<10 {
        let before = wall.screen.picture
        wall.run(for: 60)
        let box = try #require(wall.screen.picture.changes(from: before))
        #expect(box.x.lowerBound > 640 && box.y.upperBound < 100)
        tops.insert(try #require(wall.screen.picture.changes(from: blank)).y.lowerBound)
    }
    #expect(wall.screen.flips - flips == 10 && wall.wakeUps - wakeUps <= 40 && tops.count > 3)
}

@Test(arguments: ["FFFFFF", "000000", "808080"], ["Stadtmuseum <b>", "متحف المدينة"])
func textIsLegibleOnAnyBackgroundInItsCorner(background: String, text: String) throws {
    let wall = try VirtualWall(
        ["ripples.background=\(background)", "ripples.lifetime=1", "display.max_fps=5"], size: size)
    wall.run(for: 3)
    let before = wall.screen.picture
    try wall.set("overlay.text=\(text)", "overlay.text_corner=top_left")
    wall.run(for: 3)
    let picture = wall.screen.picture
    let box = try #require(picture.changes(from: before))
    let levels = box.y.flatMap { y in box.x.map { Int(picture[$0, y] >> 8 & 255) } }.sorted()
    #expect(box.x.upperBound < 400 && box.y.upperBound < 100 && wall.status("problem").isEmpty)
    #expect(levels[levels.count * 97 / 100] - levels[levels.count * 3 / 100] > 140)
}

@Test func aLogoKeepsItsHoleAndAMissingOneIsExplained() throws {
    let wall = try VirtualWall(["ripples.background=FFEECC", "ripples.lifetime=1", "display.max_fps=5"], size: size)
    wall.run(for: 3)
    let before = wall.screen.picture
    try wall.set("overlay.logo=\(projectRoot)/Tests/Logos/ring.png")
    wall.run(for: 3)
    let picture = wall.screen.picture
    let box = try #require(picture.changes(from: before))
    let (x, y) = (box.x.lowerBound + box.x.count / 2, box.y.lowerBound + box.y.count / 2)
    #expect(x > 600 && y > 350 && (98...102).contains(box.y.count))
    #expect(picture[x, y] & 0xFFFFFF == 0xFFEECC && picture[x - 40, y] & 0xFFFFFF == 0x102060)
    try wall.set("overlay.logo=/none.png")
    wall.run(for: 1)
    #expect(wall.status("problem").joined().contains("cannot show the logo '/none.png'"))
}

@Test func containShowsAPortraitWhole() throws {
    let folder = try ScratchFolder()
    let portrait = Picture(size: PixelSize(width: 60, height: 120)) { Color(rgb: $0.y < 12 ? 0xFF0000 : 0x0000FF) }
    let path = try folder.write("portrait.png", bytes: try #require(portrait.png))
    for (fit, top) in [("cover", 0x0000FF), ("contain", 0xFF0000)] as [(String, UInt32)] {
        let wall = try VirtualWall([
            "general.scene=lens", "lens.picture=\(path)", "lens.fit=\(fit)", "display.max_fps=5",
        ])
        wall.run(for: 20)
        #expect(wall.screen.picture[80, 4] & 0xFFFFFF == top && wall.screen.picture[80, 92] & 0xFFFFFF == 0x0000FF)
    }
}

@Test func aFoldersPicturesFadeInTurnAndABrokenOneIsPassedOver() throws {
    let folder = try ScratchFolder()
    for (name, rgb) in [("a.png", 0xFF0000), ("C.PNG", 0x0000FF), ("._a.png", 0x00FF00)] as [(String, UInt32)] {
        let picture = Picture(size: PixelSize(width: 16, height: 16)) { _ in Color(rgb: rgb) }
        try folder.write(name, bytes: try #require(picture.png))
    }
    try folder.write("b.jpg", "not a picture")
    let wall = try VirtualWall([
        "general.scene=lens", "lens.picture=\(folder.path)", "wall.picture_every=30", "display.max_fps=10",
    ])
    wall.run(for: 25)
    #expect(wall.screen.picture.isAll(Color(rgb: 0xFF0000)))
    var reds: Set<UInt32> = []
    wall.onFrame = { reds.insert(wall.screen.picture[0, 0] >> 16 & 255) }
    wall.run(for: 30)
    #expect(wall.screen.picture.isAll(Color(rgb: 0x0000FF)) && reds.count > 10)
    wall.run(for: 60)
    #expect(wall.screen.picture.isAll(Color(rgb: 0xFF0000)))
    withExtendedLifetime(folder) {}
}
