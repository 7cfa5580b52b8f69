import Engine
import Raster
import Scenes
import Support
import Testing
import Tools
import Touch

@Suite struct LibraryTests {
    private static let size: PixelSize = PixelSize(width: 161, height: 97)

    @Test(arguments: Pond.scenes) func aPondDrawsWhatRenderDraws(scene: String) throws {
        let script: Script = Script().stroke(from: 0.1, to: 0.7) { Fraction(x: 0.2 + 0.6 * $0, y: 0.4) }
        let settings: [String: String] = [
            "general.preset": "lively", "general.seed": "7", "pulse.count": "2", "ripples.width": "5",
        ]
        let film: OfflineRenderer = try OfflineRenderer(
            size: Self.size, settings: Settings(settings.map { "\($0)=\($1)" } + ["general.scene=\(scene)"]),
            context: RenderContext(kernel: baselineKernels[0], threads: 1))
        let pond: Pond = try Pond(scene: scene, size: Self.size, settings: settings, threads: 2)
        var (forFilm, forPond): (Script, Script) = (script, script)
        for time in [0, 0.4, 0.9].map(Instant.init(seconds:)) {
            try film.advance(to: time, playing: &forFilm)
            try forPond.play(until: time, pond.receive)
            #expect(pond.picture(at: time) == film.picture)
        }
    }

    @Test func aPictureStaysAsItWasAndTimeNeverGoesBack() throws {
        let pond: Pond = try Pond(scene: "ripples", size: Self.size)
        let empty: Picture = pond.picture(at: Instant(seconds: 100))
        #expect(pond.isAtRest)
        pond.receive(Touch(time: Instant(seconds: 1), phase: .began, id: 1, position: Fraction(x: 0.5, y: 0.5)))
        let ringed: Picture = pond.picture(at: Instant(seconds: 100.5))
        #expect(!pond.isAtRest && ringed != empty && empty.pixels.allSatisfy { $0 == 0xFFFF_FFFF })
        #expect(pond.picture(at: Instant(seconds: -5)) == ringed)
    }

    @Test(arguments: Pond.scenes) func senselessTouchesAndTimesStillGiveAPicture(scene: String) throws {
        let pond: Pond = try Pond(scene: scene, size: PixelSize(width: 16, height: 16))
        for value in [Double.nan, -.infinity, 0.5, 4e7, 1e300] {
            for id in [Int.min, 0, 0, Int.max] {
                for phase in [Touch.Phase.moved, .began, .began, .moved, .ended] {
                    let place: Fraction = Fraction(x: value, y: -value)
                    pond.receive(Touch(time: Instant(seconds: value), phase: phase, id: id, position: place))
                }
            }
            #expect(pond.picture(at: Instant(seconds: value)).pixels.allSatisfy { $0 >> 24 == 255 })
        }
    }

    @Test func mistakesAreExplained() {
        func message(_ scene: String = "lens", side: Int = 16, _ settings: [String: String] = [:], threads: Int = 1)
            -> String
        {
            let size: PixelSize = PixelSize(width: side, height: 16)
            do { _ = try Pond(scene: scene, size: size, settings: settings, threads: threads) } catch {
                return "\(error)"
            }
            return ""
        }
        #expect(message("plus").hasPrefix("the scene cannot be 'plus'. "))
        #expect(message(side: -1) == "the size cannot be -1x16. Use 16 to 8192 a side.")
        #expect(message(threads: 0) == "threads cannot be 0. Use 1 to 64.")
        #expect(message("pulse", ["pulse.tnt": "1"]).hasSuffix("no key 'pulse.tnt'. Did you mean 'pulse.tint'?"))
        #expect(message("pulse", ["pulse.count": "99"]).hasPrefix("pulse.count cannot be '99'. Use "))
        #expect(message("pulse", ["general.metrics": "on"]).contains("no key 'general.metrics'"))
        #expect(message("lens", ["lens.picture": "/home/koi.png"]).contains("the library reads no files"))
    }
}
