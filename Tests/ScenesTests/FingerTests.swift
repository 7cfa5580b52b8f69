import Glibc
import Raster
import Scenes
import Support
import Testing
import Touch

private let palette: [Color] = FingerColors.standardPalette

@Test func aFingerTakesTheLeastUsedColorAndTheFirstOnATie() {
    var colors: FingerColors = FingerColors()
    #expect((1...7).map { colors.assign($0) } == palette + [palette[0]])
    colors.release(4)
    #expect([colors.assign(8), colors.assign(9), colors.assign(2)] == [palette[3], palette[1], palette[1]])
}

@Test func rotatingColorsMoveOnEvenWhenTheLastFingerHasLifted() {
    var colors: FingerColors = FingerColors(order: .rotate)
    _ = colors.assign(1)
    colors.release(1)
    #expect(colors.assign(2) == palette[1])
}

@Test func aCobwebStopsCountingAfterAMinuteUntilItMovesFurther() throws {
    let cobweb: Script = Script().stroke(from: 0, to: 100, rate: 10) { share in
        Fraction(x: share > 0.9 ? 0.6 : 0.5 + 0.004 * sin(share * 700), y: 0.5)
    }
    #expect(try cobweb.film(at: 59).player.scene.population > 100)
    let later = try cobweb.film(at: 75).compositor
    #expect(
        later.nextChange == nil && later.player.router.stuckPositions.count == 1 && later.player.router.activeCount == 0
    )
    #expect(try cobweb.film(at: 91).player.scene.population > 0)
}
