import Support
import System
import Testing

/// Settings files in the shape of people's reports. They are not part of the project.
private let collection: String = Machine.environment("POND_FAULTS") ?? projectRoot + "/../shared/faults"

@Test(
    .enabled(if: Files.exists(collection + "/night.conf"), "there is no collection of faults; POND_FAULTS names one"),
    arguments: [
        ("night.conf", "wall.night = 09:30-07:00", "21:30"), ("thousands.conf", "wall.dark_after = 3.6", "3600"),
        ("palette.conf", "general.palette = 76D6FF", "'#D676F'"), ("cp1252.conf", "mqtt.name = Cœur €", ""),
    ]) func aCollectedSettingsFileIsNotMisreadInSilence(name: String, line: String, question: String) throws
{
    let run = try PondRun("check", "\(collection)/\(name)")
    #expect(run.status == 0 && run.output.contains("\n\(line)\n"))
    #expect(question.isEmpty ? run.errors.isEmpty : run.errors.contains("\(name):2: ") && run.errors.contains(question))
}

private let question: String = "share.x = '1.980' is read with a decimal point. Did you mean 1980? If not, write 1.98."

@Test(arguments: ["check", "render --size 16x16 --out -"]) func aWarningIsPrintedAndIsNoFailure(command: String) throws
{
    let folder = try ScratchFolder()
    let file = try folder.write("a.conf", "[share]\nx = 1.980")
    let words = command.split(separator: " ").map(String.init)
    let run = try PondRun(words + ["--config", file, "--set", "share.x=1.980"])
    #expect(run.status == 0 && run.errors == "pond: \(file):2: \(question)\npond: --set: \(question)\n")
    withExtendedLifetime(folder) {}
}

@Test func setAsksBeforeItTellsTheDaemon() throws {
    let folder = try ScratchFolder()
    let run = try PondRun("set", "share.x", "=", "1.980", "--socket", folder.path + "/none")
    #expect(run.errors.hasPrefix("pond: \(question)\n"))
}
