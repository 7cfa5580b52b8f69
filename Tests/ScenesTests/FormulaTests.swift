import Engine
import Glibc
import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

private let size: PixelSize = PixelSize(width: 320, height: 200)
private let middle: PixelPoint = PixelPoint(x: 160, y: 100)
private let blue: Color = Color(rgb: 0x76D6FF)

@Test(arguments: 0..<11) func aPulseShowsTheCirclesFromItsStepInwards(tick: Int) throws {
    let shown: Range<Int> = 4 - tick % 5..<5
    let time: Double = (Double(tick) + 0.9) * 0.13
    let solid: Picture = Picture(size: size) { point in
        shown.reduce(.white) {
            $0.under(capsuleFrom: middle, to: middle, radius: 100 / Float($1 + 1), .black, 0.3, at: point)
        }
    }
    #expect(try Script().film(at: time, ["general.scene=pulse"]).picture.difference(from: solid).worst <= 1)
    let outlined: Picture = shown.map {
        PlainRing(center: middle, radius: 100 / Float($0 + 1) - 0.5, width: 1, color: .black, opacity: 1)
    }.picture(size: size)
    let film: OfflineRenderer = try Script().film(at: time, ["general.scene=pulse", "pulse.style=outlined"])
    #expect(film.picture.difference(from: outlined).worst <= 8)
}

@Test func aFingerCarriesAPulseOf160PointsThatEasesIn() throws {
    func picture(at time: Double) throws -> Picture {
        try Script().tap(lasting: 9).film(at: time, ["general.scene=pulse", "pulse.animate=off"]).picture
    }
    #expect(
        try picture(at: 0.64).box(differingFrom: Picture(size: size, color: .white))
            == PixelRect(x: 80..<240, y: 20..<180))
    #expect(try picture(at: 0.64)[90, 100] & 0xFFFFFF == Color.white.mixed(with: blue, by: 0.3).rgb)
    #expect(try picture(at: 0.57)[90, 100] > picture(at: 0.64)[90, 100] && picture(at: 0.57)[90, 100] < 0xFFFF_FFFF)
}

@Test func sparksStayFadeTurnHueAndAreMirrored() throws {
    let plain: Picture = Picture(size: size) { point in
        (31...90).reduce(Color.black) { under, number in
            let strength: Float = 0.05 * (1 - (1.505 - Float(number) / 60))
            return [(80, 50), (240, 50), (80, 150), (240, 150)].reduce(under) { (color: Color, place: (Float, Float)) in
                color.lit(
                    byGlowAt: PixelPoint(x: place.0, y: place.1), radius: 32, Color(hue: Double(number) * 0.01),
                    strength, at: point)
            }
        }
    }
    let film: OfflineRenderer = try Script().tap(x: 0.25, y: 0.25, lasting: 9)
        .film(at: 1.505, ["general.scene=sparks", "sparks.mirror=on", "sparks.opacity=0.05"])
    #expect(film.player.scene.population == 60 && film.picture.difference(from: plain).worst <= 1)
}

@Test func theEmitterStartsAtTheCentreAndStaysWhereTheFingerLifted() throws {
    let settings: [String] = ["general.scene=sparks", "sparks.color=green"]
    let script: Script = Script().tap(x: 0.2, y: 0.3, at: 1)
    #expect(try script.film(at: 0.9, settings).picture[160, 100] == 0xFF00_FF00)
    let later: Picture = try script.film(at: 3, settings).picture
    #expect(later[160, 100] == 0xFF00_0000 && later[64, 60] == 0xFF00_FF00)
}

@Test func sparksAreSpreadBetweenAFingersReports() throws {
    let film: OfflineRenderer = try Script().stroke(from: 0, to: 0.4, rate: 20) { Fraction(x: $0, y: 0.5) }
        .film(at: 0.3, ["general.scene=sparks", "sparks.rate=600", "sparks.size=6"])
    #expect((5..<190).allSatisfy { film.picture[$0, 100] != 0xFF00_0000 })
}

@Test(arguments: [1.0, 2]) func aRaindropIsWhereTheFormulaPutsIt(speed: Double) throws {
    let settings: [String] = [
        "general.scene=rain", "rain.rate=1", "rain.min_speed=\(speed)", "rain.max_speed=\(speed)",
    ]
    let picture: Picture = try Script().film(at: 0.75, settings).picture
    let box: PixelRect = try #require(picture.box(differingFrom: Picture(size: size)))
    let top: Int = 200 - Int(200 * 0.25 * speed)
    #expect(box.y == top..<top + 10 && box.x.count <= 3 && picture.pixels.max() == 0xFF40_80BF)
    #expect(try Script().film(at: 5.005, ["general.scene=rain"]).player.scene.population == 60)
}

@Test(arguments: [0, 10]) func anUmbrellaKeepsTheGroundDryAndSplashesInItsColor(slant: Int) throws {
    let settings: [String] = [
        "general.scene=rain", "rain.rate=900", "rain.color=red", "rain.slant=\(slant)", "general.palette=green",
    ]
    let picture: Picture = try Script().tap(y: 0.6, lasting: 9).film(at: 3, settings).picture
    func red(in columns: Range<Int>) -> Int {
        (130..<200).reduce(0) { sum, y in sum + columns.filter { picture[$0, y] & 0xFF0000 != 0 }.count }
    }
    #expect(red(in: 115..<215) == 0 && red(in: 0..<60) > 50)
    #expect(picture.pixels[..<(25 * 320)].contains { $0 & 0xFF00 != 0 })
}

@Test func lensAgreesWithTheFormulaOnPebbles() throws {
    let wide: PixelSize = PixelSize(width: 800, height: 480)
    let script: Script = (0..<10).reduce(Script()) {
        $0.tap(x: Double($1) / 9, y: Double($1 * 7 % 10) / 9, at: Double($1) / 10)
    }
    let lens: PlainLens = PlainLens(
        script.touches.filter { $0.phase == .began }.map {
            (
                PixelPoint(x: Float($0.position.x) * 800, y: Float($0.position.y) * 480),
                Float((Instant(seconds: 1) - $0.time).seconds)
            )
        })
    let still: Picture = try Script().film(at: 0, size: wide, ["general.scene=lens"]).picture
    let psnr: Double = try script.film(at: 1, size: wide, ["general.scene=lens"]).picture.difference(
        from: lens.bending(still)
    ).psnr
    #expect(psnr >= 48)
}

@Test func aDragNeedsFortyPointsAndTimeForAnotherWaveAndAtMost32Live() throws {
    func waves(_ script: Script, at time: Double) throws -> Int {
        try script.film(at: time, ["general.scene=lens", "lens.decay=0", "lens.picture=disc"]).player.scene.population
    }
    #expect(try waves(Script().stroke(from: 0, to: 2) { Fraction(x: $0 * 0.3, y: 0.5) }, at: 2) == 3)
    #expect(try waves(Script().stroke(from: 0, to: 0.3, rate: 100) { Fraction(x: $0, y: 0.5) }, at: 1) == 3)
    let crowd: Script = (0..<50).reduce(Script()) { $0.tap(at: Double($1) * 0.001, lasting: 0) }
    #expect(try waves(crowd, at: 0.05) == 32 && waves(crowd, at: 0.5) == 22)
}

@Test func theShowersDropEasesInLandsAfterTwoSecondsAndBendsTheSurface() throws {
    let tall: PixelSize = PixelSize(width: 200, height: 600)
    func film(at time: Double) throws -> OfflineRenderer {
        try Script().film(at: time, size: tall, ["general.scene=shower", "general.rest_after=1"])
    }
    let still: Picture = try film(at: 9).picture
    let boxes: [PixelRect] = try [0.5, 1, 1.5, 1.999].map {
        try #require(film(at: $0).picture.box(differingFrom: still))
    }
    let bottoms: [Int] = boxes.map(\.y.upperBound)
    #expect(abs(5 * (bottoms[1] - bottoms[0]) - 3 * (bottoms[2] - bottoms[1])) <= 8 && abs(bottoms[3] - 450) <= 1)
    #expect(abs(boxes[1].x.count - 20) <= 2 && abs(boxes[1].y.count - 40) <= 2)
    let wave: PixelRect = try #require(film(at: 2.4).picture.box(differingFrom: still))
    #expect((436..<449).contains(wave.y.lowerBound) && wave.x == 0..<200)
    #expect(try Script().film(at: 2.3, size: tall, ["general.scene=shower"]).player.scene.population == 2)
}

@Test func ripplesDriftTurnHueAndCanBeSquare() throws {
    let settings: [String] = ["shape=square", "current=10 -20", "gravity=4 8", "color_cycle=0.25"].map {
        "ripples." + $0
    }
    let color: Color = Color(rgb: 0xFF9F76).mixed(with: .white, by: 2 / 14)
    let plain: Picture = Picture(size: size) {
        Color.white.under(squareAt: PixelPoint(x: 188, y: 76), radius: 80, width: 2, color, 0.5, at: $0)
    }
    #expect(try Script().tap().film(at: 2, fps: 30, settings).picture.difference(from: plain).worst <= 1)
}

@Test(arguments: [
    ["ripples.wind=60"], ["general.scene=lens", "lens.picture=stripes"], ["general.scene=lens", "lens.picture=tiles"],
])
func twoScreensShowTheHalvesOfOnePond(assignments: [String]) throws {
    let settings: Settings = try Settings(assignments)
    let context: RenderContext = RenderContext(kernel: allKernels[0], threads: 1)
    func picture(left: Int, start: Double) -> Picture {
        var stage: Stage = context.stage(size: PixelSize(width: 320 - left, height: 200), settings: settings)
        stage.pond = (PixelPoint(x: Float(-left), y: 0), 320, 200)
        let scene: any Scene = RenderContext.makeScene(stage: stage, settings: settings, start: Instant(seconds: start))
            .scene
        scene.receive(
            Touch(time: Instant(seconds: start + 1), phase: .began, id: 1, position: Fraction(x: 0.48, y: 0.5)),
            color: blue)
        scene.advance(to: Instant(seconds: start + 1.3))
        return Renderer(size: stage.size, kernel: context.kernel, workers: context.workers).picture(of: scene)
    }
    let whole: Picture = picture(left: 0, start: 0)
    let half: Picture = Picture(size: PixelSize(width: 160, height: 200)) {
        Color(rgb: whole[Int($0.x) + 160, Int($0.y)])
    }
    #expect(!half.isAll(.white) && picture(left: 160, start: 777).difference(from: half).psnr > 35)
}

@Test func windMovesARippleNoFasterThanItsPeak() throws {
    let picture: Picture = try Script().tap().film(at: 2, ["ripples.wind=30", "ripples.speed=2"]).picture
    let box: PixelRect = try #require(picture.box(differingFrom: Picture(size: size, color: .white)))
    #expect(
        (20...60).contains(
            PixelPoint(x: Float(box.x.lowerBound + 5), y: Float(box.y.lowerBound + 5)).distance(to: middle)))
}
