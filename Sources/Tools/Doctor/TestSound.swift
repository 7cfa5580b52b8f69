import Config
import Devices
import Glibc
import Scenes
import Services
import Sound
import System
import Touch

/// `pond doctor --sound`: three rising notes, from left to right, on the card that the pond would use.
package enum TestSound {
    /// A television swallows the start of a stream.
    private static let leadIn: Double = 2

    package static func play(settings: Settings, say: (String) throws -> Void) throws {
        let cards = SoundCard.all
        let screen = DisplayChoice(from: DisplaySurvey(holding: []), settings: settings).target?.connector?.name
        let choice = SoundChoice(cards: cards, screen: screen, settings: settings)
        if let absence = choice.absence { throw Failure(absence) }
        SoundFindings(cards: cards, screen: screen, settings: settings).problems.forEach(Log.say)
        if settings.volumePercent == 0 { Log.say("sound.volume is 0, so nothing will be heard. Raise it.") }
        var problems: [String] = []
        for outlet in choice.outlets {
            try say("Playing three notes on \(outlet.name), left, middle and right, at \(settings.volumePercent)%.")
            guard let error = try play(on: outlet, volume: Float(settings[SoundSettings.volume])) else { return }
            guard error.code != EBUSY else {
                throw Failure(
                    "\(outlet.name.quoted) is in use. If that is the pond, wait until it rests, "
                        + "or free the card with 'sudo pond set sound.muted=on'.")
            }
            problems.append(choice.problem(error, on: outlet))
        }
        throw Failure(problems.joined(separator: " "))
    }

    private static func play(on outlet: Outlet, volume: Float) throws -> SystemError? {
        let cues = CueRing()
        cues.post(.mix(Mix(gain: volume * volume)))
        try detachThread(nice: 0) {
            usleep(UInt32(leadIn * 1e6))
            for (index, frequency) in [Float(440), 554.4, 659.3].enumerated() {
                var note = Voice.kalimba.note(frequency: frequency, shade: 1)
                note.across = Float(index) / 2
                cues.post(.note(note, at: .now))
                usleep(800_000)
            }
            usleep(1_000_000)
            cues.close()
        }
        return ALSASpeaker.perform(cues, on: outlet)
    }
}
