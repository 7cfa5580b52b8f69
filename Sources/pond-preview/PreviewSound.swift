import Config
import Devices
import Raster
import Scenes
import Services
import Sound
import System
import Touch

/// The preview's sound, on the desktop's default device unless `sound.device` names another.
final class PreviewSound {
    /// Longer than any note.
    private static let linger: Interval = .seconds(15)

    private var settings: Settings = Settings()
    private var composer: Composer?
    private var touches: [(touch: Touch, color: Color)] = []
    private var cues: CueRing?
    private let failures: SharedCount = SharedCount()
    /// When the device is to be closed.
    private(set) var nextWake: Instant?

    /// For a new film, whose fingers are numbered afresh.
    func restart(with settings: Settings) {
        self.settings = settings
        composer = settings[SoundSettings.enabled] ? Composer(Arrangement(settings: settings), seed: 1) : nil
        touches = []
        failures.value = 0
        cues?.post(.releaseAll)
    }

    func overhear(_ touch: Touch, color: Color) { touches.append((touch, color)) }

    /// After each frame. `epoch` is when the film's clock was at 0.
    func follow(_ player: ScenePlayer, epoch: Instant) {
        var heard: [Cue] = []
        let earshot = Earshot(player.stage)
        for (touch, color) in touches { composer?.hear(touch, color: color, on: earshot) { heard.append($0) } }
        for event in player.events { composer?.hear(event, on: earshot) { heard.append($0) } }
        touches = []
        player.events.removeAll()
        guard let composer, failures.value == 0 else { return close() }
        let mix = composer.arrangement.mix(isAtRest: player.scene.isAtRest)
        if !heard.isEmpty || mix.hasAmbience || composer.isSinging { nextWake = .now + Self.linger }
        guard let due = nextWake, due > .now else { return close() }
        if cues == nil { open() }
        cues?.post(.mix(mix))
        for var cue in heard {
            if case .note(let note, let time) = cue { cue = .note(note, at: epoch + (time - .zero)) }
            cues?.post(cue)
        }
    }

    private func close() {
        cues.take()?.close()
        nextWake = nil
    }

    private func open() {
        var settings = settings
        settings[SoundSettings.device] = settings[SoundSettings.device] ?? "default"
        let choice = SoundChoice(cards: SoundCard.all, screen: nil, settings: settings)
        let ring = CueRing()
        cues = ring
        try? detachThread(nice: 0) { [failures] in
            guard let outlet = choice.outlets.first, let error = ALSASpeaker.perform(ring, on: outlet) else { return }
            Log.say(choice.problem(error, on: outlet))
            failures.value = 1
        }
    }
}
