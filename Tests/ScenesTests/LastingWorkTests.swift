import Glibc
import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let scenes: [String] = ["sand", "mist", "leaves"]
private let stroke: Script = Script().stroke(from: 0.2, to: 1.2) { Fraction(x: 0.3 + 0.3 * $0, y: 0.45) }
/// To and fro over the whole screen.
private let everywhere: Script = (0..<8).reduce(Script()) { (script: Script, row: Int) -> Script in
    script.stroke(from: 0.1, to: 2) { Fraction(x: $0, y: (Double(row) + 0.5) / 8) }
}

private func settings(_ scene: String, _ more: String...) -> [String] {
    ["general.scene=" + scene, "display.scale=0.25"] + more
}

@Test(arguments: ["sand", "mist"], Mood.allCases) func aStrokeIsStillThereWhenTheSceneSleeps(scene: String, mood: Mood)
    throws
{
    let look = settings(scene, "general.preset=\(mood)")
    let untouched = try Script().film(at: 0, look)
    let film = try stroke.film(at: 21.2, look)
    let fresh = try stroke.film(at: 2, look).picture.count(differingFrom: untouched.picture)
    #expect(untouched.compositor.nextChange == nil)
    #expect(fresh > 1500 && film.picture.count(differingFrom: untouched.picture) >= fresh * 9 / 10)
    let wake = try #require(film.compositor.nextChange)
    #expect(wake > Instant(seconds: 90))
}

@Test(arguments: scenes, ["none", "contrast"]) func workLooksTheSameAt30And120FramesASecond(scene: String, mood: String)
    throws
{
    let look = settings(scene, "general.preset=" + mood, "leaves.fall=120")
    let play = stroke.tap(x: 0.76, y: 0.3, at: 0.5, lasting: 2)
    let direct = try play.film(at: 5, look).picture
    for fps in [30.0, 120] { #expect(try play.film(at: 5, fps: fps, look).picture.matches(direct), "\(fps)") }
}

@Test(arguments: scenes, [Touch.Origin.tracker, .button]) func aFootOrASwitchWorksAsAFingerDoesWithinAMask(
    scene: String, origin: Touch.Origin
) throws {
    func picture(after script: Script, by origin: Touch.Origin) throws -> Picture {
        let film = try Script().film(at: 0, settings(scene, "mask.shape=circle", "leaves.fish=0", "leaves.fall=0"))
        for touch in script.touches {
            film.receive(
                Touch(time: touch.time, phase: touch.phase, id: touch.id, position: touch.position, origin: origin))
        }
        var nothing = Script()
        try film.advance(to: Instant(seconds: 20), playing: &nothing)
        return film.picture
    }
    let untouched = try picture(after: Script(), by: .panel)
    // It leaves the circle, whose radius is 100 pixels.
    let step =
        origin == .button ? Script().tap() : Script().stroke(from: 0, to: 1) { Fraction(x: 0.5 + 0.5 * $0, y: 0.5) }
    let marked = try picture(after: step, by: origin)
    #expect(marked.count(differingFrom: untouched) > 300)
    #expect(
        try marked.count(differingFrom: untouched) >= picture(after: step, by: .panel).count(differingFrom: untouched)
            * 9 / 10)
    #expect((265..<320).allSatisfy { marked[$0, 100] & 0xFFFFFF == 0 })
}

@Test func theWindSmoothsTheSandOnceAndAFingerStopsIt() throws {
    let look = settings("sand", "sand.stay=5")
    let untouched = try Script().film(at: 0, look).picture
    #expect(try stroke.film(at: 4, look).compositor.nextChange == Instant(seconds: 6.2))
    let blown = try stroke.film(at: 27, fps: 5, look)
    #expect(blown.picture.matches(untouched) && blown.compositor.nextChange == nil)
    let stopped = try stroke.tap(x: 0.02, y: 0.02, at: 7).tap(x: 0.02, y: 0.02, at: 11).film(at: 15, look)
    #expect(stopped.player.isAtRest && stopped.picture.count(differingFrom: untouched) > 1500)
    #expect(try stroke.film(at: 4, settings("sand", "sand.stay=0")).compositor.nextChange == nil)
}

@Test func aRestingFingersRingsSpreadAndATremorMakesTheSameOnes() throws {
    func changed(_ script: Script) throws -> Int {
        let look = settings("sand")
        return try script.film(at: 4, look).picture.count(differingFrom: Script().film(at: 0, look).picture)
    }
    let held = try changed(Script().tap(x: 0.45, lasting: 3))
    let trembling = Script().stroke(from: 0, to: 3) { Fraction(x: 0.45 + 0.008 * sin(130 * $0), y: 0.5) }
    #expect(try held > 2 * changed(Script().tap(x: 0.45)))
    #expect(try changed(trembling) == held)
}

@Test func mistThatIsMostlyWipedClearsStaysClearAndReturns() throws {
    let look = settings("mist", "mist.stay=30", "mist.scenery=dusk")
    let misted = try Script().film(at: 0, look).picture
    let clear = try everywhere.film(at: 25, look)
    #expect(clear.player.isAtRest && clear.picture.count(differingFrom: misted) > 320 * 200 * 8 / 10)
    // Not a bead or a colour of the hands is left on it.
    let other = try everywhere.film(at: 25, look + ["general.palette=00FF00 0000FF"]).picture
    #expect(clear.picture.difference(from: other).psnr > 45)
    let back = try everywhere.film(at: 50, look)
    #expect(back.compositor.nextChange == nil && back.picture.difference(from: misted).psnr > 30)
}

@Test func aWipeThatIsLeftMistsOverAndATouchBringsItBack() throws {
    let look = settings("mist", "mist.stay=30", "mist.scenery=bold")
    let misted = try Script().film(at: 0, look).picture
    let wiped = try stroke.film(at: 20, look).picture.count(differingFrom: misted)
    #expect(try stroke.film(at: 45, look).picture.matches(misted))
    #expect(
        try stroke.tap(x: 0.4, y: 0.45, at: 37).film(at: 45, look).picture.count(differingFrom: misted) > wiped * 8 / 10
    )
}

@Test func dropsRunDownFromAWipeAndNeverUp() throws {
    let look = settings("mist", "mist.scenery=bold", "mist.drops=3")
    let dry = try stroke.film(at: 15, look + ["mist.drops=0"]).picture
    let trails = try #require(stroke.film(at: 15, look).picture.box(differingFrom: dry))
    #expect(trails.y.lowerBound > 90 && trails.y.upperBound > 125)
}

@Test func theWallShowsAnotherPictureWhenTheMistReturns() throws {
    let wall = try VirtualWall(
        settings("mist", "mist.stay=30", "mist.width=300", "display.max_fps=5"), size: PixelSize(width: 128, height: 96)
    )
    func wipeClear() -> Picture {
        for index in 0..<20 {
            wall.tap(x: 0.1 + 0.2 * Double(index % 5), y: 0.12 + 0.25 * Double(index / 5))
            wall.run(for: 0.1)
        }
        wall.run(for: 20)
        return wall.screen.picture
    }
    wall.run(for: 1)
    let first = wipeClear()
    let flips = wall.screen.flips
    wall.run(for: 8)
    #expect(wall.screen.flips == flips)
    wall.run(for: 25)
    #expect(wall.screen.flips > flips)
    #expect(wipeClear().count(differingFrom: first) > 128 * 96 / 4)
}

@Test func aHandSweepsLeavesAsideAndNewOnesFallThere() throws {
    func leavesInTheWay(of script: Script, at time: Double, fall: Int) throws -> Int {
        let film = try script.film(at: time, settings("leaves", "leaves.fall=\(fall)", "leaves.fish=0"))
        let scene = try #require(film.player.scene as? LeavesScene)
        #expect(time < 60 || film.compositor.nextChange == nil)
        return scene.leafPlaces.count { abs($0.x - 144) < 44 && abs($0.y - 90) < 12 }
    }
    let before = try leavesInTheWay(of: Script(), at: 0, fall: 0)
    #expect(before >= 6)
    #expect(try leavesInTheWay(of: stroke, at: 60, fall: 0) == 0)
    #expect(try leavesInTheWay(of: stroke, at: 120, fall: 120) >= before / 2)
}

/// Furrows are stripes, and a rake that goes to and fro over them lays new ones at each pass.
@Test(arguments: Mood.allCases, [false, true]) func rakingOverFurrowsStaysWithinTheFlashLimit(
    mood: Mood, isGuarded: Bool
) throws {
    let size = PixelSize(width: 640, height: 360)
    let look = ["general.scene=sand", "general.preset=\(mood)", "display.scale=0.45"]
    var script = Script().stroke(from: 0, to: 3, rate: 96) {
        Fraction(x: 0.45 + 0.12 * sin(18 * Double.pi * $0), y: 0.5 + 0.05 * sin(23 * $0))
    }
    let film = try Script().film(at: 0, size: size, look + ["general.flash_guard=\(isGuarded ? "on" : "off")"])
    // Unguarded at a desk, and guarded at arm's length.
    var meter = FlashMeter(size: size, window: isGuarded ? FlashGuard.window(on: size, longSide: nil) : nil)
    try meter.watch(film, playing: &script, frames: 180)
    print("raking, \(mood), \(isGuarded ? "guarded" : "unguarded"): \(meter.reading)")
    #expect(meter.reading.passes, "\(meter.reading)")
}

@Test(arguments: scenes, ["16x16", "8192x16", "16x900"]) func noAllowedSettingBreaksLastingWork(
    scene: String, shape: String
) throws {
    let keys = try #require(SceneList.all.first { $0.name == scene }).settings
    let crowd = (0..<100).reduce(Script()) { (script: Script, number: Int) -> Script in
        script.stroke(from: 0.01, to: 0.1) { Fraction(x: Double(number % 10) / 5 - 0.5, y: 2 * $0 - 0.5) }
    }
    for end in 0..<2 {
        let ends = keys.compactMap { (key: any AnySetting) -> String? in
            let numbers = key.allowed.split(separator: " ").filter { Double($0) != nil }
            return key.allowed.contains("number from") && numbers.count == 2 ? "\(key.key)=\(numbers[end])" : nil
        }
        let look = ["general.scene=" + scene, "display.scale=\(end == 0 ? 0.25 : 8)"] + ends
        let film = try crowd.film(at: 0.5, size: #require(PixelSize(shape)), look)
        #expect(ends.count >= 2 && !film.picture.isAll(.black))
    }
}

@Test(arguments: ["water", "lens"]) func inContrastARestingFingerGoesOnSendingThickRings(scene: String) throws {
    let look = settings(scene, "general.preset=contrast")
    let untouched = try Script().film(at: 0, look).picture
    let held = Script().tap(x: 0.2, y: 0.4, lasting: 6)
    for time in [2.0, 3.3, 4.6, 5.9] {
        let yellow = try held.film(at: time, look).picture.pixels.count { $0 & 0xC0C0C0 == 0xC0C000 }
        #expect(yellow > 500, "at \(time) s")
    }
    #expect(try held.film(at: 4.6, fps: 30, look).picture.matches(held.film(at: 4.6, look).picture))
    let after = try held.film(at: 60, look)
    #expect(after.compositor.nextChange == nil && after.picture.matches(untouched))
}

@Test func inContrastWaterHasASolidWakeThatNarrowsAway() throws {
    func widthOfWake(at time: Double) throws -> Int {
        let picture = try stroke.film(at: time, settings("water", "general.preset=contrast")).picture
        return (0..<200).count { picture[130, $0] & 0xF0F0F0 == 0x0030E0 }
    }
    #expect(try widthOfWake(at: 0.8) >= 20)
    #expect(try (1..<20).contains(widthOfWake(at: 2.6)))
    #expect(try widthOfWake(at: 4.5) == 0)
}

@Test func inContrastAFingerThatSweepsWaterSendsNoMoreRingsButOneThatTremblesDoes() throws {
    func yellow(after script: Script) throws -> Int {
        try script.film(at: 4.4, settings("water", "general.preset=contrast")).picture.pixels.count {
            $0 & 0xC0C0C0 == 0xC0C000
        }
    }
    let disc = 22.5 * 22.5 * Double.pi / 4
    let sweeping = Script().stroke(from: 0, to: 5) { Fraction(x: 0.1 + 0.8 * $0, y: 0.5) }
    let trembling = Script().stroke(from: 0, to: 5) { Fraction(x: 0.5 + 0.02 * sin(90 * $0), y: 0.5) }
    #expect(try abs(Double(yellow(after: sweeping)) / disc - 1) < 0.1)
    #expect(try Double(yellow(after: trembling)) > 3 * disc)
}

@Test func solidMistShowsEachFishInGreyWhereItWillBeUncovered() throws {
    let look = settings("mist", "general.preset=contrast")
    let pairs = try zip(Script().film(at: 0, look).picture.pixels, everywhere.film(at: 25, look).picture.pixels)
    #expect(pairs.count { $1 == 0xFFFF_FFFF } > 3000)
    #expect(pairs.allSatisfy { $1 != 0xFFFF_FFFF || $0 & 0xF0F0F0 == 0x606060 })
    #expect(pairs.allSatisfy { $1 != 0xFF00_38E0 || $0 == 0xFF00_0000 })
}
