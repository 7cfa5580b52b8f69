import Foundation
import Testing

@Suite final class ReleasedSettingsTests {
    private static let saved: String = "--config wall.conf --state saved"

    private let place: Workplace

    init() throws { place = try Workplace() }

    @Test(arguments: ["empty.conf", "defaults.conf"]) func everyKeyKeepsItsDefaultAndCanBeSetToIt(file: String) throws {
        let printed = try place.pond("check \(file)").lines
        #expect(Set(try fixture("defaults.conf").text.lines).subtracting(printed) == [])
        let keys = printed.map { $0.words[0] }
        #expect(keys == keys.sorted())
    }

    @Test func savedSettingsAreInForce() throws { try expectSavedSettings() }

    @Test func aSavedPresetStillOverridesTheFiles() throws { try expectSavedPreset() }

    @Test func aSavedCalibrationIsAppliedUntilItIsForgotten() throws {
        try expectSavedCalibration()
        try place.pond("calibrate --forget \(Self.saved) --socket control")
        let touches = try savedTouches()
        #expect(try touches.differences(from: "touches-inverted.jsonl") == [])
    }

    @Test func anEditOfTheFileOvertakesASavedSetting() throws {
        try place.write("wall.conf", Data("[lens]\nspeed = 700\n".utf8))
        #expect(try place.settings(Self.saved)["lens.speed"]?.value == "700")
    }

    @Test(.hidesDevices) func allThatWasSavedSurvivesTheNextSave() throws {
        try place.startDaemon("\(Self.saved) --socket control")
        try place.pond("set display.max_fps=50 --socket control")
        #expect(try place.settings(Self.saved)["display.max_fps"]?.value == "50")
        try expectSavedSettings()
        try expectSavedPreset()
        try expectSavedCalibration()
    }

    private func expectSavedSettings() throws {
        let settings = try place.settings(Self.saved)
        #expect(settings["general.scene"]?.value == "rain")
        #expect(settings["lens.speed"]?.value == "900")
        #expect(settings["mqtt.name"]?.value == "Café 100%")
    }

    /// What a preset sets may change, so this build is asked.
    private func expectSavedPreset() throws {
        let settings = try place.settings(Self.saved)
        #expect(settings["general.preset"]?.value == "gentle")
        let preset = try place.settings("--config empty.conf --set general.preset=gentle").filter {
            $1.origin.contains("gentle") && $0 != "lens.speed"
        }
        #expect(!preset.isEmpty)
        for (key, setting) in preset { #expect(settings[key]?.value == setting.value, "\(key)") }
    }

    /// The saved mood chooses its own colours, and a mood's look is not promised.
    private func savedTouches() throws -> [JSON] {
        try place.pond("touches panel.evemu \(Self.saved) --set general.preset=none").objects()
    }

    private func expectSavedCalibration() throws {
        let touches = try savedTouches()
        #expect(try touches.differences(from: "touches-calibrated.jsonl") == [])
    }
}

extension Workplace {
    /// What `pond check --why` prints, by key.
    func settings(_ options: String) throws -> [String: (value: String, origin: String)] {
        var settings: [String: (value: String, origin: String)] = [:]
        for line in try pond("check --why \(options)").lines {
            let equals = try #require(line.range(of: " = "))
            let comment = try #require(line.range(of: " # ", options: .backwards))
            let value = line[equals.upperBound..<comment.lowerBound].trimmingCharacters(in: [" ", "\""])
            settings[String(line[..<equals.lowerBound])] = (value, String(line[comment.upperBound...]))
        }
        return settings
    }
}
