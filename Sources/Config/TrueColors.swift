import Scenes

/// A photo under the water in its own colours, while the mood still sets the pace.
package enum TrueColors {
    package static let setting: Setting<Bool> = Setting(
        "water.clear", .toggle, default: false,
        "Keeps your own picture's colours, with faint lines of light and no leaves. The moods night and contrast ignore it."
    )

    private static let values: [String: String] = [
        "water.depth": "0.4", "water.caustics": "0.4", "water.light": "FFFFFF", "water.glow": "0",
        "water.floor_contrast": "1", "water.wash_strength": "0", "water.leaves": "0", "water.lilies": "0",
    ]

    /// The settings to build a scene from.
    package static func applied(to settings: Settings) -> Settings {
        let picture = WaterSettings.picture
        guard settings[setting], !picture.shape.words.contains(settings[picture].lowercased()),
            ![.night, .contrast].contains(settings[GeneralSettings.preset])
        else { return settings }
        var cleared = settings
        for (key, text) in values { try? Catalog.setting(for: key)?.assign(text, in: &cleared) }
        return cleared
    }
}
