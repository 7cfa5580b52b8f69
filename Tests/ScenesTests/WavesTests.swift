import Glibc
import Raster
import Scenes
import Services
import Support
import Testing
import Tools
import Touch

/// The water alone, stepped 60 times a second, at the scale of a 1080p screen unless told.
private struct Basin {
    let stage: Stage
    var waves: Waves
    private var steps: Int = 0

    init(width: Int, height: Int, scale: Float = 1.35, isShared: Bool = false, _ assignments: [String] = []) throws {
        var stage: Stage = Stage(
            size: PixelSize(width: width, height: height), scale: scale, kernel: allKernels[0],
            workers: Workers(count: 1))
        if isShared { stage.pond = (PixelPoint(x: -2000, y: -2000), 5000, 5000) }
        var random: SeededRandom = SeededRandom(seed: 1)
        (self.stage, waves) = (stage, Waves(stage: stage, settings: try Settings(assignments), random: &random))
    }

    var heights: [Float] { waves.field.cells.y.flatMap { y in waves.field.cells.x.map { waves.field[$0, y].height } } }

    /// The height of the waves within the picture, as a root mean square.
    var roughness: Float {
        let squares: [Float] = (0..<stage.size.height / 4).flatMap { y in
            (0..<stage.size.width / 4).map { powf(waves.field[$0, y].height, 2) }
        }
        return (squares.reduce(0, +) / Float(squares.count)).squareRoot()
    }

    mutating func tap(x: Float, y: Float) {
        for phase in [Touch.Phase.began, .ended] {
            let touch: Touch = Touch(time: Instant(seconds: Double(steps) / 60), phase: phase, id: 1, position: .center)
            waves.receive(touch, at: PixelPoint(x: x, y: y), color: .white)
        }
    }

    mutating func run(seconds: Double) throws {
        var nobody: Script = Script()
        try run(seconds: seconds, playing: &nobody)
    }

    mutating func run(seconds: Double, playing source: inout some TouchSource) throws {
        for _ in 0..<Int(seconds * 60) {
            steps += 1
            let time: Instant = Instant(seconds: Double(steps) / 60)
            try source.play(until: time) { waves.receive($0, at: stage.pixel(at: $0.position), color: .white) }
            waves.step(to: time, workers: stage.workers)
        }
    }

    /// The radii at which the water crosses its level, between two radii.
    func crossings(from center: SIMD2<Float>, angle: Float, within radii: ClosedRange<Float>) -> [Float] {
        func height(_ radius: Float) -> Float {
            let cell: SIMD2<Float> = (center + SIMD2(cosf(angle), sinf(angle)) * radius) / 4 - 0.5
            return (0..<4).reduce(0) { sum, corner in
                let (x, y): (Int, Int) = (Int(cell.x) + corner % 2, Int(cell.y) + corner / 2)
                return sum + waves.field[x, y].height * (1 - abs(cell.x - Float(x))) * (1 - abs(cell.y - Float(y)))
            }
        }
        return stride(from: radii.lowerBound, to: radii.upperBound, by: 0.1).filter {
            height($0) * height($0 + 0.1) < 0
        }
    }
}

@Test(arguments: [1, 1.35, 2.7] as [Float]) func oneTapMakesSeveralRoundRings(scale: Float) throws {
    let side: Float = 600 * scale
    var basin: Basin = try Basin(width: Int(side), height: Int(side), scale: scale)
    let center: SIMD2<Float> = SIMD2(side / 2 + 1.3, side / 2 - 0.4)
    basin.tap(x: center.x, y: center.y)
    // Waves keep 85% of the pond's time.
    try basin.run(seconds: 2.5 / 0.85)
    let rings: [Float] = basin.crossings(from: center, angle: 0, within: 35 * scale...165 * scale)
    #expect(rings.count >= 6)
    var worst: Float = 0
    for ring in rings {
        let radii: [Float] = (0..<72).compactMap {
            basin.crossings(from: center, angle: Float($0) * .pi / 36, within: 0.96 * ring...1.04 * ring).first
        }
        #expect(radii.count == 72)
        worst = max(worst, ((radii.max() ?? 0) - (radii.min() ?? 0)) / ring)
    }
    print("Rings at scale \(scale) are out of round by \(worst * 100)%.")
    #expect(worst < 0.03)
}

@Test func anHourOfTenFingersLeavesTheWaterBoundedAndLevel() throws {
    var basin: Basin = try Basin(width: 320, height: 180, ["water.dye=0"])
    var hands: BusyHands = BusyHands(.scribbling)
    var (peaks, levels): ([Float], [Float]) = ([], [])
    for _ in 0..<360 {
        try basin.run(seconds: 10, playing: &hands)
        let heights: [Float] = basin.heights
        peaks.append(heights.reduce(0) { max($0, abs($1)) })
        levels.append(heights.reduce(0, +) / Float(heights.count))
    }
    let (early, late): (Float, Float) = (peaks.prefix(60).max() ?? 0, peaks.suffix(60).max() ?? 0)
    let creep: Float = (levels.suffix(60).reduce(0, +) - levels.prefix(60).reduce(0, +)) / 60
    for id in 1...10 {
        let lift: Touch = Touch(time: Instant(seconds: 3600), phase: .ended, id: id, position: .center)
        basin.waves.receive(lift, at: PixelPoint(x: 160, y: 90), color: .white)
    }
    // Before the water is made flat, which would hide a creep.
    try basin.run(seconds: 30)
    let level: Float = basin.heights.reduce(0, +) / Float(basin.heights.count)
    print("Highest wave: \(early) in the first ten minutes, \(late) in the last; creep \(creep), then \(level).")
    #expect(peaks.allSatisfy { $0.isFinite && $0 > 1 } && late < 1.5 * early)
    #expect(abs(creep) < 0.01 * late && abs(level) < 0.0005 * late && !basin.waves.field.isFlat)
}

@Test(arguments: [0.25, 1.35, 1.6, 2.7, 16] as [Float]) func theLeastDampedWaterStillSettlesAtAnyScale(scale: Float)
    throws
{
    var basin: Basin = try Basin(width: 200, height: 120, scale: scale, ["water.damping=0", "water.splash=3"])
    var script: Script = (0..<256).reduce(Script()) { $0.tap(x: Double($1 % 16) / 16, y: Double($1 / 16) / 16) }
    try basin.run(seconds: 2, playing: &script)
    let stirred: Float = basin.roughness
    try basin.run(seconds: 35.5)
    #expect(stirred > 0.1 && basin.roughness < 0.002 * stirred && !basin.waves.field.isFlat)
    try basin.run(seconds: 8)
    #expect(basin.waves.isAtRest && basin.heights.allSatisfy { $0 == 0 } && basin.waves.dye.isClear)
}

@Test func wavesReboundFromABankButNotFromANeighboursPond() throws {
    let echoes: [Float] = try [false, true].map { (isShared: Bool) -> Float in
        var basin: Basin = try Basin(width: 320, height: 320, isShared: isShared)
        basin.tap(x: 160, y: 160)
        try basin.run(seconds: 7)
        return basin.roughness
    }
    #expect(echoes[0] > 0.3 && echoes[1] < echoes[0] / 8, "\(echoes)")
}

@Test func aTapOnTheNextScreenRipplesIn() throws {
    var basin: Basin = try Basin(width: 320, height: 320, isShared: true)
    basin.tap(x: -150, y: 160)
    basin.tap(x: 1e9, y: -.infinity)
    try basin.run(seconds: 3.5)
    #expect(basin.roughness > 1 && basin.roughness.isFinite)
}
