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
        }, spell: { $0.rawValue }, shape: ValueFormat<Preset>.choice.shape)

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
        .gentle: [palette.key: "F2A488 8CC4EE C9A0F0 F09CBE 86D6C6 EEC682"],
        .lively: [palette.key: "14D8FF FF3D9E FFD21F 3DF57A FF7A26 B467FF"],
        .night: [palette.key: "8FB4EB F2A03D 6FC2CC F0BE66 A3A0EB F08C4A"],
        .contrast: [palette.key: "FFFF00 00FFFF"],
    ]
}
