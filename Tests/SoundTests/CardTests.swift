import Config
import Devices
import Glibc
import Scenes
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

/// A screen's first block, and a CTA-861 block with these flags and data blocks.
private func edid(flags: UInt8?, data: [UInt8] = []) -> [UInt8] {
    func block(_ start: [UInt8]) -> [UInt8] { start + repeatElement(0, count: 128 - start.count) }
    let extra = flags.map { block([2, 3, UInt8(4 + data.count), $0] + data) } ?? []
    return block([0, 255, 255, 255, 255, 255, 255, 0]) + extra
}

@Test(
    arguments: [
        (edid(flags: nil), "Headphones"), (edid(flags: 0x30, data: [0x42, 0x23, 0x10]), "Headphones"),
        (edid(flags: 0x40), "vc4hdmi0"), (edid(flags: 0, data: [0x41, 0x10, 0x23, 9, 7, 7]), "vc4hdmi0"),
        ([], "vc4hdmi0"),
    ] as [([UInt8], String)]) func aMonitorWithNoSpeakersComesAfterTheHeadphoneSocket(bytes: [UInt8], best: String)
    throws
{
    let folder = try ScratchFolder()
    try folder.write("card1-HDMI-A-1/edid", bytes: bytes)
    try folder.write("card1-HDMI-A-2/edid", bytes: edid(flags: 0x40))
    let cards = pi.map { card in SoundCard(id: card.id) { EDID(connector: $0, in: folder.path) } }
    let outlets = SoundChoice(cards: cards, screen: "HDMI-A-1", settings: Settings()).outlets
    #expect(outlets.first?.name == best && outlets.count == 2)
}

@Test func theHeadphoneSocketHoldsEnoughNotToCrackle() throws {
    func buffers(_ assignments: String...) throws -> [Interval] {
        SoundChoice(cards: pi, screen: "HDMI-A-1", settings: try Configuration(assignments).settings).outlets.map(
            \.buffer)
    }
    #expect(try buffers() == [.milliseconds(21), .milliseconds(60)])
    #expect(try buffers("sound.device=headphones") == [.milliseconds(60)])
    #expect(try buffers("sound.buffer=100") == [.milliseconds(100), .milliseconds(100)])
}

@Test func eachSceneDeclaresWhatItSoundsLike() throws {
    let wanted: [(String, Voice, AmbientSound)] = [
        ("ripples", .kalimba, .brook), ("rain", .kalimba, .rain), ("sparks", .chimes, .brook),
        ("lens", .chimes, .brook),
        ("pulse", .bowls, .brook), ("ink", .bowls, .brook), ("water", .water, .brook), ("shower", .water, .rain),
    ]
    let automatic = try Configuration(["sound.ambience=1"]).settings
    for (scene, voice, ambience) in wanted {
        let named = try Configuration(["sound.ambience=1", "sound.voice=\(voice)", "sound.ambience_kind=\(ambience)"])
        #expect(Arrangement(settings: automatic, scene: scene) == Arrangement(settings: named.settings), "\(scene)")
    }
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
    var taken: [Cue] = []
    while taken.count < 20_000 { cues.takeAll { taken.append($0) } }
    #expect(taken.elementsEqual((0..<20_000).lazy.map { Cue.release(finger: $0) }))
    let note = Cue.note(Voice.water.note(frequency: 440, shade: 1), at: .zero)
    #expect((0..<1000).filter { _ in cues.post(note) }.count == 256 && cues.post(.mix(.silent)))
}
