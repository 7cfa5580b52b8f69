import Config
import Foundation
import Scenes
import Support
import Testing

@Test func killsDuringSavesLoseNoProfile() throws {
    let folder = try ScratchFolder()
    let socket = folder.path + "/control"
    let file = try folder.write("pond.conf", "[display]\ndevice = /dev/dri/none\n[touch]\ndevice = none such\n")
    var sources = SettingsSources()
    sources.stateFolder = folder.path
    var random = SeededRandom(seed: 3)
    var confirmed: Set<String> = []
    for round in 0..<12 {
        let daemon = Process()
        daemon.executableURL = URL(fileURLWithPath: PondRun.executable)
        daemon.arguments = ["run", "--config", file, "--state", folder.path, "--socket", socket]
        daemon.standardError = FileHandle.nullDevice
        try daemon.run()
        while try daemon.isRunning && PondRun("status", "--socket", socket).status != 0 {}
        let name = "Zoë \(round)"
        #expect(try PondRun("profile", "save", name, "--socket", socket).status == 0)
        confirmed.insert(name)
        // Several callers at once keep it saving until the kill.
        let callers = try (1...3).map { number in
            let caller = Process()
            caller.executableURL = URL(fileURLWithPath: "/bin/sh")
            let loop = "while \"$0\" profile save \(number) --socket \"$1\"; do :; done"
            caller.arguments = ["-c", loop, PondRun.executable, socket]
            caller.standardError = FileHandle.nullDevice
            try caller.run()
            return caller
        }
        Thread.sleep(forTimeInterval: Double(random.float(in: 0.05...0.25)))
        kill(daemon.processIdentifier, SIGKILL)
        daemon.waitUntilExit()
        for caller in callers { caller.waitUntilExit() }
        let left = Configuration(sources)
        #expect(left.problems.isEmpty && confirmed.isSubset(of: left.state.profiles.names))
        confirmed.formUnion(left.state.profiles.names)
    }
}
