import Raster
import Support
import Testing

private let stillWater: [String] = ["general.scene=water", "water.fish=0", "water.leaves=0", "water.breeze=0"]

@Test func daylightFollowsTheClockAndARestingPondHardlyWakesForIt() throws {
    let pond = try VirtualWall(stillWater + ["water.daylight=on"], size: PixelSize(width: 320, height: 192))
    pond.hardware.clockAtZero = 14 * 3600
    pond.run(for: 100)
    let afternoon = Color(rgb: pond.screen.picture[319, 191])
    let wakeUps = pond.wakeUps
    pond.run(for: 9 * 3600)
    #expect(Color(rgb: pond.screen.picture[319, 191]).red < 0.5 * afternoon.red && pond.wakeUps - wakeUps < 9 * 300)
}

@Test(arguments: [[], ["water.daylight=on", "water.hour=20"]])
func withoutTheClockARestingPondNeverWakes(assignments: [String]) throws {
    let pond = try VirtualWall(stillWater + assignments)
    pond.hardware.clockAtZero = 14 * 3600
    pond.run(for: 100)
    let wakeUps = pond.wakeUps
    pond.run(for: 9 * 3600)
    #expect(pond.wakeUps - wakeUps <= 1)
}
