import Raster

/// The `shower` section.
package enum ShowerSettings {
    package static let fall: Setting<Double> = Setting(
        "shower.fall", .seconds(0.2...20), default: 2, "Seconds for a drop to fall from the head to the water.")
    package static let dropWidth: Setting<Double> = Setting(
        "shower.drop_width", .number(4...100), default: 20, "The width of a drop, in points.")
    package static let dropHeight: Setting<Double> = Setting(
        "shower.drop_height", .number(4...200), default: 40, "The height of a drop, in points.")
    package static let dropColor: Setting<Color> = Setting(
        "shower.drop_color", .color, default: Color(rgb: 0x2E96FF), "The drops' colour.")
    package static let depth: Setting<Double> = Setting(
        "shower.depth", .number(0.05...0.6), default: 0.25, "The share of the screen's height that is water.")
    package static let water: Setting<Color> = Setting(
        "shower.water", .color, default: Color(rgb: 0x007AFF), "The water's colour.")
    package static let opacity: Setting<Double> = Setting(
        "shower.opacity", .number(0...1), default: 0.7, "How much the water covers the wall.")
    package static let wall: Setting<Color> = Setting("shower.wall", .color, default: .white, "The tiles' colour.")
    package static let tileSize: Setting<Double> = Setting(
        "shower.tile_size", .number(20...400), default: 100, "The width of a tile, in points.")
    package static let metal: Setting<Color> = Setting(
        "shower.metal", .color, default: .white, "The shower head's colour.")
    static let wave: WaveSettings = WaveSettings(section: "shower", amplitude: -12, speed: 800)

    static let all: [any AnySetting] =
        [fall, dropWidth, dropHeight, dropColor, depth, water, opacity, wall, tileSize, metal] + wave.all

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            fall.key: "4", dropColor.key: "B4D6F0", dropWidth.key: "13", dropHeight.key: "26", water.key: "6FA8CF",
            wall.key: "DDE3E5", wave.amplitude.key: "-5",
            wave.frequency.key: "4", wave.decay.key: "1.6", wave.speed.key: "220", wave.duration.key: "6",
            wave.light.key: "0.02", wave.dragInterval.key: "0.6",
        ],
        .lively: [
            fall.key: "0.9", water.key: "00B4D8", wall.key: "FFF1C9", wave.amplitude.key: "-18", wave.decay.key: "4",
        ],
        .night: [
            fall.key: "3", dropColor.key: "E0902E", water.key: "240A02", wall.key: "0A0604", metal.key: "B87430",
            wave.frequency.key: "7", wave.decay.key: "3", wave.speed.key: "350", wave.duration.key: "5",
            wave.light.key: "0.03",
        ],
        .contrast: [
            dropWidth.key: "48", dropHeight.key: "90", dropColor.key: "FFFF00", water.key: "00FFFF", opacity.key: "0.9",
            wall.key: "000000", wave.amplitude.key: "-26", wave.frequency.key: "8", wave.decay.key: "4",
        ],
    ]
}
