import Config
import Devices
import Glibc
import Services
import Sound
import Support
import System
import Testing
import Tools
import Touch

private let pi: [SoundCard] = ["Headphones", "vc4hdmi0", "vc4hdmi1"].map { SoundCard(id: $0) }

@Test func whatWasAddedComesFirstAndThenThePortThatShowsThePond() throws {
    func names(_ cards: [SoundCard], screen: String, _ assignments: String...) throws -> [String] {
        SoundChoice(cards: cards, screen: screen, settings: try Configuration(assignments).settings).outlets.map(
            \.alsaName)
    }
    let added = [SoundCard(id: "sndrpihifiberry"), SoundCard(id: "Speaker", isUSB: true)]
    #expect(
        try names(pi + added, screen: "HDMI-A-2") == [
            "plughw:CARD=Speaker,DEV=0", "plughw:CARD=sndrpihifiberry,DEV=0", "sysdefault:CARD=vc4hdmi1",
            "plughw:CARD=Headphones,DEV=0",
        ])
    #expect(try names(pi, screen: "DSI-1") == ["plughw:CARD=Headphones,DEV=0"])
    #expect(try names(pi, screen: "DSI-1", "sound.device=VC4HDMI0") == ["sysdefault:CARD=vc4hdmi0"])
    #expect(try names(pi, screen: "DSI-1", "sound.device=hw:2,1") == ["hw:2,1"])
    #expect(throws: Failure.self) { try Configuration(["sound.device=file:'|cat'"]) }
}

@Test func doctorNamesTheCardAndAMutedMixer() throws {
    let findings = SoundFindings(
        cards: pi, screen: "HDMI-A-1", settings: try Configuration(["sound.enabled=on"]).settings
    ) { _ in [MixerControl(name: "PCM", isMuted: true, percent: 90, decibels: -4)] }
    #expect(findings.lines.contains("vc4hdmi0 (HDMI): chosen, as sysdefault:CARD=vc4hdmi0"))
    #expect(
        findings.problems == [
            "the mixer of the sound card 'vc4hdmi0' has PCM muted. With the package alsa-utils, run "
                + "'sudo amixer -c vc4hdmi0 set PCM 80% unmute' and 'sudo alsactl store'."
        ])
}

@Test func alsaPlaysToTheEndOrSaysWhyNot() {
    let cues = CueRing()
    var opened = 0
    for (name, error) in [("nothing_of_the_kind", SystemError(ENOENT)), ("null", nil)] {
        let result = ALSASpeaker.perform(cues, on: Outlet(name: name, alsaName: name, buffer: .milliseconds(21))) {
            opened += 1
            cues.close()
        }
        #expect(result == error)
    }
    #expect(opened == 1)
}

@Test func theRingKeepsOrderBetweenThreadsAndAFloodCannotKeepOutAMute() throws {
    let cues = CueRing()
    try detachThread(nice: 0) {
        for finger in 0..<20_000 {
            while !cues.post(.release(finger: finger)) { sched_yield() }
        }
    }
    var misplaced = 0
    for finger in 0..<20_000 {
        var cue = cues.take()
        while cue == nil { cue = cues.take() }
        if cue != .release(finger: finger) { misplaced += 1 }
    }
    #expect(misplaced == 0)
    let note = Cue.note(Voice.water.note(frequency: 440, shade: 1), at: .zero)
    #expect((0..<1000).filter { _ in cues.post(note) }.count == 256 && cues.post(.mix(.silent)))
}
