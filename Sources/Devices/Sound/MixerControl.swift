import CALSA

/// One of a card's own volume controls.
package struct MixerControl: Equatable, Sendable {
    package let name: String
    package let isMuted: Bool
    /// Of its range. Nil for a bare switch.
    package let percent: Int?
    /// Nil when the card does not say.
    package let decibels: Int?

    package init(name: String, isMuted: Bool, percent: Int?, decibels: Int?) {
        self.name = name
        self.isMuted = isMuted
        self.percent = percent
        self.decibels = decibels
    }

    package var isLow: Bool { percent == 0 || decibels.map { $0 < -30 } ?? ((percent ?? 100) < 20) }

    /// Those that all of the card's sound goes through. Empty when its mixer cannot be read.
    package static func main(of card: SoundCard) -> [MixerControl] {
        pond_alsa_hush()
        var opened: OpaquePointer?
        guard snd_mixer_open(&opened, 0) >= 0, let mixer = opened else { return [] }
        defer { snd_mixer_close(mixer) }
        guard snd_mixer_attach(mixer, "hw:CARD=\(card.id)") >= 0, snd_mixer_selem_register(mixer, nil, nil) >= 0,
            snd_mixer_load(mixer) >= 0, let first = snd_mixer_first_elem(mixer)
        else { return [] }
        let all = sequence(first: first, next: snd_mixer_elem_next).compactMap(MixerControl.init(element:))
        // A card with a master may well have its speaker or its headphones switched off.
        let outlet = ["Master", "Digital", "Speaker", "Headphone"].compactMap { name in all.first { $0.name == name } }
        return [outlet.first, all.first { $0.name == "PCM" }].compactMap { $0 }
    }

    private init?(element: OpaquePointer) {
        let channel = SND_MIXER_SCHN_FRONT_LEFT
        let hasSwitch = snd_mixer_selem_has_playback_switch(element) != 0
        let hasVolume = snd_mixer_selem_has_playback_volume(element) != 0
        guard hasSwitch || hasVolume else { return nil }
        var isOn: CInt = 1
        var least = 0
        var most = 0
        var value = 0
        var hundredths = 0
        if hasSwitch { snd_mixer_selem_get_playback_switch(element, channel, &isOn) }
        if hasVolume {
            snd_mixer_selem_get_playback_volume_range(element, &least, &most)
            snd_mixer_selem_get_playback_volume(element, channel, &value)
        }
        let share = (Double(value) - Double(least)) / (Double(most) - Double(least))
        name = String(cString: snd_mixer_selem_get_name(element))
        isMuted = isOn == 0
        percent = most > least ? Int((max(0, min(1, share)) * 100).rounded()) : nil
        decibels =
            hasVolume && snd_mixer_selem_get_playback_dB(element, channel, &hundredths) >= 0 ? hundredths / 100 : nil
    }
}
