import Raster

/// The `ripples` section.
package enum RipplesSettings {
    package enum Crowding: String, CaseIterable, Sendable {
        case fade
        case drop
    }

    package static let speed: Setting<Double> = Setting(
        "ripples.speed", .number(1...2000), default: 40, "How fast a ripple's radius grows, in points a second.")
    package static let lifetime: Setting<Double> = Setting(
        "ripples.lifetime", .number(0.1...120), default: 14, "Seconds for a ripple to fade into the background.")
    package static let width: Setting<Double> = Setting(
        "ripples.width", .number(0.1...100), default: 2, "The width of a ripple's line, in points.")
    package static let opacity: Setting<Double> = Setting(
        "ripples.opacity", .number(0...1), default: 0.5, "How much a ripple covers what is under it.")
    package static let background: Setting<Color> = Setting(
        "ripples.background", .color, default: .white, "The colour of the empty pond.")
    package static let limit: Setting<Int?> = Setting(
        "ripples.limit", ValueFormat.count(1...100_000).or("auto"), default: nil,
        "The most ripples at once. auto is as many as hold the frame rate, from 250 to 16000.")
    package static let crowding: Setting<Crowding> = Setting(
        "ripples.crowding", .choice, default: .fade,
        "Near the limit, the oldest quarter fades out (fade), or the oldest goes at once (drop).")

    static let all: [any AnySetting] = [speed, lifetime, width, opacity, background, limit, crowding]

    static let presets: [Preset: [String: String]] = [
        .gentle: [speed.key: "22", width.key: "4", opacity.key: "0.22"],
        .lively: [speed.key: "110", lifetime.key: "6", width.key: "3", opacity.key: "0.75"],
        .night: [speed.key: "25", opacity.key: "0.4", background.key: "000000"],
        .contrast: [width.key: "10", lifetime.key: "6", opacity.key: "1", background.key: "000000"],
    ]
}
