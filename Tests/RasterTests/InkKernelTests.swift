import Glibc
import Raster
import Scenes
import Support
import Testing

/// Wider than one of the shading's strips, and no multiple of anything.
private let size: PixelSize = PixelSize(width: 683, height: 71)

private func makeField(kernel: Int) -> InkField {
    InkField(
        flow: Flow(size: size, reach: 200) { 300 * sinf($0.x / 40) }, light: InkLight(), kernel: allKernels[kernel].ink,
        workerCount: 2, backdrop: { _ in PlainInk.backdrop }, grain: PlainInk.grain)
}

/// Streaks of many colours, up to the edges, in strong eddies.
private func stirredField(kernel: Int, workers: Workers) -> InkField {
    var random = SeededRandom(seed: 5)
    func place() -> SIMD2<Float> { SIMD2(random.float(in: -10...693), random.float(in: -10...81)) }
    let field = makeField(kernel: kernel)
    for _ in 0..<24 {
        let start = place()
        let color = Color(hue: Double(random.float()))
        field.drops.append(InkDrop(color, from: start, to: start + 25, radius: random.float(in: 5...40), strength: 1))
        field.impulses.append(Impulse(.eddy(curl: random.float(in: -20...20)), at: place(), radius: 50))
        field.step(InkField.Pace(), workers: workers)
    }
    return field
}

/// The greatest error of any channel, as a share of a full cell.
private func worst(over area: PixelRect, _ error: (Int, Int) -> SIMD4<Float>) -> Float {
    var worst: Float = 0
    for y in area.y {
        for x in area.x { worst = max(worst, error(x, y).max(), -error(x, y).min()) }
    }
    return worst
}

private let cells: PixelRect = PixelRect(x: -8..<350, y: -8..<44)

@Test(arguments: allKernels.indices) func releasedInkMatchesItsPlainTwin(kernel: Int) {
    let field = makeField(kernel: kernel)
    let (start, path) = (SIMD2<Float>(-9, 20.5), SIMD2<Float>(83, 31))
    let drop = InkDrop(
        Color(red: 1, green: 0.5, blue: 0), from: start, to: start + path, radius: 27, strength: 0.8, density: 0.9,
        displacing: 0.5)
    field.drops = [drop, drop]
    field.step(InkField.Pace(), workers: Workers(count: 1))
    let error = worst(over: cells) { x, y in
        let offset = SIMD2<Float>(Float(2 * x + 1), Float(2 * y + 1)) - start
        let along: Float = ((offset * path).sum() / (path * path).sum()).clamped(to: 0...1)
        let away = offset - path * along
        let share: Float = 0.8 * powf(max(0, 1 - (away * away).sum() / 729), 2)
        let twice: Float = share + share * (1 - 0.5 * share)
        return field.ink(x: x, y: y)
            - pointwiseMin(SIMD4<Float>(1, 0.5, 0, 1) * (0.9 * twice), SIMD4(repeating: 18000.0 / 16384))
    }
    #expect(error < 0.001 && field.ink(x: 10, y: 15).w > 0.9)
}

@Test(arguments: allKernels.indices) func carriedInkAndItsHaloMatchTheirPlainTwins(kernel: Int) {
    let workers = Workers(count: 2)
    let field = stirredField(kernel: kernel, workers: workers)
    let old = PlainInk(field)
    var pace = InkField.Pace()
    pace.fade = 0.02
    pace.loss = 0.004
    field.step(pace, workers: workers)
    let new = PlainInk(field)
    #expect(worst(over: cells) { new.ink($0, $1) - old.ink($0, $1) } > 0.3)
    #expect(worst(over: cells) { new.ink($0, $1) - old.carried(x: $0, y: $1, pace: pace) } < 0.004)
    let haloError = worst(over: PixelRect(x: -2..<88, y: -2..<11)) {
        field.glow(x: $0, y: $1) - old.spread(x: $0, y: $1, new: new, renewal: pace.renewal)
    }
    #expect(haloError < 0.001)
}

private final class InkPicture: Drawing {
    private let field: InkField

    init(_ field: InkField) { self.field = field }
    func draw(on band: inout Band) { field.draw(on: &band) }
}

@Test(arguments: allKernels.indices, [false, true]) func litInkMatchesItsPlainTwin(kernel: Int, isPaint: Bool) {
    let workers = Workers(count: 2)
    let field = stirredField(kernel: kernel, workers: workers)
    let old = PlainInk(field)
    field.light.isPaint = isPaint
    field.light.strength = 0.9
    field.light.body = 2
    field.light.relief = 0.4
    field.light.rim = 0.7
    field.light.core = 0.5
    field.light.halo = 0.8
    field.share = 0.3
    field.step(InkField.Pace(), workers: workers)
    let picture = Renderer(size: size, kernel: allKernels[kernel], workers: workers).picture(of: InkPicture(field))
    let plain = PlainInk(field).picture(size: size, old: old, share: 0.3, light: field.light)
    #expect(picture.difference(from: plain).worst <= 1)
}

@Test func theFlowSolvesForItsCurlAndKeepsAnEddyRound() {
    let flow = Flow(size: PixelSize(width: 640, height: 640), reach: 200) { _ in 0 }
    flow.step(seconds: 1 / 60, kept: 1, impulses: [Impulse(.eddy(curl: 20), at: SIMD2(321, 321), radius: 80)])
    let first = flow.curl(x: 44, y: 43)
    for _ in 0..<120 { flow.step(seconds: 1 / 60, kept: 1, impulses: []) }
    let residual = worst(over: PixelRect(x: 0..<80, y: 0..<80)) { x, y in
        let across: Float = flow.stream(x: x - 1, y: y) + flow.stream(x: x + 1, y: y)
        let down: Float = flow.stream(x: x, y: y - 1) + flow.stream(x: x, y: y + 1)
        let own: Float = (4 + 1 / 625) * flow.stream(x: x, y: y)
        return SIMD4(repeating: own - across - down - flow.curl(x: x, y: y))
    }
    #expect(residual < 0.02)
    for (x, y) in [(44, 43), (45, 40), (37, 36), (40, 35)] { #expect(abs(flow.curl(x: x, y: y) / first - 1) < 0.1) }
}
