import Raster

/// The `leaves` section.
package enum LeavesSettings {
    package enum Kind: String, CaseIterable, Sendable {
        case autumn
        case blossom
    }

    package static let kind: Setting<Kind> = Setting(
        "leaves.kind", .choice, default: .autumn, "What lies on the water.", tier: .everyday("Leaves or blossom"))
    package static let light: Setting<GardenLight> = Setting(
        "leaves.light", .choice, default: .morning, "The light on the pond. bold is solid colour on black.")
    package static let size: Setting<Double> = Setting(
        "leaves.size", .number(60...260), default: 112, "The length of a leaf, in points.")
    package static let cover: Setting<Double> = Setting(
        "leaves.cover", .number(0.1...1.5), default: 1, "How thickly they lie.")
    package static let fall: Setting<Double> = Setting(
        "leaves.fall", .number(0...120), default: 24, "How many fall each minute on water that has been swept.")
    package static let fish: Setting<Int> = Setting(
        "leaves.fish", .count(0...12), default: 4, "How many koi swim under them.")

    static let all: [any AnySetting] = [kind, light, size, cover, fall, fish]

    static let moods: [Mood: [SettingValue]] = [
        .gentle: [kind.at(.blossom), light.at(.dusk), fall.at(16), fish.at(3)],
        .lively: [light.at(.noon), size.at(124), fall.at(40), fish.at(5)],
        .night: [kind.at(.blossom), light.at(.moon), fall.at(12), fish.at(3)],
        .contrast: [light.at(.bold), size.at(260), cover.at(0.15), fall.at(8), fish.at(0)],
    ]

    /// Those of the water under the leaves, which is sheltered and a little out of focus.
    static func water(under settings: Settings) -> Settings {
        let moods: [GardenLight: Mood] = [.noon: .lively, .dusk: .gentle, .moon: .night, .bold: .contrast]
        var water = Settings(values: moods[settings[light]].flatMap { WaterSettings.moods[$0] } ?? [])
        water[GeneralSettings.palette] = settings[GeneralSettings.palette]
        water[GeneralSettings.pace] = settings[GeneralSettings.pace]
        water[WaterSettings.fish] = settings[fish]
        water[WaterSettings.leaves] = 0
        water[WaterSettings.breeze] = 0
        water[WaterSettings.quality] = .medium
        guard settings[light] != .bold else {
            water[WaterSettings.rings] = 0
            water[WaterSettings.food] = false
            water[WaterSettings.dye] = 0
            water[WaterSettings.dyeColor] = nil
            return water
        }
        water[WaterSettings.damping] = 9
        water[WaterSettings.dyeColor] = nil
        water[WaterSettings.dye] = 0.55
        water[WaterSettings.dyeSize] = 85
        if settings[light] == .morning || settings[light] == .dusk {
            water[WaterSettings.wash] = .rgb(0x2C7064, 0x185860, 0x104058)
            water[WaterSettings.washStrength] = 0.75
        }
        if let only = settings.oneColor {
            water[WaterSettings.wash] = [Color.black.mixed(with: only, by: 0.75)]
            water[WaterSettings.washStrength] = 1
            water[WaterSettings.sky] = only
        }
        return water
    }
}
