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
    package static let view: Setting<Bool> = Setting(
        "shower.view", .toggle, default: false, "Hills at dusk take the place of the wall, in the style glow.")
    static let wave: WaveSettings = WaveSettings(section: "shower", amplitude: -12, speed: 800)

    static let all: [any AnySetting] =
        [fall, dropWidth, dropHeight, dropColor, depth, water, opacity, wall, tileSize, metal] + wave.all
        + [style, gradient, splash, spot, idle, tiles, blossom, view]

    static let moods: [Mood: [SettingValue]] = [
        .gentle: [
            style.at(.glow), gradient.at(.rgb(0x222A5C, 0x4C4084, 0x9C6894, 0xB88090)), tiles.at(false), view.at(true),
            metal.at(Color(rgb: 0xF0D0C0)),
            water.at(Color(rgb: 0x38548C)), opacity.at(0.75), depth.at(0.33), fall.at(4),
            dropColor.at(Color(rgb: 0xB4D6F0)),
            blossom.at(.rgb(0xB898F0, 0xF0B0D8)), dropWidth.at(28), dropHeight.at(33), splash.at(90), spot.at(300),
            wave.amplitude.at(-5), wave.frequency.at(4), wave.decay.at(1.6), wave.speed.at(220),
            wave.duration.at(6), wave.light.at(0.02), wave.dragInterval.at(0.4), wave.dragDistance.at(70),
        ],
        .lively: [
            style.at(.glow), gradient.at(.rgb(0x2820A8, 0x6428C0, 0xB838A0, 0xD86080)), tiles.at(false),
            metal.at(Color(rgb: 0xFFF4DC)),
            water.at(Color(rgb: 0x0878D8)), opacity.at(0.94), depth.at(0.33), fall.at(2),
            dropColor.at(Color(rgb: 0x90F8FF)),
            blossom.at(.rgb(0xFF70C0, 0xFFC0E0, 0xC890FF)), dropWidth.at(46), dropHeight.at(54), splash.at(170),
            spot.at(300), wave.amplitude.at(-5), wave.frequency.at(6), wave.decay.at(2.5),
            wave.speed.at(340), wave.light.at(0.01), wave.dragInterval.at(0.4), wave.dragDistance.at(90),
            wave.duration.at(4),
        ],
        .night: [
            style.at(.glow), gradient.at(.rgb(0x060818, 0x101838, 0x2C2850, 0x4C3858)), tiles.at(false),
            metal.at(Color(rgb: 0xC8A888)),
            water.at(Color(rgb: 0x0A2E50)), opacity.at(0.75), depth.at(0.33), fall.at(3),
            dropColor.at(Color(rgb: 0xB8C0E0)),
            blossom.at(.rgb(0x5864A8, 0x8888C0)), dropWidth.at(24), dropHeight.at(29), splash.at(80), spot.at(270),
            wave.amplitude.at(-6), wave.frequency.at(5), wave.decay.at(2), wave.speed.at(260),
            wave.duration.at(5), wave.light.at(0.02), wave.dragInterval.at(0.4), wave.dragDistance.at(70),
        ],
        .contrast: [
            style.at(.bold), idle.at(false), wall.at(Color(rgb: 0x000000)), metal.at(Color(rgb: 0x1060FF)),
            water.at(Color(rgb: 0x0038D0)),
            opacity.at(1), dropWidth.at(68), dropHeight.at(112), dropColor.at(Color(rgb: 0x80FFFF)), splash.at(130),
            spot.at(100), fall.at(3), wave.amplitude.at(-14), wave.frequency.at(5), wave.decay.at(3),
            wave.speed.at(350), wave.duration.at(4), wave.light.at(0), wave.dragInterval.at(0.9),
            wave.dragDistance.at(150),
        ],
    ]
}
