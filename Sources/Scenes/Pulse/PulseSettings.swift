import Raster

/// The `pulse` section.
package enum PulseSettings {
    package enum Style: String, CaseIterable, Sendable {
        case solid
        case outlined
    }

    package static let count: Setting<Int> = Setting(
        "pulse.count", .count(1...32), default: 5, "How many circles a pulse has.")
    package static let interval: Setting<Double> = Setting(
        "pulse.interval", .seconds(0.02...10), default: 0.13, "Seconds from one circle to the next.")
    package static let ease: Setting<Double> = Setting(
        "pulse.ease", .number(0...1), default: 0.75, "The share of the interval that a circle takes to come or go.")
    package static let size: Setting<Double?> = Setting(
        "pulse.size", ValueFormat.number(8...8000).or("auto"), default: nil,
        "The width of the pulse at the centre, in points. auto fills the short side.")
    package static let fingerSize: Setting<Double> = Setting(
        "pulse.finger_size", .number(8...1000), default: 160, "The width of a finger's pulse, in points.")
    package static let style: Setting<Style> = Setting(
        "pulse.style", .choice, default: .solid, "Discs that stack (solid), or their edges (outlined).")
    package static let tint: Setting<Color> = Setting(
        "pulse.tint", .color, default: .black, "The colour of the pulse at the centre.")
    package static let opacity: Setting<Double> = Setting(
        "pulse.opacity", .number(0...1), default: 0.3, "How much a solid circle covers what is under it.")
    package static let width: Setting<Double> = Setting(
        "pulse.width", .number(0.1...100), default: 1, "The width of an outline, in points, inside the edge.")
    package static let background: Setting<Color> = Setting(
        "pulse.background", .color, default: .white, "The colour behind the pulses.")
    package static let animate: Setting<Bool> = Setting(
        "pulse.animate", .toggle, default: true, "A pulse beats at the centre. With off, only fingers carry one.")

    static let all: [any AnySetting] = [
        count, interval, ease, size, fingerSize, style, tint, opacity, width, background, animate,
    ]

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            interval.key: "0.9", ease.key: "1", opacity.key: "0.1", tint.key: "5B8FB0", background.key: "E4ECF0",
        ],
        .lively: [count.key: "7", interval.key: "0.1", fingerSize.key: "280", tint.key: "FF5C8A"],
        .night: [
            interval.key: "0.7", ease.key: "1", opacity.key: "0.16", tint.key: "B8642A", background.key: "000000",
        ],
        .contrast: [
            count.key: "4", interval.key: "0.4", style.key: "outlined", width.key: "12", fingerSize.key: "300",
            tint.key: "FFFFFF", background.key: "000000",
        ],
    ]
}
