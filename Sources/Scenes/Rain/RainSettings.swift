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

    static let all: [any AnySetting] = [
        rate, lifetime, minSpeed, maxSpeed, width, length, color, opacitySpread, slant, umbrella, umbrellaOpacity,
    ]

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            rate.key: "30", lifetime.key: "4", length.key: "16", color.key: "35648F", opacitySpread.key: "0.6",
            umbrellaOpacity.key: "0.45",
        ],
        .lively: [rate.key: "500", length.key: "26", color.key: "6FB1F0", opacitySpread.key: "0.8", slant.key: "12"],
        .night: [rate.key: "40", lifetime.key: "2.5", length.key: "14", color.key: "9C5424", opacitySpread.key: "0.6"],
        .contrast: [
            rate.key: "14", lifetime.key: "2.5", width.key: "10", length.key: "44", color.key: "FFFFFF",
            umbrella.key: "260",
        ],
    ]
}
