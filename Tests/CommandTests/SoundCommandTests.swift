import Support
import System
import Testing

@Test func aFilmsSoundIsAWAVFileThatDoesNotDependOnItsPictures() throws {
    let folder = try ScratchFolder()
    let common = "render --demo --scene shower --size 32x24 --duration 1.51 --sound".split(separator: " ").map(
        String.init)
    let alone = try PondRun(common + [folder.path + "/a.wav"])
    let both = try PondRun(common + [folder.path + "/b.wav", "--fps", "7", "--out", "-"])
    #expect(alone.status == 0 && alone.bytes == [] && both.status == 0)
    #expect(try both.bytes == PondRun(common.dropLast() + ["--fps", "7", "--out", "-"]).bytes)
    let bytes = try Files.read(folder.path + "/a.wav", limit: 1 << 20)
    #expect(try bytes == Files.read(folder.path + "/b.wav", limit: 1 << 20))
    #expect(bytes.count == 44 + 4 * 72_480 && bytes.dropFirst(44).contains { $0 != 0 })
    #expect(bytes.starts(with: "RIFF".utf8) && bytes[20..<28] == [1, 0, 2, 0, 0x80, 0xBB, 0, 0])
    #expect(bytes[40..<44] == [0x80, 0x6C, 0x04, 0])
}

@Test(arguments: [
    ("render --sound a.wav", "render needs --duration with --sound."),
    ("render --duration 1 --sound a.mp3", "--sound writes a WAV file, and 'a.mp3' is none. End the name in .wav."),
    ("render --duration 30000 --sound a.wav", "a WAV file holds six hours at most."),
    ("render --duration 1 --sound /nowhere/a.wav", "cannot write /nowhere/a.wav: no such file or directory."),
    ("bench sound --out a.png", "the sound workload draws nothing for --out."),
    ("bench suond", "unknown workload 'suond'. Did you mean 'sound'?"),
    ("doctor --sound --json", "--sound only plays a test sound."),
]) func aWrongCallAboutSoundIsRefusedWithItsCure(call: String, words: String) throws {
    let run = try PondRun(call.split(separator: " ").map(String.init))
    #expect(run.status == 2 && run.errors.hasPrefix("pond: " + words), "\(run.errors)")
}

@Test func benchSoundHasTheFieldsOfEveryWorkload() throws {
    let run = try PondRun("bench", "sound", "--frames", "3", "--count", "2", "--json")
    for field in ["ms_per_frame\":", "p99_ms\":", "frames\":3", "threads\":1", "kernel\":", "core_percent\":"] {
        #expect(run.output.mentions(field))
    }
}

@Test func aTestSoundThatCannotPlayFailsWithTheCure() throws {
    let run = try PondRun("doctor", "--sound", "--config", "/dev/null", "--set", "sound.device=nothing_of_the_kind")
    #expect(run.status == 1)
    #expect(run.errors.hasPrefix("pond: cannot play sound on 'nothing_of_the_kind': it is not there. Plug it in, or "))
}
