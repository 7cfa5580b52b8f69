import Config
import Engine
import Foundation
import Services
import Support
import Testing
import Touch

private func panel(width: Int32, height: Int32) -> DeviceDescription {
    var device = DeviceDescription.slotted
    device.axes[.contactX] = Axis(minimum: 0, maximum: width - 1)
    device.axes[.contactY] = Axis(minimum: 0, maximum: height - 1)
    return device
}

private func taps(on device: DeviceDescription, _ places: [(Int32, Int32)]) -> String {
    let frames: [KeyValuePairs<EventCode, Int32>] = places.flatMap { x, y -> [KeyValuePairs<EventCode, Int32>] in
        [[.trackingID: 1, .contactX: x, .contactY: y], [.trackingID: -1]]
    }
    return device.recordingText + DeviceDescription.events(frames).map(\.recordingText).joined()
}

private func play(_ texts: String..., settings: [String] = []) throws -> (places: [String], problems: [String]) {
    var playback = try Playback(texts: texts, settings: settings)
    let landings = try playback.story().map { $0.components(separatedBy: " began ") }.filter { $0.count == 2 }
    return (landings.map { $0[1] }, playback.problems)
}

@Suite struct OddPanelTests {
    private let swapped: DeviceDescription = panel(width: 480, height: 800)
    private let upright: DeviceDescription = panel(width: 800, height: 480)

    @Test func swappedRangesAreNamedWithAMatrixThatMendsThem() throws {
        let text = taps(on: swapped, [(200, 240), (400, 240), (600, 240), (760, 240)])
        #expect(
            try play(text).problems == [
                "'Test Panel' sends values that leave the range it declares (X 0 to 479, Y 0 to 799), such as "
                    + "(600, 240), so touches stop at the edge. Its two ranges look swapped. "
                    + "Run 'sudo pond calibrate', or set touch.matrix = 0.6 0 0 0 1.6667 0."
            ])
        let mended = try play(text, settings: ["touch.matrix=0.6 0 0 0 1.6667 0"])
        #expect(mended.places == ["250 500", "500 500", "750 500", "950 500"] && mended.problems == [])
    }

    @Test func calibrationSeesPastTheDeclaredRange() throws {
        let session = CalibrationSession(rotation: .upright, start: .zero)
        var playback = try Playback(texts: [
            taps(on: swapped, [(96, 58), (704, 58), (704, 422), (96, 422), (400, 240)])
        ])
        try playback.finish { session.receive($0, from: swapped.identity) }
        guard case .fitted(_, let matrix, _) = session.outcome else {
            Issue.record("refused")
            return
        }
        #expect(zip(matrix.numbers, [0.6, 0, 0, 0, 1.6667, 0]).allSatisfy { abs($0 - $1) < 0.01 })
    }

    @Test func ghostsAreNamedAndAFingerAtTheRimIsNot() throws {
        #expect(try play(taps(on: upright, [(-8, 240), (810, 490)])).problems == [])
        #expect(try play(taps(on: upright, [(799, 0)]), settings: ["touch.matrix=2 0 0 0 2 0"]).problems == [])
        #expect(
            try play(taps(on: upright, [(1000, 240)])).problems.joined().hasSuffix("edge. Run 'sudo pond calibrate'."))
        #expect(
            try play(taps(on: upright, [(400, 240), (684, -2849), (9000, 5)])).problems == [
                "'Test Panel' reports ghost touches far outside its range (X 0 to 799, Y 0 to 479), first at "
                    + "(684, -2849), (9000, 5). They ripple at the edge. Check its power supply and its cable; "
                    + "if they were fingers, run 'sudo pond calibrate'."
            ])
    }

    @Test func aLastingFaultIsNewsOnlyAFewTimes() {
        var decoder = TouchDecoder(device: upright, kind: .slots)
        var contacts = Contacts()
        let frames: [KeyValuePairs<EventCode, Int32>] = (0..<100).map { [.trackingID: $0, .contactY: -2000 - $0] }
        var news = 0
        for event in DeviceDescription.events(frames) {
            decoder.receive(event, into: &contacts)
            if decoder.takeNews() { news += 1 }
        }
        decoder.matrix = .identity
        #expect(news == 3 && decoder.survey.ghostCount == 100)
        decoder.matrix = .invertingX
        #expect(decoder.survey.problems(of: upright.identity) == [])
    }

    @Test func aMatrixMayHaveNineNumbers() throws {
        let text = taps(on: upright, [(200, 120)])
        #expect(try play(text, settings: ["touch.matrix=-1 0 1 0 -1 1 0 0 1"]).places == ["750 750"])
        for wrong in ["1 0 0 0 1 0 0", "1 0 0 0 1 0 0 0", "1 0 0 0 1 0 0 1 1"] {
            #expect(throws: (any Error).self) { try Catalog.read(assignment: "touch.matrix=" + wrong) }
        }
        #expect(TouchMatrix(udevRule: "-1 0 1 0 -1 1 0 0 1") == TouchMatrix(-1, 0, 1, 0, -1, 1))
    }

    @Test(arguments: ["1 0 0 0 1", "1,0,0,0,1,0", "x 1 0 0 0 1 0", "0 0 0 0 0 0"])
    func aUdevRuleThatCannotBeReadIsReported(rule: String) throws {
        let text = try String(
            contentsOfFile: projectRoot + "/Tests/Fuzz/seeds/recording/libinput-pair", encoding: .utf8)
        let played = try play(text.replacingOccurrences(of: "-1 0 1 0 -1 1 0 0 1", with: rule))
        #expect(played.places.first == "250 250")
        #expect(played.problems.joined().hasPrefix("udev's LIBINPUT_CALIBRATION_MATRIX for 'Left' is '\(rule)'"))
    }

    @Test func aPanelWithAPenBitIsUsedOrElseItsTwinDoesNotHideIt() throws {
        let twin = DeviceDescription(name: "Panel Mouse", [.x, .y, .leftButton], []).recordingText
        func tap(with more: [EventCode]) -> String {
            DeviceDescription([.x, .y, .touchButton, .penTool] + more, []).recording([
                .touchButton: 1, .x: 250, .y: 500,
            ])
        }
        #expect(try play(twin, tap(with: [])) == (["250 500"], []))
        let advice = "'Test Panel' looks like a drawing tablet, and is not used. "
        #expect(
            try play(twin, tap(with: [.pressure])) == (
                [], [advice + "If it is the screen, set touch.device = Test Panel."]
            ))
        #expect(try play(twin, tap(with: [.pressure]), settings: ["touch.device=Test Panel"]) == (["250 500"], []))
        #expect(try play(upright.recordingText, tap(with: [.stylusButton])) == ([], []))
    }
}
