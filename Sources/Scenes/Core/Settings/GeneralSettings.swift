import Raster

/// A named mood. Each scene says which of its settings that changes.
package enum Preset: String, CaseIterable, Sendable {
    case none
    case gentle
    case lively
    case night
    case contrast

    /// The values that this preset gives, by key.
    package var values: [String: String] {
        SceneList.all.reduce(GeneralSettings.presets[self] ?? [:]) { $0.merging($1.presets[self] ?? [:]) { $1 } }
    }
}

/// The `general` section: what all scenes share.
package enum GeneralSettings {
    /// The menu calls `none` Plain.
    private static let mood: ValueFormat<Preset> = ValueFormat(
        allowed: ValueFormat<Preset>.choice.allowed,
        read: { text in
            if text.folded == "plain" { return Preset.none }
            if ["plain"].nearest(to: text.folded) != nil { throw ValueError("Did you mean 'plain'?") }
            return try ValueFormat<Preset>.choice.read(text)
        }, spell: { $0.rawValue })

    package static let scene: Setting<String> = Setting(
        "general.scene", .word(SceneList.all.map { $0.name }), default: "ripples", "What the wall shows.")
    package static let preset: Setting<Preset> = Setting(
        "general.preset", mood, default: .none, "A mood for every scene. Keys in the same file win over it.")
    package static let metrics: Setting<Bool> = Setting(
        "general.metrics", .toggle, default: false, "Shows the count of ripples and the frame time in the corner.")
    package static let palette: Setting<[Color]> = Setting(
        "general.palette", ValueFormat.color.list(1...64), default: FingerColors.standardPalette,
        "The fingers' colours.")
    package static let colors: Setting<FingerColors.Order> = Setting(
        "general.colors", .choice, default: .distinct,
        "A new finger takes the colour least in use (distinct), or the next in the palette (rotate).")
    package static let seed: Setting<Int?> = Setting(
        "general.seed", ValueFormat.count(0...4_294_967_295).or("auto"), default: nil,
        "Fixes what is random. auto is new at each start on a screen, and 1 everywhere else.")
    package static let restAfter: Setting<Double> = Setting(
        "general.rest_after", ValueFormat.seconds(0...604_800).zeroIsNever, default: 300,
        "Seconds after the start or the last touch until a scene that runs by itself comes to rest. 0 is never.")

    package static let all: [any AnySetting] = [scene, preset, metrics, palette, colors, seed, restAfter]

    static let presets: [Preset: [String: String]] = [
        .night: [palette.key: "B8642A A8452F C08A3E 9C4F45 B5763C 8F5A2B"],
        .contrast: [palette.key: "FFFF00 00FFFF FFFFFF 40FF40 FF80FF FFA000"],
    ]
}
