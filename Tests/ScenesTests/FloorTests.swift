import Raster
import Scenes
import Support
import Testing

private let size: PixelSize = PixelSize(width: 300, height: 200)

private func stage(_ size: PixelSize, scale: Float = 1, seed: UInt64) -> Stage {
    var stage: Stage = Stage(size: size, scale: scale, kernel: allKernels[0], workers: Workers(count: 1))
    stage.seed = seed
    return stage
}

private func mean(_ picture: Picture, shift: UInt32) -> Double {
    picture.pixels.reduce(0) { $0 + Double($1 >> shift & 255) } / Double(picture.pixels.count)
}

@Test func aFloorFollowsFromItsSeed() {
    let floors: [Picture] = [1, 1, 2].map { Floor.picture(on: stage(size, seed: $0)) }
    #expect(floors[0].matches(floors[1]) && !floors[0].matches(floors[2]))
    #expect(mean(floors[0], shift: 24) == 255)
}

@Test(arguments: ["16x16", "17x333", "8192x16"], [0.01, 1, 100] as [Float])
func aFloorHasDetailAtAnySizeAndScale(shape: String, scale: Float) throws {
    let size: PixelSize = try #require(PixelSize(shape))
    for ground in [Floor.Ground.pebbles, .sand] {
        let floor: Picture = Floor.picture(ground, on: stage(size, scale: scale, seed: 3))
        #expect(floor.size == size && Set(floor.pixels).count > 10)
    }
}

@Test func deeperWaterTakesMoreRedThanBlue() {
    var lighting: Floor.Lighting = Floor.Lighting()
    let balances: [Double] = [0, 1, 3].map { (depth: Float) -> Double in
        lighting.depth = depth
        let floor: Picture = Floor.sunlit(.pebbles, on: stage(size, seed: 1), lighting: lighting)
        return mean(floor, shift: 16) / mean(floor, shift: 0)
    }
    #expect(balances[0] > 1 && balances[1] < 0.9 * balances[0] && balances[2] < 0.9 * balances[1])
}

@Test(arguments: [SIMD2(0, 0), SIMD2(613, 5), SIMD2(1100, 700)]) func aScreenMakesItsPartOfTheWholePondsFloor(
    corner: SIMD2<Int>
) {
    let whole: Picture = Floor.picture(on: stage(PixelSize(width: 1400, height: 900), seed: 1))
    var screen: Stage = stage(size, seed: 1)
    screen.pond = (PixelPoint(x: Float(-corner.x), y: Float(-corner.y)), 1400, 900)
    let expected: Picture = Picture(size: size) { Color(rgb: whole[corner.x + Int($0.x), corner.y + Int($0.y)]) }
    #expect(Floor.picture(on: screen).difference(from: expected).psnr >= 48)
}
