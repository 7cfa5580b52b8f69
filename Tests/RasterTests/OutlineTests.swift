import Raster
import Scenes
import Support
import Testing

/// Specks on a clear sprite, so that each is at the rim of its outline. Enlarged, a clipped speck is plain to see.
@Test(arguments: allKernels.indices) func noTexelOfASpriteIsCutOff(kernel: Int) {
    var random = SeededRandom(seed: 14)
    let size = PixelSize(width: 48, height: 48)
    for sides in [SIMD2(3, 3), SIMD2(9, 31), SIMD2(120, 40), SIMD2(500, 500)].flatMap({ repeatElement($0, count: 6) }) {
        var art = Picture(size: PixelSize(width: sides.x, height: sides.y))
        for y in 0..<sides.y { for x in 0..<sides.x { art[x, y] = 0 } }
        let specks = (0..<3).map { _ in SIMD2(random.integer(in: 1..<sides.x - 1), random.integer(in: 1..<sides.y - 1))
        }
        for speck in specks { art[speck.x, speck.y] = 0xFFFF_FFFF }
        for speck in specks {
            let cutout = Cutout(art, pivot: PixelPoint(x: Float(speck.x) + 0.5, y: Float(speck.y) + 0.5))
            let figure = Figure(cutout, origin: SIMD2(24, 24), axis: SIMD2(1, 0), scale: SIMD2(16, 16))
            let picture = Sketch { band in
                band.fill(.black)
                FigurePainter(kernel: allKernels[kernel]).draw([figure], on: &band)
            }.picture(size: size, kernel: allKernels[kernel])
            let plain = Picture(size: size) { point in
                let place = SIMD2<Float>(speck) + (SIMD2(point.x, point.y) - 24) / 16
                let level = bilinear(place.x, place.y) { specks.contains(SIMD2($0, $1)) ? SIMD4<Float>.one : .zero }.x
                return Color(red: level, green: level, blue: level)
            }
            #expect(picture.difference(from: plain).worst <= 2, "\(speck) of \(sides)")
            withExtendedLifetime(cutout) {}
        }
    }
}
