import Raster

/// The `rain` section.
package enum RainSettings {
    package static let rate: Setting<Double> = Setting("rain.rate", .number(1...2000), default: 60, "Drops a second.")
    package static let lifetime: Setting<Double> = Setting(
        "rain.lifetime", .seconds(0.2...10), default: 1, "Seconds from a drop's birth until it reaches the bottom.")
    package static let minSpeed: Setting<Double> = Setting(
        "rain.min_speed", .number(1...10), default: 1, "The slowest drop's speed, in screen heights a lifetime.")
    package static let maxSpeed: Setting<Double> = Setting(
        "rain.max_speed", .number(1...10), default: 2, "The fastest drop's speed, in screen heights a lifetime.")
    package static let width: Setting<Double> = Setting(
        "rain.width", .number(0.5...40), default: 2, "The width of a drop, in points.")
    package static let length: Setting<Double> = Setting(
        "rain.length", .number(1...200), default: 10, "The length of a drop, in points.")
    package static let color: Setting<Color> = Setting(
        "rain.color", .color, default: Color(rgb: 0x4080BF), "The drops' colour.")
    package static let opacitySpread: Setting<Double> = Setting(
        "rain.opacity_spread", .number(0...1), default: 0, "How much fainter the slowest drops are, which gives depth.")
    package static let slant: Setting<Double> = Setting(
        "rain.slant", .number(-60...60), default: 0, "Degrees by which the wind blows the rain to the right.")
    package static let umbrella: Setting<Double> = Setting(
        "rain.umbrella", .number(20...800), default: 160, "The width of a finger's umbrella, in points.")

    package static let umbrellaOpacity: Setting<Double> = Setting(
        "rain.umbrella_opacity", .number(0...1), default: 0.7, "How bright an umbrella is.")
    package static let style: Setting<MarkStyle> = Setting(
        "rain.style", .choice, default: .plain,
        "Drops and outlines (plain), streaks in depth and lit umbrellas (glow), or solid umbrellas (bold).")
    package static let gradient: Setting<[Color]?> = .gradient("rain.gradient", "The sky's colours, from the top down.")
    package static let pool: Setting<Double> = Setting(
        "rain.pool", .number(0...0.6), default: 0, "The share of the screen's height that is a pool, where drops land.")
    package static let moon: Setting<Color?> = Setting(
        "rain.moon", ValueFormat.color.or("off"), default: nil, "The colour of a moon or a low sun in the gradient.")
    package static let idle: Setting<Bool> = Setting(
        "rain.idle", .toggle, default: true, "It rains everywhere. With off, it rains only over fingers.")

    static let all: [any AnySetting] = [
        rate, lifetime, minSpeed, maxSpeed, width, length, color, opacitySpread, slant, umbrella, umbrellaOpacity,
        style, gradient, pool, moon, idle,
    ]

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            style.key: "glow", gradient.key: "141C42 2E2F66 684A7E C47E7E", pool.key: "0.3", rate.key: "60",
            lifetime.key: "4", width.key: "2.6", length.key: "90", color.key: "C4C4EE", opacitySpread.key: "0.65",
            slant.key: "4", umbrella.key: "230", umbrellaOpacity.key: "0.95",
        ],
        .lively: [
            style.key: "glow", gradient.key: "0C1478 2A24A8 8A2CA8 FF8A4A", pool.key: "0.3", rate.key: "150",
            lifetime.key: "1.5", width.key: "3", length.key: "120", color.key: "9CE6FF", opacitySpread.key: "0.7",
            slant.key: "12", umbrella.key: "230", umbrellaOpacity.key: "0.9",
        ],
        .night: [
            style.key: "glow", gradient.key: "02040C 050C20 0C1A38 1A3054", pool.key: "0.3", moon.key: "C4D2EA",
            rate.key: "64", lifetime.key: "3", width.key: "2.2", length.key: "80", color.key: "7F9CCC",
            opacitySpread.key: "0.7", slant.key: "-5", umbrella.key: "210", umbrellaOpacity.key: "0.85",
        ],
        .contrast: [
            style.key: "bold", idle.key: "off", rate.key: "7", lifetime.key: "2.5", maxSpeed.key: "1.2",
            width.key: "26", length.key: "90", color.key: "FFFFFF", umbrella.key: "260", umbrellaOpacity.key: "1",
        ],
    ]
}
