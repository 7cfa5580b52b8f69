import Glibc
import Raster
import Scenes
import Support
import Testing

private let size: PixelSize = PixelSize(width: 203, height: 141)
private let pitch: Float = 20
private let light: SandLight = SandLight(
    sunlit: (SIMD3(1, 0.9, 0.7), SIMD3(0.8, 0.7, 0.6)), shaded: SIMD3(0.4, 0.3, 0.35))

private func makeBed(kernel: Int, light: SandLight = light, speckle: Speckle = Speckle(layers: 3) { _, _ in .zero })
    -> SandBed
{
    let bed = SandBed(size: size, pitch: pitch, light: light, speckle: speckle, kernel: allKernels[kernel])
    let level = [SIMD4<Float>](repeating: SIMD4(0, 0, 1, 0), count: bed.area.x.count)
    for y in bed.area.y { bed.lay(row: y, level) }
    bed.settle()
    return bed
}

private func eased(_ share: Float) -> Float {
    let share = share.clamped(to: 0...1)
    return share * share * (3 - 2 * share)
}

/// The height at `distance` furrows from the line of a rake five furrows wide, on level sand.
private func plainHeight(at distance: Float) -> Float {
    guard distance < 2.5 else { return eased(1 - (distance - 2.5) * 1.75) - max(0, distance - 2.988) * 3.5 }
    return 2 * eased(2 * abs(distance - distance.rounded())) - 1
}

private func distance(x: Int, y: Int, from start: SIMD2<Float>, to end: SIMD2<Float>) -> Float {
    let place = SIMD2(Float(x), Float(y)) + 0.5 - start
    let line = end - start
    let away = place - line * ((place * line).sum() / (line * line).sum()).clamped(to: 0...1)
    return (away * away).sum().squareRoot() / pitch
}

/// A hairpin, pulled in short steps: no heap is left behind, and the two legs join without a tear.
@Test(arguments: allKernels.indices) func aRakeLeavesItsPlainTwinsFurrowsRoundATightTurn(kernel: Int) {
    let bed = makeBed(kernel: kernel)
    let corners: [SIMD2<Float>] = [SIMD2(-20, 30), SIMD2(60, 60), SIMD2(40, 100)]
    var travel: Float = 50
    for leg in 0..<2 {
        let step = (corners[leg + 1] - corners[leg]) / 8
        for number in 0..<8 {
            let line = Swath(from: corners[leg] + step * Float(number), to: corners[leg] + step * Float(number + 1))
            travel += line.length / pitch
            bed.rake(Raking(line, edge: 2.5, travel: travel, dye: .zero, turn: number == 0 ? 1 : 0))
        }
    }
    bed.rake(Raking(Swath(from: corners[2], to: corners[2]), edge: 2.5, travel: travel, dye: .zero))
    var wrong = 0
    var raked = 0
    for y in 0..<size.height {
        for x in 0..<size.width {
            let first = distance(x: x, y: y, from: corners[0], to: corners[1])
            let nearest = min(first, distance(x: x, y: y, from: corners[1], to: corners[2]))
            let plain = nearest < 2.5 ? plainHeight(at: nearest) : max(0, plainHeight(at: nearest))
            if nearest < 2.5 { raked += 1 }
            if abs(bed.height(x: x, y: y) - plain) > 0.05 { wrong += 1 }
        }
    }
    #expect(raked > 10_000 && wrong < raked / 100, "\(wrong) of \(raked)")
}

@Test(arguments: allKernels.indices) func shadedSandMatchesItsPlainTwin(kernel: Int) {
    var random = SeededRandom(seed: 31)
    let speckle = Speckle(layers: 3) { _, _ in SIMD4(random.float(in: -1...1), random.float(in: -1...1), 0, 0) }
    let bed = makeBed(kernel: kernel, speckle: speckle)
    bed.rake(Raking(Swath(from: SIMD2(10, 20), to: SIMD2(190, 120)), edge: 2.5, travel: 50, dye: .zero))
    let plain = Picture(size: size) { (point: PixelPoint) -> Color in
        let (x, y) = (Int(point.x), Int(point.y))
        func height(_ sunward: Int) -> Float { bed.height(x: x - sunward, y: y - sunward) }
        let grit = Float(speckle[x, y, 0]) / 32768
        let tilt = ((height(-1) - height(1)) * 5 / 8).clamped(to: -1...1)
        let facing = (min(1, 0.5646 + tilt) + 0.42 * grit).clamped(to: 0...1)
        let horizon = [1, 2, 3].map { (step: Int) -> Float in height(2 * step) - Float(step) * 0.3906 }.max() ?? 0
        let sun = facing * (1 - ((horizon - height(0)) * 2.25).clamped(to: 0...1)) * 0.9766
        let lit = sun + 0.671 * sun * (1 - sun)
        let open = min(1, 0.9766 + min(height(0), 0.171) / 8 + tilt / 16)
        let fleck = 1 + 0.14 * (Float(speckle[x, y, 1]) / 32768 + grit / 2)
        let sunlit = light.sunlit.top + (light.sunlit.bottom - light.sunlit.top) * (Float(y) / Float(size.height))
        let tone = (light.shaded + (sunlit - light.shaded) * lit) * (open * fleck)
        return Color(red: tone.x, green: tone.y, blue: tone.z)
    }
    let picture = Sketch { bed.draw(on: &$0) }.picture(size: size, kernel: allKernels[kernel])
    #expect(picture.difference(from: plain).worst <= 2)
}

@Test(arguments: allKernels.indices) func theWindLevelsWhatIsBehindItAndLeavesWhatIsAhead(kernel: Int) {
    let bed = makeBed(kernel: kernel)
    bed.rake(Raking(Swath(from: SIMD2(0, 70), to: SIMD2(203, 70)), edge: 2.5, travel: 50, dye: .one))
    for front in -48...150 { bed.blow(front: Float(front), width: 64) }
    for y in 30..<110 {
        let furrow = plainHeight(at: abs(Float(y) + 0.5 - 70) / pitch)
        #expect(bed.height(x: 20, y: y) == 0 && abs(bed.height(x: 190, y: y) - furrow) < 0.03)
    }
}

/// Rings of three bands, and a stroke of one across them: every pixel away from a border has its band's colour.
@Test(arguments: allKernels.indices) func boldMarksAreSolidBandsAndTheLaterLiesOnTop(kernel: Int) {
    var bold = SandLight(sunlit: (SIMD3(0, 0, 1), SIMD3(0, 0, 1)), shaded: .zero)
    bold.grain = 0
    bold.glow = 1
    bold.isBold = true
    let bed = makeBed(kernel: kernel, light: bold)
    let marks: [(start: SIMD2<Float>, end: SIMD2<Float>, edge: Float, dye: SIMD3<Float>)] = [
        (SIMD2(100, 70), SIMD2(100.01, 70), 2.5, SIMD3(1, 0, 0)), (SIMD2(20, 20), SIMD2(170, 90), 0.5, SIMD3(0, 1, 0)),
    ]
    for (number, mark) in marks.enumerated() {
        let line = Swath(from: mark.start, to: mark.end)
        bed.rake(Raking(line, edge: mark.edge, travel: Float(100 * number + 50), dye: SIMD4(mark.dye, 1), turn: 0))
    }
    let picture = Sketch { bed.draw(on: &$0) }.picture(size: size)
    var wrong: [String] = []
    var judged = 0
    for index in picture.pixels.indices {
        let (y, x) = index.quotientAndRemainder(dividingBy: size.width)
        let plain = (0..<9).map { (way: Int) -> SIMD3<Float> in
            marks.reduce(.zero) { under, mark in
                let slack = 0.07 * Float((mark.edge > 1 ? way / 3 : way % 3) - 1)
                let out = distance(x: x, y: y, from: mark.start, to: mark.end) + slack
                guard out < mark.edge + 0.176 else { return out < mark.edge + 0.371 ? .zero : under }
                return abs(out - out.rounded()) < 0.324 ? mark.dye : SIMD3(0, 0, 1)
            }
        }
        guard Set(plain).count == 1 else { continue }
        let shown = Color(rgb: picture.pixels[index])
        let error = SIMD3(shown.red, shown.green, shown.blue) - plain[0]
        judged += 1
        if max(error.max(), -error.min()) > 0.08 { wrong.append("\(x), \(y): \(shown) for \(plain[0])") }
    }
    #expect(judged > 20000)
    #expect(wrong.count == 0, "\(wrong.prefix(5))")
}
