import Raster
import Scenes
import Support
import Testing

private func drawn(_ rings: [PlainRing], size: PixelSize, kernel: any Kernel = allKernels[0], threads: Int = 1)
    -> Picture
{
    let fast: [Ring] = rings.map(\.fast)
    return Sketch {
        $0.fill(.white)
        $0.draw(fast)
    }.picture(size: size, kernel: kernel, threads: threads)
}

/// A ring of any size, from under a pixel to far larger than the picture, that passes through or near it.
private func randomRing(_ random: inout SeededRandom, size: PixelSize) -> PlainRing {
    let radius: Float = [0.4, 3, 20, 60, 400, 9000][random.integer(in: 0..<6)] * random.float()
    let (dx, dy): (Float, Float) = (random.float(in: -1...1), random.float(in: -1...1))
    let reach: Float = radius / max(0.01, (dx * dx + dy * dy).squareRoot())
    return PlainRing(
        center: PixelPoint(
            x: random.float(in: -5...Float(size.width + 5)) + dx * reach,
            y: random.float(in: -5...Float(size.height + 5)) + dy * reach),
        radius: radius, width: [0.1, 1, 2, 2.7, 11, 90][random.integer(in: 0..<6)],
        color: Color(rgb: UInt32(random.integer(in: 0..<1 << 24))), opacity: [0.02, 0.5, 1][random.integer(in: 0..<3)])
}

@Test(arguments: allKernels.indices) func everyKernelDrawsRingsAsTheFormulaSays(kernel: Int) {
    var random: SeededRandom = SeededRandom(seed: 1)
    for _ in 0..<300 {
        let size: PixelSize = PixelSize(width: random.integer(in: 16..<140), height: random.integer(in: 16..<90))
        let rings: [PlainRing] = (0..<3).map { _ in randomRing(&random, size: size) }
        let difference = drawn(rings, size: size, kernel: allKernels[kernel]).difference(
            from: rings.picture(size: size))
        #expect(difference.worst <= 8 && difference.psnr >= 48, "\(rings) at \(size)")
    }
}

@Test(arguments: allKernels.indices) func aRingThatGrazesTheWidestPictureIsWhole(kernel: Int) {
    let size: PixelSize = PixelSize(width: 8192, height: 40)
    let rings: [PlainRing] = [
        PlainRing(center: PixelPoint(x: 4000, y: 30020), radius: 30010, width: 600, color: .black)
    ]
    #expect(drawn(rings, size: size, kernel: allKernels[kernel]).difference(from: rings.picture(size: size)).worst <= 4)
}

@Test(arguments: allKernels.indices) func ringsOfAbsurdNumbersDrawNothing(kernel: Int) {
    let rings: [PlainRing] = [Float.nan, .infinity, -.infinity, 1e30, -1e30].flatMap { number in
        [
            PlainRing(center: PixelPoint(x: number, y: 5), radius: 9, color: .black),
            PlainRing(center: PixelPoint(x: 5, y: number), radius: 9, color: .black),
            PlainRing(center: PixelPoint(x: 5, y: 5), radius: number, color: .black),
        ]
    }
    #expect(drawn(rings, size: PixelSize(width: 33, height: 33), kernel: allKernels[kernel]).isAll(.white))
}

@Test func theThreadCountChangesNoPixel() {
    var random: SeededRandom = SeededRandom(seed: 2)
    let size: PixelSize = PixelSize(width: 611, height: 397)
    let rings: [PlainRing] = (0..<200).map { _ in randomRing(&random, size: size) }
    #expect(drawn(rings, size: size, threads: 5).matches(drawn(rings, size: size)))
}

@Test func damageCoversEveryPixelOfARing() {
    var random: SeededRandom = SeededRandom(seed: 3)
    for width in [333, 2100, 4200] {
        let size: PixelSize = PixelSize(width: width, height: 150)
        let renderer: Renderer = Renderer(size: size, kernel: allKernels[0], workers: Workers(count: 1))
        for _ in 0..<40 {
            let rings: [Ring] = [randomRing(&random, size: size).fast]
            let sketch: Sketch = Sketch {
                $0.fill(.white)
                $0.draw(rings)
            }
            var damage: Damage = Damage(size: size)
            damage.add(rings[0])
            var patched: Picture = Picture(size: size, color: .white)
            patched.withSurface { renderer.draw(sketch, damage: damage, to: $0) }
            #expect(patched.matches(renderer.picture(of: sketch)))
        }
    }
}

@Test func damageFollowsTheInkAndNotTheArea() {
    func share(radius: Float) -> Double {
        var damage: Damage = Damage(size: PixelSize(width: 1920, height: 1080))
        damage.add(PlainRing(center: PixelPoint(x: 960, y: 540), radius: radius, color: .black).fast)
        return Double(damage.pixelCount) / (1920 * 1080)
    }
    #expect(share(radius: 20) < 0.004)
    #expect(share(radius: 500) < 0.08)
}
