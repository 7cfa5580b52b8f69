import Foundation
import Raster
import Scenes
import Testing
import Touch

// The annotations are the test: each holds a public declaration to its released type.
@Suite struct ReleasedLibraryTests {
    @Test func theValuesKeepTheirMembersAndConformances() {
        var size = PixelSize(width: 1 as Int, height: 2 as Int)
        set(&size.width, to: 30 as Int)
        set(&size.height, to: 20 as Int)
        #expect((size as any CustomStringConvertible).description == "30x20")
        #expect(size.description as String == "30x20")

        var position = Fraction(x: 0 as Double, y: 0 as Double)
        set(&position.x, to: 0.25 as Double)
        set(&position.y, to: 0.75 as Double)

        let time = Instant(seconds: 1.5 as Double)
        #expect(time.secondsSinceStart as Double == 1.5)
        #expect([time, Instant(seconds: 1)].sorted().last == time && time < Instant(seconds: 2))

        var touch = Touch(time: Instant(seconds: 0), phase: .began, id: 1 as Int, position: Fraction(x: 0, y: 0))
        set(&touch.time, to: time)
        set(&touch.phase, to: Touch.Phase.moved)
        set(&touch.id, to: 2 as Int)
        set(&touch.position, to: position)
        #expect(touch == Touch(time: time, phase: .moved, id: 2, position: Fraction(x: 0.25, y: 0.75)))

        let _: [any Hashable & Sendable] = [size, position, time, touch, touch.phase]
    }

    @Test(arguments: ["began", "moved", "ended"]) func aPhaseIsOneOfThree(name: String) throws {
        let phase = try #require(Touch.Phase(rawValue: name))
        #expect(phase.rawValue as String == name)
        // A user's switch has no default either, so a fourth case would break it.
        switch phase {
        case .began: #expect(name == "began")
        case .moved: #expect(name == "moved")
        case .ended: #expect(name == "ended")
        }
    }

    @Test func aReaderGivesTheReleasedTouches() throws {
        let read = try touches().map {
            JSON.object([
                "t": .number($0.time.secondsSinceStart), "phase": .string($0.phase.rawValue),
                "x": .number(($0.position.x * 1e4).rounded() / 1e4),
                "y": .number(($0.position.y * 1e4).rounded() / 1e4),
            ])
        }
        let released = try fixture("touches.jsonl").text.lines.map { try JSON(Data($0.utf8)) }
        #expect(read.count == released.count)
        for (new, old) in zip(read, released) {
            for field in ["phase", "x", "y"] { #expect(new[field] == old[field]) }
            guard case .number(let now) = new["t"], case .number(let then) = old["t"] else { continue }
            #expect(abs(now - then) < 1e-6)
        }
    }

    @Test func aPondDrawsTheReleasedPicture() throws {
        let pond = try Pond(
            scene: "ripples" as String, size: PixelSize(width: 80, height: 50),
            settings: ["ripples.speed": "20"] as [String: String], threads: 2 as Int)
        let receive: (Touch) -> Void = { pond.receive($0) }
        try touches().filter { $0.time.secondsSinceStart <= 2.5 }.forEach(receive)
        let picture: Picture = pond.picture(at: Instant(seconds: 2.5))
        let size: PixelSize = picture.size
        let pixels: [UInt32] = picture.pixels
        let bytes: [UInt8] = picture.rgbBytes
        let _: any Equatable & Sendable = picture

        let header = "P6\n\(size.width) \(size.height)\n255\n"
        #expect(try decibels(Data(Array(header.utf8) + bytes), against: "library.ppm") >= 45)
        let unpacked = pixels.flatMap { pixel in [16, 8, 0].map { UInt8(truncatingIfNeeded: pixel >> $0) } }
        #expect(unpacked == bytes)
        #expect(pond.isAtRest as Bool == false)
    }

    @Test func anUntouchedPondIsAtRest() throws {
        let pond = try Pond(scene: "ripples", size: PixelSize(width: 16, height: 16))
        _ = pond.picture(at: Instant(seconds: 1))
        #expect(pond.isAtRest)
    }

    @Test func everySceneIsStillThere() {
        let scenes: [String] = Pond.scenes
        #expect(Set(releasedScenes).subtracting(scenes) == [])
    }

    @Test func wrongArgumentsThrow() {
        let size = PixelSize(width: 16, height: 16)
        #expect(throws: (any Error).self) { try Pond(scene: "no-such-scene", size: size) }
        #expect(throws: (any Error).self) { try Pond(scene: "rain", size: size, settings: ["no.such_key": "1"]) }
        #expect(throws: (any Error).self) { try Pond(scene: "rain", size: size, threads: 0) }
        #expect(throws: (any Error).self) { try TouchReader(name: "nothing") { nil } }
    }

    private func set<Value>(_ property: inout Value, to value: Value) { property = value }

    private func touches() throws -> [Touch] {
        var lines = try fixture("panel.evemu").text.lines[...]
        let nextLine: () throws -> String? = { lines.popFirst() }
        let reader = try TouchReader(name: "panel" as String, nextLine: nextLine)
        var touches: [Touch] = []
        while let touch = try reader.next() { touches.append(touch) }
        return touches
    }
}
