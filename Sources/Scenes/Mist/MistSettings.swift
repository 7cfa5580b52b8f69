import Raster

/// The `mist` section.
package enum MistSettings {
    package enum Scenery: String, CaseIterable, Sendable {
        case pond
        case lagoon
        case dusk
        case moon
        case bold
    }

    package static let picture: Setting<String> = Setting(
        "mist.picture", .text("scenery, or the path of a picture file or of a folder of them", words: ["scenery"]),
        default: "scenery", "What lies behind the mist.", scope: .person, tier: .everyday("Picture behind the mist"))
    package static let scenery: Setting<Scenery> = Setting(
        "mist.scenery", .choice, default: .pond,
        "What lies there without a picture of your own. bold also makes the mist and its edges solid.")
    package static let color: Setting<Color> = Setting(
        "mist.color", .color, default: Color(rgb: 0xE4EEF2), "The colour of the mist.")
    package static let width: Setting<Double> = Setting(
        "mist.width", .number(40...300), default: 160, "How wide a finger wipes, in points.")
    package static let drops: Setting<Double> = Setting(
        "mist.drops", .number(0...3), default: 1, "How many drops gather and run down.")
    package static let stay: Setting<Double> = Setting(
        "mist.stay", .seconds(30...86400), default: 90,
        "Seconds until the mist returns, from when the glass has cleared or else from the last touch.")

    static let all: [any AnySetting] = [picture, scenery, color, width, drops, stay]

    static let moods: [Mood: [SettingValue]] = [
        .gentle: [scenery.at(.dusk), color.at(Color(rgb: 0xB0A0C4)), width.at(170), drops.at(0.6)],
        .lively: [scenery.at(.lagoon), color.at(Color(rgb: 0xDCF2FA)), width.at(190), drops.at(1)],
        .night: [scenery.at(.moon), color.at(Color(rgb: 0x46587C)), width.at(170), drops.at(0.7)],
        .contrast: [scenery.at(.bold), color.at(.black), width.at(300), drops.at(0)],
    ]
}
