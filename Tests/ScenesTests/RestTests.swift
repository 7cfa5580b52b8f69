import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let selfRunning: [String] = ["pulse", "sparks", "rain", "shower"]
private let fiveScenes: [String] = selfRunning + ["lens"]
private let days400: Double = 400 * 86400

@Test(arguments: [
    ["general.scene=lens"], ["general.scene=pulse", "pulse.animate=off"], ["general.scene=sparks", "sparks.idle=off"],
])
func aSceneThatWaitsForFingersSleepsBeforeAndAfterThem(settings: [String]) throws {
    let script: Script = Script().tap(at: 1)
    let before: OfflineRenderer = try script.film(at: 0, settings)
    let after: OfflineRenderer = try script.film(at: 4, fps: 20, settings)
    #expect(try before.compositor.nextChange == nil && script.film(at: 1.1, settings).compositor.nextChange != nil)
    #expect(after.compositor.nextChange == nil && after.picture.matches(before.picture))
}

@Test(arguments: selfRunning) func aSceneThatRunsByItselfRestsUntilTheNextTouch(scene: String) throws {
    func isAtRest(at time: Double, _ more: [String] = []) throws -> Bool {
        try Script().tap(at: days400).film(at: time, ["general.scene=\(scene)"] + more).compositor.nextChange == nil
    }
    #expect(try !isAtRest(at: 299) && isAtRest(at: 306))
    #expect(try !isAtRest(at: days400 + 299) && isAtRest(at: days400 + 306))
    #expect(try !isAtRest(at: days400 - 1, ["general.rest_after=0"]))
}

@Test(arguments: selfRunning) func restingAndWakingDoNotDependOnTheFrames(scene: String) throws {
    let script: Script = Script().tap(x: 0.2, at: 1.1).tap(x: 0.7, y: 0.9, at: 5.3)
    let settings: [String] = ["general.scene=\(scene)", "general.rest_after=0.7"]
    for time in [1.5, 5.6] {
        #expect(try script.film(at: time, fps: 30, settings).picture.matches(script.film(at: time, settings).picture))
    }
}

@Test(arguments: fiveScenes, [0.2, 0.9]) func aTapThatNobodyMadeShows(scene: String, y: Double) throws {
    var nobody: Script = Script()
    let film: OfflineRenderer = try nobody.film(at: 1, ["general.scene=\(scene)"])
    film.player.drop(at: Fraction(x: 0.2, y: y), time: Instant(seconds: 1), color: FingerColors.standardPalette[0])
    try film.advance(to: Instant(seconds: 1.2), playing: &nobody)
    #expect(try film.picture.difference(from: nobody.film(at: 1.2, ["general.scene=\(scene)"]).picture).worst > 20)
}

/// Every number at one end of its range, then at the other, with every finger down and some beyond the picture.
@Test(arguments: fiveScenes + ["ripples"], ["16x16", "8192x16"]) func noAllowedSettingBreaksAScene(
    scene: String, shape: String
) throws {
    let crowd: Script = (0..<256).reduce(Script()) {
        $0.tap(x: Double($1 % 16) / 7 - 0.5, y: Double($1 / 16) / 7 - 0.5, at: 0.01, lasting: 0.03)
    }
    let keys: [any AnySetting] = try #require(SceneList.all.first { $0.name == scene }).settings
    for isHigh in [false, true] {
        let ends: [String] = keys.compactMap { key in
            let numbers: [Substring] = key.allowed.split(separator: " ").filter { Double($0) != nil }
            return key.allowed.contains("number from") && numbers.count == 2
                ? "\(key.key)=\(numbers[isHigh ? 1 : 0])" : nil
        }
        var script: Script = crowd
        let film: OfflineRenderer = try Script().film(
            at: 0, size: #require(PixelSize(shape)), ["general.scene=\(scene)"] + ends)
        for time in [0.02, 0.06, days400] { try film.advance(to: Instant(seconds: time), playing: &script) }
        #expect(ends.count >= 4 && film.compositor.nextChange == nil)
    }
}
