import Foundation
import Support
import System
import Testing
import Touch

/// Recordings of real devices, with a table of the right answers. They are not part of the project.
private let collection: String = Machine.environment("POND_RECORDINGS") ?? projectRoot + "/../shared/touch"
private let table: String? = Files.text(collection + "/expected.tsv")

private func objects(_ run: PondRun) throws -> [[String: Any]] {
    try run.output.split(separator: "\n").map {
        try #require(JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any])
    }
}

@Test(.enabled(if: table != nil, "there is no collection of recordings; POND_RECORDINGS names one"))
func everyCollectedDeviceGivesItsVerdictAndItsContacts() throws {
    let rows: [[String]] = try #require(table).split(separator: "\n").dropFirst().map {
        $0.components(separatedBy: "\t")
    }
    #expect(!rows.isEmpty)
    for row in rows {
        let files: [String] = row[0].split(separator: " ").map { "\(collection)/\($0)" } + ["--config", "/dev/null"]
        let verdict: [String: Any] = try #require(objects(PondRun(["doctor", "--json"] + files)).first)
        #expect(
            verdict["kind"] as? String == row[1] && verdict["touchscreen"] as? Bool == (row[2] == "yes"), "\(row[0])")
        let touches: [[String: Any]] = try objects(PondRun(["touches"] + files))
        let began: [[String: Any]] = touches.filter { $0["phase"] as? String == "began" }
        #expect(began.count == Int(row[3]), "\(row[0])")
        #expect(touches.filter { $0["phase"] as? String == "ended" }.count == began.count, "\(row[0])")
        for (field, wanted) in zip(["x", "y"], row[4...5].compactMap { Double($0) }) {
            let found: Double = try #require(began.first?[field] as? Double)
            #expect(abs(found - wanted) <= 0.001, "\(row[0])")
        }
    }
}

@Test func touchesPrintsOneObjectALineAfterRotation() throws {
    let folder: ScratchFolder = try ScratchFolder()
    let file: String = try folder.write(
        "two",
        DeviceDescription.slotted.recording(
            [.trackingID: 1, .contactX: 250, .contactY: 125], [.slot: 1, .trackingID: 2]))
    #expect(
        try PondRun("touches", file, "--config", "/dev/null", "--set", "display.rotation=90").output == """
            {"t":0,"phase":"began","id":1,"x":0.125,"y":0.75,"color":"#76D6FF"}
            {"t":0.01,"phase":"began","id":2,"x":0,"y":1,"color":"#D676FF"}
            {"t":0.01,"phase":"ended","id":1,"x":0.125,"y":0.75,"color":"#76D6FF"}
            {"t":0.01,"phase":"ended","id":2,"x":0,"y":1,"color":"#D676FF"}

            """)
}

@Test func doctorReportsACobwebInARecording() throws {
    let folder: ScratchFolder = try ScratchFolder()
    let file: String = try folder.write(
        "web", DeviceDescription.slotted.recording([.trackingID: 1]) + "E: 70.0 3 35 1\nE: 70.0 0 0 0\n")
    #expect(try objects(PondRun("doctor", "--json", file)).first?["stuck_contacts"] as? Int == 1)
}

@Test func checkPrintsSortedSettingsThatReadBackTheSame() throws {
    let folder: ScratchFolder = try ScratchFolder()
    let file: String = try folder.write("a.conf", "[Ripples]\nSpeed = 7,50")
    let printed: String = try PondRun("check", file).output
    let lines: [Substring] = printed.split(separator: "\n")
    #expect(lines == lines.sorted() && lines.contains("ripples.speed = 7.5"))
    let why: String = try PondRun("check", file, "--why").output
    #expect(why.contains(" # \(file):2\n"))
    #expect(try PondRun("check", folder.write("b.conf", why)).output == printed)
}
