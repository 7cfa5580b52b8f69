import Foundation
import Testing

private let pinnedScenes: [String] = releasedScenes.filter { $0 != "water" }

@Suite final class ReleasedPictureTests {
    private let place: Workplace

    init() throws { place = try Workplace() }

    @Test(arguments: pinnedScenes) func aSceneKeepsItsPixels(scene: String) throws {
        let call = "render --scene \(scene) --size 160x100 --set display.scale=0.25 --at 2.5 --out -"
        let picture = try place.pond("\(call) --replay panel.evemu").data
        #expect(try decibels(picture, against: "\(scene).ppm") >= 45)
        // Otherwise a scene that ignored fingers would pass.
        #expect(try decibels(place.pond(call).data, against: "\(scene).ppm") < 40)
    }

    @Test func aScreenDrawsItsOwnPartOfASharedPond() throws {
        let share = "--set share.size=160x100 --set share.x=60 --set share.y=20"
        let picture = try place.pond("render --replay panel.evemu --size 80x60 \(share) --at 2.5 --out -").data
        #expect(try decibels(picture, against: "shared.ppm") >= 45)
    }

    @Test func aFilmIsItsFramesOneAfterAnother() throws {
        let call = "render --replay panel.evemu --size 48x32 --out -"
        let frames = try ["1", "1.5"].map { try place.pond("\(call) --at \($0)").data }
        #expect(try place.pond("\(call) --at 1 --duration 1 --fps 2").data == frames[0] + frames[1])
    }

    @Test func theFileNameChoosesTheFormat() throws {
        for name in ["out.png", "out.ppm"] { try place.pond("render --size 16x16 --out \(name)") }
        #expect(try place.read("out.png").starts(with: [0x89] + "PNG".utf8))
        #expect(try place.read("out.ppm").starts(with: "P6\n16 16\n255\n".utf8))
    }
}

/// The peak signal-to-noise ratio of a PPM against the fixture of that name.
func decibels(_ picture: Data, against name: String) throws -> Double {
    let released = try fixture(name)
    let headerSize = released.split(separator: 10, maxSplits: 3).prefix(3).reduce(0) { $0 + $1.count + 1 }
    try #require(picture.count == released.count && picture.starts(with: released.prefix(headerSize)))
    var squares = 0.0
    for (new, old) in zip(picture, released) { squares += pow(Double(new) - Double(old), 2) }
    return 10 * log10(255 * 255 * Double(released.count - headerSize) / squares)
}
