import Raster
import Scenes
import Support
import System
import Testing
import Tools

@Test func aReportTimesEverySceneAndHoldsNoSecret() throws {
    let folder = try ScratchFolder()
    let password = try folder.write("hunter1", "hunter2\n")
    let settings = try folder.write(
        "pond.conf",
        "[ripples]\nspeed = 12\n[mqtt]\nusername = hunter3\npassword_file = \(password)\npassword = hunter4\nhunter5\n")
    let path = folder.path + "/report.txt"
    let run = try PondRun(
        "doctor", "--report", path, "--config", settings, "--size", "32x32", "--socket", folder.path + "/none")
    #expect(run.status == 0 && run.output.isEmpty)
    #expect(run.errors == "pond: wrote \(path). Read it before you send it.\n")
    let text = try #require(Files.text(path))
    let lines = text.split(separator: "\n").map(String.init)
    for title in ["System", "Board", "Screens", "Input devices", "Status", "Problems", "Recent messages"] {
        #expect(lines.contains(title))
    }
    #expect(!text.mentions("hunter"))
    #expect(text.mentions("ripples.speed = 12 ") && text.mentions("mqtt.username = (hidden)"))
    #expect(text.mentions("pond.conf:7: cannot read (hidden"))
    let rows = lines.map { $0.split(separator: " ").map(String.init) }.filter { $0.count == 6 && $0[1] == "32x32" }
    #expect(rows.map { $0[0] } == SceneList.all.map { $0.name })
    for row in rows {
        let figures = row[2...].compactMap { Double($0) }
        #expect(figures[0] <= figures[1] && figures[1] <= figures[2] && figures[2] > 0 && figures[3] >= 5)
    }
    withExtendedLifetime(folder) {}
}

@Test(arguments: [
    ("/none/report.txt", "no such file or directory"), ("", "is a directory"), ("/file/report.txt", "not a directory"),
])
func aReportRefusesABadPathBeforeTheWork(name: String, cause: String) throws {
    let folder = try ScratchFolder()
    try folder.write("file", "")
    let run = try PondRun("doctor", "--report", folder.path + name, "--socket", folder.path + "/none")
    #expect(run.status == 2)
    #expect(run.errors.hasSuffix(": \(cause). Name a file in a folder that exists and that you may write to.\n"))
    withExtendedLifetime(folder) {}
}

@Test func aLargeScreenIsTimedSmallerToo() {
    #expect(BugReport.sizes(for: PixelSize(width: 1920, height: 1080)).map(\.description) == ["1920x1080", "1280x720"])
    #expect(BugReport.sizes(for: PixelSize(width: 720, height: 1280)).map(\.description) == ["720x1280"])
}
