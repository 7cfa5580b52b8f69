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
    package static let style: Setting<MarkStyle> = Setting(
        "shower.style", .choice, default: .plain,
        "A band of colour (plain), clear water and lit drops (glow), or solid shapes on a bare wall (bold).")
    package static let gradient: Setting<[Color]?> = .gradient(
        "shower.gradient", "The colours of the light on the wall, from top to bottom.")
    package static let splash: Setting<Double> = Setting(
        "shower.splash", .number(0...400), default: 0, "How high a drop splashes, in points.")
    package static let spot: Setting<Double> = .spot("shower.spot")
    package static let idle: Setting<Bool> = Setting(
        "shower.idle", .toggle, default: true, "The head drips. With off, only fingers make drops.")
    package static let tiles: Setting<Bool> = Setting(
        "shower.tiles", .toggle, default: true, "The wall is tiled. With off, it is lost in steam.")
    package static let blossom: Setting<[Color]?> = .gradient(
        "shower.blossom", "Wisteria in these colours hangs and drips in place of the shower head.")
    static let wave: WaveSettings = WaveSettings(section: "shower", amplitude: -12, speed: 800)

    static let all: [any AnySetting] =
        [fall, dropWidth, dropHeight, dropColor, depth, water, opacity, wall, tileSize, metal] + wave.all
        + [style, gradient, splash, spot, idle, tiles, blossom]

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            style.key: "glow", gradient.key: "222A5C 4C4084 9C6894 B88090", tiles.key: "off", metal.key: "F0D0C0",
            water.key: "246E94", opacity.key: "0.75", depth.key: "0.33", fall.key: "4", dropColor.key: "B4D6F0",
            blossom.key: "B898F0 F0B0D8", dropWidth.key: "28", dropHeight.key: "33", splash.key: "90", spot.key: "300",
            wave.amplitude.key: "-5", wave.frequency.key: "4", wave.decay.key: "1.6", wave.speed.key: "220",
            wave.duration.key: "6", wave.light.key: "0.02", wave.dragInterval.key: "0.4", wave.dragDistance.key: "70",
        ],
        .lively: [
            style.key: "glow", gradient.key: "2820A8 6428C0 B838A0 D86080", tiles.key: "off", metal.key: "FFF4DC",
            water.key: "0878D8", opacity.key: "0.94", depth.key: "0.33", fall.key: "2", dropColor.key: "90F8FF",
            blossom.key: "FF70C0 FFC0E0 C890FF", dropWidth.key: "46", dropHeight.key: "54", splash.key: "170",
            spot.key: "300", wave.amplitude.key: "-5", wave.frequency.key: "6", wave.decay.key: "2.5",
            wave.speed.key: "340", wave.light.key: "0.01", wave.dragInterval.key: "0.4", wave.dragDistance.key: "90",
            wave.duration.key: "4",
        ],
        .night: [
            style.key: "glow", gradient.key: "060818 101838 2C2850 4C3858", tiles.key: "off", metal.key: "C8A888",
            water.key: "0A2E50", opacity.key: "0.75", depth.key: "0.33", fall.key: "3", dropColor.key: "B8C0E0",
            blossom.key: "5864A8 8888C0", dropWidth.key: "24", dropHeight.key: "29", splash.key: "80", spot.key: "270",
            wave.amplitude.key: "-6", wave.frequency.key: "5", wave.decay.key: "2", wave.speed.key: "260",
            wave.duration.key: "5", wave.light.key: "0.02", wave.dragInterval.key: "0.4", wave.dragDistance.key: "70",
        ],
        .contrast: [
            style.key: "bold", idle.key: "off", wall.key: "000000", metal.key: "1060FF", water.key: "0038D0",
            opacity.key: "1", dropWidth.key: "68", dropHeight.key: "112", dropColor.key: "80FFFF", splash.key: "130",
            spot.key: "112", fall.key: "3", wave.amplitude.key: "-14", wave.frequency.key: "5", wave.decay.key: "3",
            wave.speed.key: "350", wave.duration.key: "4", wave.light.key: "0", wave.dragInterval.key: "0.6",
            wave.dragDistance.key: "150",
        ],
    ]
}
