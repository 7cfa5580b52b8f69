import Foundation
import Support
import Testing
import Touch

private func report(_ arguments: [String]) throws -> [String: Any] {
    let run: PondRun = try PondRun(["flashes", "--size", "320x180", "--duration", "3", "--json"] + arguments)
    #expect(run.status == 0)
    return try #require(JSONSerialization.jsonObject(with: Data(run.bytes)) as? [String: Any])
}

@Test func flashesFailsHarshRipplesUnderItsOwnFingersUnlessTheyAreGuarded() throws {
    let rings = ["background=000000", "opacity=1", "width=4", "speed=200", "lifetime=1"].map { "--set=ripples.\($0)" }
    let harsh = try report(rings + ["--set=general.flash_guard=off"])
    let guarded = try report(rings)
    #expect(guarded["passes"] as? Bool == true)
    #expect((guarded["trials"] as? [[String: Any]])?.contains { $0["calmed_s"] as? Double ?? 0 > 1 } == true)
    #expect(try harsh["passes"] as? Bool == false && #require(harsh["worst_area"] as? Double) > 0.25)
    #expect((harsh["trials"] as? [[String: Any]])?.map { $0["name"] as? String } == ["scribbling", "drumming"])
}

@Test func flashesPassesOneRecordedTap() throws {
    let folder: ScratchFolder = try ScratchFolder()
    let tap: String = DeviceDescription.slotted.recording([.trackingID: 1, .contactX: 250], [.trackingID: -1])
    let calm: [String: Any] = try report(["--replay", try folder.write("tap", tap), "--window", "40"])
    #expect(calm["passes"] as? Bool == true && calm["worst_area"] as? Double == 0)
    #expect(calm["window"] as? String == "40x40")
}

@Test func flashesRefusesLessThanASecond() throws {
    let run: PondRun = try PondRun("flashes", "--duration", "0.5")
    #expect(run.status == 2 && run.errors == "pond: --duration cannot be '0.5'. Use a number from 1 to 86400.\n")
}

/// At half the resolution an umbrella's thin strokes are too faint to count, so this is at 1080p.
@Test func gentleRainStaysWithinTheLimitsAtArmsLength() throws {
    let run: PondRun = try PondRun(
        "flashes", "--scene=rain", "--set=general.preset=gentle", "--window=140", "--duration=3", "--threads=1")
    #expect(run.output.contains("rain passes"))
}
