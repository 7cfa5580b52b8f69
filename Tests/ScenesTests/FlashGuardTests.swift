import Raster
import Scenes
import Support
import Testing
import Touch

private let size: PixelSize = PixelSize(width: 640, height: 360)
private let window: Int = FlashGuard.window(on: size, longSide: nil)

/// A disc that flips between two colours until `end`, and takes no notice of calm. Far from it, a dot blinks.
private final class Strobe: Animation {
    static let dot: PixelPoint = PixelPoint(x: 600.5, y: 330.5)

    private(set) var calm: Float = 0
    private(set) var isOn: Bool = false
    private let hertz: Double
    private let colors: [Color]
    private let radius: Float
    private let end: Double
    private var hasChanged: Bool = false

    init(hertz: Double, colors: [UInt32] = [0x000000, 0xFFFFFF], radius: Float = 800, until end: Double = 100) {
        self.hertz = hertz
        self.colors = colors.map { Color(rgb: $0) }
        self.radius = radius
        self.end = end
    }

    func setCalm(_ calm: Float) { self.calm = calm }

    func advance(to now: Instant) {
        let wanted = Int(min(end, (now - .zero).seconds) * 2 * hertz + 0.01) % 2 == 1
        hasChanged = wanted != isOn
        isOn = wanted
    }

    func markChanges(in damage: inout Damage) {
        if hasChanged { damage.addEverything() }
    }

    func draw(on band: inout Band) {
        func disc(at center: PixelPoint, radius: Float) -> Ring {
            Ring(center: center, radius: radius / 2 - 1, width: radius + 2, color: colors[1], opacity: 1)
        }
        band.fill(colors[0])
        if isOn { band.draw([disc(at: PixelPoint(x: 150, y: 120), radius: radius), disc(at: Self.dot, radius: 4)]) }
    }
}

private func makeCanvas(isGuarded: Bool = true) -> Canvas {
    let stage = Stage(size: size, kernel: allKernels[0], workers: Workers(count: 1))
    return Canvas(stage, flashGuard: isGuarded ? FlashGuard(size: size, window: window) : nil)
}

private func worstArea(of strobe: Strobe, fps: Int = 60, isGuarded: Bool = true) -> Double {
    var canvas = makeCanvas(isGuarded: isGuarded)
    var meter = FlashMeter(size: size, window: window)
    for tick in 0..<120 * 5 {
        if tick % (120 / fps) == 0 { canvas.draw(strobe, at: Instant(seconds: Double(tick) / 120)) }
        if tick % 2 == 0 { meter.add(canvas.picture) }
    }
    return meter.reading.worstArea
}

private let pairs: [[UInt32]] = [[0x000000, 0xFFFFFF], [0x0000FF, 0xFF0000], [0x000000, 0x200000]]

@Test(arguments: [3.7, 7.5, 30], pairs) func noStrobeGetsPastTheGuard(hertz: Double, colors: [UInt32]) {
    #expect(worstArea(of: Strobe(hertz: hertz, colors: colors), isGuarded: false) == 1)
    #expect(worstArea(of: Strobe(hertz: hertz, colors: colors)) <= FlashMeter.limit)
}

@Test(arguments: [30, 120], [16, 24, 800]) func theGuardHoldsAtOtherFrameRatesAndForSmallPatches(fps: Int, radius: Int)
{
    #expect(worstArea(of: Strobe(hertz: 7.5, radius: Float(radius)), fps: fps, isGuarded: false) > FlashMeter.limit)
    #expect(worstArea(of: Strobe(hertz: 7.5, radius: Float(radius)), fps: fps) <= FlashMeter.limit)
}

@Test func theGuardLeavesASlowBlinkAlone() {
    var guarded = makeCanvas()
    var plain = makeCanvas(isGuarded: false)
    let strobes = [Strobe(hertz: 0.9), Strobe(hertz: 0.9)]
    for frame in 0..<240 {
        guarded.draw(strobes[0], at: Instant(seconds: Double(frame) / 60))
        plain.draw(strobes[1], at: Instant(seconds: Double(frame) / 60))
        #expect(guarded.picture.matches(plain.picture) && strobes[0].calm == 0)
    }
}

@Test func theGuardAsksForCalmFirstHoldsOnlyWhatFlashesAndThenLetsGo() throws {
    var canvas = makeCanvas()
    let flashGuard = try #require(canvas.flashGuard)
    let strobe = Strobe(hertz: 5, radius: 40, until: 3.15)
    var firstCalm: Int?
    var firstHold: Int?
    for frame in 0..<60 * 14 {
        canvas.draw(strobe, at: Instant(seconds: Double(frame) / 60))
        if strobe.calm > 0 { firstCalm = firstCalm ?? frame }
        if flashGuard.report.heldArea > 0 { firstHold = firstHold ?? frame }
        #expect(flashGuard.report.heldArea < 0.5)
        #expect(canvas.picture[Int(Strobe.dot.x), Int(Strobe.dot.y)] == (strobe.isOn ? 0xFFFF_FFFF : 0xFF00_0000))
    }
    #expect(try #require(firstCalm) < #require(firstHold))
    #expect(flashGuard.isAtRest && strobe.calm == 0 && strobe.isOn)
    #expect(canvas.picture.matches(Sketch(strobe.draw).picture(size: size)))
}

@Test func theGuardsWarinessWearsOffOnceItHasStoppedWatching() throws {
    var canvas = makeCanvas()
    let flashGuard = try #require(canvas.flashGuard)
    let strobe = Strobe(hertz: 7.5, until: 1.05)
    var wariest: Float = 0
    for frame in 0..<60 * 8 {
        canvas.draw(strobe, at: Instant(seconds: Double(frame) / 60))
        wariest = max(wariest, flashGuard.margin)
    }
    #expect(wariest > 0.05 && flashGuard.margin == 0)
}

@Test(arguments: [(nil, 140), (1210, 140), (527, 321), (154, 360), (2170, 78)] as [(Int?, Int)])
func theWindowIs88MillimetresAndAtMostAThirdOfTheScreen(longSide: Int?, pixels: Int) {
    #expect(FlashGuard.window(on: PixelSize(width: 1080, height: 1920), longSide: longSide) == pixels)
}
