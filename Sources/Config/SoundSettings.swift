import Scenes
import Sound

/// The `sound` section.
package enum SoundSettings {
    /// alsa-lib would run what follows a `|` as a command.
    private static let deviceName: ValueFormat<String> = {
        let text: ValueFormat<String> = .text("a card's name from 'pond doctor', or an ALSA name such as plughw:1,0")
        return ValueFormat(allowed: text.allowed, read: { $0.contains("|") ? nil : try text.read($0) }, spell: { $0 })
    }()

    package static let enabled: Setting<Bool> = Setting(
        "sound.enabled", .toggle, default: false, "Gives every touch a note.", scope: .person, tier: .everyday("Sound"))
    package static let volume: Setting<Double> = Setting(
        "sound.volume", .share(from: 0), default: 0.5, "How loud it is. Half is 12 dB below full.", scope: .person,
        tier: .everyday("Volume"))
    package static let muted: Setting<Bool> = Setting(
        "sound.muted", .toggle, default: false, "Silences it, and keeps the volume for later.", scope: .person,
        tier: .everyday("Mute"))
    package static let voice: Setting<Voice?> = Setting(
        "sound.voice", ValueFormat<Voice>.choice.or("auto"), default: nil, "What a finger plays. auto suits the scene.",
        scope: .person, tier: .everyday("Instrument"))
    package static let scale: Setting<Scale> = Setting(
        "sound.scale", .choice, default: .pentatonic, "The notes from the screen's bottom to its top.", scope: .person)
    package static let ambience: Setting<Double> = Setting(
        "sound.ambience", .share(from: 0), default: 0, "How loud a brook or rain is while the picture moves.",
        scope: .person, tier: .everyday("Brook or rain"))
    package static let ambienceKind: Setting<AmbientSound?> = Setting(
        "sound.ambience_kind", ValueFormat<AmbientSound>.choice.or("auto"), default: nil,
        "auto is rain in the scenes rain, shower and mist, and a brook in the others.", scope: .person)
    package static let device: Setting<String?> = Setting(
        "sound.device", deviceName.or("auto"), default: nil,
        "auto takes a USB or I2S card, else the HDMI port that shows the pond, else the headphone socket.")
    package static let keepOpen: Setting<Bool> = Setting(
        "sound.keep_open", .toggle, default: false,
        "Keeps the card playing by day, for a television that swallows the first notes.", scope: .wall)
    package static let buffer: Setting<Int> = Setting(
        "sound.buffer", .count(10...500), default: 21,
        "Milliseconds of sound that the card holds. More answers later, and cures crackling.", scope: .wall)

    package static let all: [any AnySetting] = [
        enabled, volume, muted, voice, scale, ambience, ambienceKind, device, keepOpen, buffer,
    ]
}

extension Settings {
    /// 0 while muted.
    package var audibleVolume: Float { self[SoundSettings.muted] ? 0 : Float(self[SoundSettings.volume]) }
    package var volumePercent: Int { Int(self[SoundSettings.volume] * 100 + 0.5) }
}

extension Arrangement {
    /// With no `scene`, for the one in the settings.
    package init(settings: Settings, scene: String? = nil) {
        let scene = SceneList.all.first { $0.name == scene } ?? SceneList.chosen(by: settings)
        self.init(
            voice: settings[SoundSettings.voice] ?? scene.voice, scale: settings[SoundSettings.scale],
            mood: settings[GeneralSettings.mood], volume: settings.audibleVolume,
            ambience: settings[SoundSettings.ambienceKind] ?? scene.ambientSound,
            ambienceVolume: Float(settings[SoundSettings.ambience]))
    }
}
