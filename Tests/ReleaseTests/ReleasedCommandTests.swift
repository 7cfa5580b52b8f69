import Foundation
import Testing

@Suite final class ReleasedCommandTests {
    private let place: Workplace

    init() throws { place = try Workplace() }

    @Test func everyCommandStillListsItsFlags() throws {
        let overview = try place.pond("--help").data.text.words
        for row in try fixture("flags.txt").text.lines.map(\.words) {
            #expect(overview.contains(row[0]))
            let help = try place.pond("\(row[0]) --help").data.text.split { !$0.isLetter && $0 != "-" }
            #expect(Set(row.dropFirst()).subtracting(help.map(String.init)) == [], "pond \(row[0])")
        }
    }

    @Test func everyCallEndsWithItsReleasedStatus() throws {
        for row in try fixture("calls.txt").text.lines.map(\.words) {
            let status = try #require(Int32(row[0]))
            let call = row.dropFirst().joined(separator: " ")
            let outcome = try place.pond(call, status: status)
            if status != 0 { #expect(outcome.data.isEmpty && !outcome.errors.isEmpty, "pond \(call)") }
        }
    }

    @Test func theVersionFollowsTheName() throws {
        #expect(try place.pond("--version").data.text.hasPrefix("pond "))
    }

    @Test func aRecordingGivesTheReleasedTouches() throws {
        let touches = try place.pond("touches panel.evemu --config empty.conf").objects()
        #expect(try touches.differences(from: "touches.jsonl") == [])
    }

    @Test func doctorGivesItsVerdictOnARecording() throws {
        let report = try JSON(place.pond("doctor --json panel.evemu \(Workplace.own)").data)
        #expect(try report.lostFields(of: "doctor-file.json") == [])
        let released = try JSON(fixture("doctor-file.json"))
        for field in ["name", "touchscreen", "kind", "contacts", "stuck_contacts"] {
            #expect(report[field] == released[field])
        }
    }

    @Test(.hidesDevices) func doctorDescribesAMachineWithNoScreen() throws {
        let report = try JSON(place.pond("doctor --json \(Workplace.own)", hidingDevices: true).data)
        #expect(try report.lostFields(of: "doctor.json") == [])
        try place.pond("doctor --display \(Workplace.own)", status: 1, hidingDevices: true)
    }

    @Test(arguments: ["scribble", "lens", "water", "sparks"]) func benchReportsOnEachWorkload(name: String) throws {
        let call = "bench \(name) --size 32x16 --count 2 --frames 3 --threads 2 --kernel portable --json"
        let report = try JSON(place.pond(call).data)
        #expect(try report.lostFields(of: "bench.json") == [])
        #expect(report["workload"] == .string(name))
        let released = try JSON(fixture("bench.json"))
        for field in ["size", "count", "frames", "threads", "kernel"] { #expect(report[field] == released[field]) }
    }

    @Test func flashesReportsOnARecording() throws {
        let report = try JSON(
            place.pond("flashes --replay panel.evemu --size 48x32 --duration 1 --window 16 --json").data)
        #expect(try report.lostFields(of: "flashes.json") == [])
        let released = try JSON(fixture("flashes.json"))
        for field in ["scene", "size", "duration", "window", "passes", "limit"] {
            #expect(report[field] == released[field])
        }
    }

    @Test func everySceneIsStillListed() throws {
        let scenes = try place.pond("scenes --json").objects()
        for name in releasedScenes {
            let scene = try #require(scenes.first { $0["name"] == .string(name) })
            #expect(try scene.lostFields(of: "scene.json") == [])
        }
    }

    @Test(.hidesDevices) func theDaemonAnswersSavesResetsAndStops() throws {
        let daemon = try place.startDaemon(
            "\(Workplace.own) --replay panel.evemu --scene pulse --set pulse.count=2 --threads 1 --kernel portable")
        let status = try place.status()
        #expect(try status.lostFields(of: "status.json") == [])
        let released = try JSON(fixture("status.json"))
        for field in ["state", "scene", "preset", "kernel", "threads", "night", "mqtt", "neighbors"] {
            #expect(status[field] == released[field])
        }

        try place.pond("set general.scene=rain rain.rate=30 --socket control")
        #expect(try place.status()["scene"] == .string("rain"))
        #expect(try place.settings("--config empty.conf --state state")["rain.rate"]?.value == "30")
        try place.pond("set --reset --socket control")
        #expect(try place.settings("--config empty.conf --state state")["rain.rate"]?.value == "60")

        daemon.send(SIGTERM)
        #expect(try daemon.finish().status == 0)
    }
}

let releasedScenes: [String] = ["ripples", "pulse", "sparks", "rain", "lens", "shower", "water"]

extension [JSON] {
    /// Compares line by line with a fixture that has one object a line.
    func differences(from name: String) throws -> [String] {
        let released = try fixture(name).text.lines.map { try JSON(Data($0.utf8)) }
        guard count == released.count else { return ["\(count) lines, where there were \(released.count)"] }
        return zip(self, released).flatMap { $0.losses(since: $1, comparingValues: true) }
    }
}
