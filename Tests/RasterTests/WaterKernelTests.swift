import Glibc
import Raster
import Scenes
import Support
import Testing

private let physics: WavePhysics = WavePhysics(
    gravity: 0.1, tension: 0.07, viscosity: 0.02, keptVelocity: 0.99, keptHeight: 0.999)
private let sizes: [PixelSize] = [PixelSize(width: 131, height: 77), PixelSize(width: 16, height: 35)]

/// Water that has been pressed and dyed at random places, some of them beyond the edges.
private func stirred(size: PixelSize, kernel: any Kernel, workers: Workers) -> (waves: WaveField, dye: DyeField) {
    var random: SeededRandom = SeededRandom(seed: 5)
    let waves: WaveField = WaveField(size: size, kernel: kernel)
    let dye: DyeField = DyeField(size: size, kernel: kernel) { 0.025 * $0.y - 0.0125 * $0.x }
    for _ in 0..<12 {
        let point: PixelPoint = PixelPoint(
            x: random.float(in: -20...Float(size.width + 20)), y: random.float(in: -20...Float(size.height + 20)))
        waves.press(at: point, width: 10, pressure: random.float(in: -40...40))
        dye.release(Color(rgb: UInt32(random.integer(in: 0..<1 << 24))), at: point, radius: 30, amount: 0.7)
        waves.step(physics, workers: workers)
        dye.step(workers: workers)
    }
    return (waves, dye)
}

@Test(arguments: allKernels.indices, sizes) func aStepOfTheWavesFollowsItsFormula(kernel: Int, size: PixelSize) {
    let workers: Workers = Workers(count: 1)
    let waves: WaveField = stirred(size: size, kernel: allKernels[kernel], workers: workers).waves
    func laplacian(_ x: Int, _ y: Int, _ value: (Int, Int) -> Float) -> Float {
        let sides: Float = value(x - 1, y) + value(x + 1, y) + value(x, y - 1) + value(x, y + 1)
        let corners: Float = value(x - 1, y - 1) + value(x + 1, y - 1) + value(x - 1, y + 1) + value(x + 1, y + 1)
        return (4 * sides + corners - 20 * value(x, y)) / 6
    }
    func strain(_ x: Int, _ y: Int) -> Float {
        let curve: Float = laplacian(x, y) { waves[$0, $1].height }
        return physics.gravity * waves[x, y].height - physics.tension * curve + physics.viscosity * waves[x, y].velocity
    }
    let cells: [(x: Int, y: Int)] = (0...size.height / 4).flatMap { y in (0..<size.width / 4).map { ($0, y) } }
    let expected: [Float] = cells.map { x, y in
        let velocity: Float = (waves[x, y].velocity + laplacian(x, y, strain)) * physics.keptVelocity
        return (waves[x, y].height + velocity) * physics.keptHeight
    }
    waves.step(physics, workers: workers)
    #expect(zip(cells, expected).allSatisfy { abs(waves[$0.x, $0.y].height - $1) < 1e-3 })
    #expect(expected.contains { abs($0) > 1 })
}

@Test(arguments: allKernels.indices, sizes) func aStepOfTheDyeFollowsItsFormula(kernel: Int, size: PixelSize) {
    let workers: Workers = Workers(count: 1)
    let dye: DyeField = stirred(size: size, kernel: allKernels[kernel], workers: workers).dye
    let cells: [(x: Int, y: Int)] = (0...size.height / 4).flatMap { y in (0...size.width / 4).map { ($0, y) } }
    // These eddies make a current of 0.1 cells a step across and 0.05 down.
    let expected: [Float] = cells.map { x, y in
        let (left, right): (Float, Float) = (dye[x - 1, y].green, dye[x + 1, y].green)
        let (up, down, here): (Float, Float, Float) = (dye[x, y - 1].green, dye[x, y + 1].green, dye[x, y].green)
        let spread: Float = 0.014 * (left + right + up + down - 4 * here)
        let carried: Float = 0.05 * (left - right) + 0.025 * (up - down)
        return max(0, (here + spread + carried) * 0.9945 - 2 / 16384)
    }
    dye.step(workers: workers)
    #expect(zip(cells, expected).allSatisfy { abs(dye[$0.x, $0.y].green - $1) < 3e-4 })
    #expect(expected.contains { $0 > 0.1 })
}

@Test(arguments: [PixelPoint(x: 61.3, y: 40), PixelPoint(x: -20, y: 3.5)], [5, 30, 160] as [Float])
func releasingDyeFollowsItsFormula(point: PixelPoint, radius: Float) {
    let dye = stirred(size: sizes[0], kernel: allKernels[0], workers: Workers(count: 1)).dye
    let cells: [(x: Int, y: Int)] = (0..<20).flatMap { y in (-8..<33).map { ($0, y) } }
    let expected: [Float] = cells.map { x, y in
        let distance = point.distance(to: PixelPoint(x: Float(4 * x + 2), y: Float(4 * y + 2))) / max(8, radius)
        let inside = max(0, 1 - distance * distance)
        return dye[x, y].green + (0.6 - dye[x, y].green) * 0.7 * inside * inside
    }
    dye.release(Color(red: 0, green: 0.6, blue: 1), at: point, radius: radius, amount: 0.7)
    #expect(zip(cells, expected).allSatisfy { abs(dye[$0.x, $0.y].green - $1) < 3e-4 })
}

@Test(arguments: allKernels.indices, WaterView.Quality.allCases)
func theViewThroughTheWaterMatchesItsPlainTwin(kernel: Int, quality: WaterView.Quality) {
    for size in sizes + [PixelSize(width: 2101, height: 17)] {
        let workers: Workers = Workers(count: 1)
        let (waves, dye): (WaveField, DyeField) = stirred(size: size, kernel: allKernels[kernel], workers: workers)
        let plain: PlainWater = PlainWater(size: size, waves: waves, dye: dye, quality: quality)
        let view: WaterView = WaterView(
            floor: plain.floor, waves: waves, dye: dye, swell: plain.swell, optics: plain.optics,
            kernel: allKernels[kernel], workerCount: 1
        ) { _ in PlainWater.sky }
        view.update(lag: PlainWater.lag, swellTime: PlainWater.swellTime, quality: quality, workers: workers)
        let picture: Picture = Sketch { view.draw(on: &$0) }.picture(size: size, kernel: allKernels[kernel])
        let difference: (psnr: Double, worst: Int) = picture.difference(from: plain.picture())
        #expect(difference.psnr > 45 && difference.worst <= 12, "\(size): \(difference)")
    }
}

@Test(arguments: allKernels.indices) func aBentFigureMatchesItsPlainTwin(kernel: Int) {
    let size: PixelSize = sizes[0]
    var random: SeededRandom = SeededRandom(seed: 9)
    let art: Picture = Picture(size: PixelSize(width: 61, height: 23)) {
        Color(red: $0.x / 61, green: $0.y / 23, blue: 0.5 + 0.5 * sinf($0.x / 4))
    }
    let cutout: Cutout = Cutout(art, pivot: PixelPoint(x: 1, y: 11))
    for _ in 0..<12 {
        let origin: SIMD2<Float> = SIMD2(random.float(in: -10...140), random.float(in: -10...90))
        let (angle, bend): (Float, Float) = (random.float(in: 0...6.3), random.float(in: -14...14))
        let (axis, mirror): (SIMD2<Float>, Float) = (SIMD2(cosf(angle), sinf(angle)), bend < 0 ? -1.2 : 1.2)
        var figure: Figure = Figure(
            cutout, origin: origin, axis: axis, scale: SIMD2(1.2, mirror),
            spine: Figure.Spine(length: 72) { bend * $0 * $0 * $0 })
        figure.opacity = 0.8
        let picture: Picture = Sketch { band in
            band.fill(.black)
            FigurePainter(kernel: allKernels[kernel]).draw([figure], on: &band)
        }.picture(size: size, kernel: allKernels[kernel])
        let plain: Picture = Picture(size: size) { point in
            let offset: SIMD2<Float> = SIMD2(point.x, point.y) - origin
            let along: Float = (offset * axis).sum()
            let t: Float = (along / 72).clamped(to: 0...1)
            let across: Float = offset.y * axis.x - offset.x * axis.y - bend * t * t * t
            let slope: Float = 3 * bend * t * t / 72
            let share: Float = 1 / (1 + slope * slope)
            let (u, v): (Float, Float) = ((along + across * share * slope) / 1.2, across * (1 + share) / 2 / mirror)
            let texel: SIMD4<Float> = bilinear(u + 0.5, v + 10.5) { x, y in
                (1..<60).contains(x) && (1..<22).contains(y) ? channels(of: art[x, y]) : .zero
            }
            return Color(red: texel.x * 0.8, green: texel.y * 0.8, blue: texel.z * 0.8)
        }
        // Where the spine ends, interpolating moves the sprite's hard edge by up to an eighth of a pixel.
        let difference: (psnr: Double, worst: Int) = picture.difference(from: plain)
        #expect(difference.psnr > 54 && difference.worst <= 21, "\(difference)")
    }
    withExtendedLifetime(cutout) {}
}

@Test(arguments: allKernels.indices, WaterView.Quality.allCases)
func aShadowDimsTheFloorASwimmerIsTintedAndAFloaterHidesTheSky(kernel: Int, quality: WaterView.Quality) {
    let (size, workers): (PixelSize, Workers) = (PixelSize(width: 163, height: 45), Workers(count: 1))
    var optics: WaterOptics = WaterOptics()
    (optics.sky, optics.reflection) = (SIMD3(0, 0, 1), 1)
    let view: WaterView = WaterView(
        floor: Picture(size: size, color: Color(rgb: 0x808000)),
        waves: WaveField(size: size, kernel: allKernels[kernel]),
        dye: DyeField(size: size, kernel: allKernels[kernel]) { _ in 0 }, swell: Swell(), optics: optics,
        kernel: allKernels[kernel], workerCount: 1
    ) { _ in 0.2 }
    let tile: Cutout = Cutout(
        Picture(size: PixelSize(width: 30, height: 30), color: Color(rgb: 0x00C800)), pivot: PixelPoint(x: 15, y: 15))
    func figure(x: Float) -> Figure { Figure(tile, origin: SIMD2(x, 30), axis: SIMD2(0.6, 0.8), scale: .one) }
    (view.shadows, view.swimmers, view.floaters) = ([figure(x: 10)], [figure(x: 80)], [figure(x: 155)])
    (view.swimmers[0].tint.y, view.swimmers[0].haze.x) = (0.5, 0.2)
    view.update(lag: 0, swellTime: 0, quality: quality, workers: workers)
    let picture: Picture = Sketch { view.draw(on: &$0) }.picture(size: size, kernel: allKernels[kernel])
    let expected: [(x: Int, rgb: UInt32)] = [(45, 0x7F7F09), (10, 0x364009), (80, 0x336309), (155, 0x00C800)]
    for (x, rgb) in expected {
        let error: SIMD4<Float> = (channels(of: picture[x, 31]) - channels(of: rgb | 0xFF00_0000)) * 255
        #expect(error.max() < 1.5 && error.min() > -1.5, "\(String(picture[x, 31], radix: 16)) at \(x)")
    }
    withExtendedLifetime(tile) {}
}
