import Raster

/// The `ink` section.
package enum InkSettings {
    package enum Style: String, CaseIterable, Sendable {
        case luminous
        case paper
        /// Flat and solid.
        case bold
    }

    package enum Quality: String, CaseIterable, Sendable {
        case high
        /// Half as many steps, each twice as long.
        case low
    }

    package static let style: Setting<Style> = Setting(
        "ink.style", .choice, default: .luminous,
        "Light on dark water (luminous), watercolour (paper), or flat and solid colours (bold).")
    package static let background: Setting<[Color]?> = Setting(
        "ink.background", ValueFormat.color.list(1...8).or("auto"), default: nil,
        "The water's colours, from the top down. auto suits the style.")
    package static let brightness: Setting<Double> = Setting(
        "ink.brightness", .number(0.2...1), default: 1, "How strongly the thickest ink shows.")
    package static let glow: Setting<Double> = Setting(
        "ink.glow", .number(0...2), default: 1, "The halo around ink, or on paper how far it bleeds.")
    package static let shimmer: Setting<Double> = Setting(
        "ink.shimmer", .number(0...2), default: 1, "How far a finger's ink strays into the hues beside its own.")
    package static let size: Setting<Double> = Setting(
        "ink.size", .number(0.5...2), default: 1, "How large blooms and curls are.")
    package static let speed: Setting<Double> = Setting(
        "ink.speed", .number(0.4...2), default: 1, "How fast the water moves.")
    package static let curl: Setting<Double> = Setting(
        "ink.curl", .number(0...2), default: 1, "How strongly blooms and strokes curl.")
    package static let current: Setting<Double> = Setting(
        "ink.current", .number(0...3), default: 1, "How fast a slow current draws out the ink that is left alone.")
    package static let lifetime: Setting<Double> = Setting(
        "ink.lifetime", .seconds(3...70), default: 40, "Seconds until the thickest ink has cleared.")
    package static let quality: Setting<Quality?> = Setting(
        "ink.quality", ValueFormat<Quality>.choice.or("auto"), default: nil,
        "high moves the ink 60 times a second, and low 30. auto starts high, and steps down when frames run late.")

    static let all: [any AnySetting] = [
        style, background, brightness, glow, shimmer, size, speed, curl, current, lifetime, quality,
    ]

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            background.key: "0C1230 181C48 342858", brightness.key: "0.9", glow.key: "0.2", size.key: "1.2",
            speed.key: "0.7", curl.key: "0.9", lifetime.key: "60",
        ],
        .lively: [
            background.key: "080C38 140C48 2C0C50", glow.key: "1.3", shimmer.key: "1.5", size.key: "1.2",
            current.key: "1.5", lifetime.key: "30",
        ],
        .night: [
            background.key: "010208 030614 060C1E", brightness.key: "0.85", shimmer.key: "0.4", size.key: "1.1",
            speed.key: "0.75", lifetime.key: "50",
        ],
        .contrast: [
            style.key: "bold", glow.key: "0", shimmer.key: "0", size.key: "1.4", speed.key: "0.7", curl.key: "0.6",
            current.key: "0", lifetime.key: "20",
        ],
    ]
}
