import Raster

/// The `pulse` section.
package enum PulseSettings {
    package enum Style: String, CaseIterable, Sendable {
        case solid
        case outlined
        case glow
        case bold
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
        "pulse.style", .choice, default: .solid,
        "Discs that stack (solid), their edges (outlined), a flower of light (glow), or a disc in a ring (bold).")
    package static let tint: Setting<Color> = Setting(
        "pulse.tint", .color, default: .black, "The colour of the pulse at the centre.")
    package static let opacity: Setting<Double> = Setting(
        "pulse.opacity", .number(0...1), default: 0.3, "How much a solid circle or a petal covers what is under it.")
    package static let width: Setting<Double> = Setting(
        "pulse.width", .number(0.1...100), default: 1, "The width of an outline, in points, inside the edge.")
    package static let background: Setting<Color> = Setting(
        "pulse.background", .color, default: .white, "The colour behind the pulses.")
    package static let animate: Setting<Bool> = Setting(
        "pulse.animate", .toggle, default: true, "A pulse beats at the centre. With off, only fingers carry one.")
    package static let fringe: Setting<Color?> = Setting(
        "pulse.fringe", ValueFormat.color.or("auto"), default: nil,
        "The outer colour of the pulse at the centre, in the styles glow and bold. auto is the tint.")
    package static let gradient: Setting<[Color]?> = .gradient(
        "pulse.gradient", "Colours from top to bottom, in place of the background.")
    package static let stars: Setting<Double> = .stars("pulse.stars")

    static let all: [any AnySetting] = [
        count, interval, ease, size, fingerSize, style, tint, opacity, width, background, animate, fringe, gradient,
        stars,
    ]

    static let presets: [Preset: [String: String]] = [
        // Eight intervals of 1.25 s make six breaths a minute.
        .gentle: [
            style.key: "glow", gradient.key: "0C1A38 1A2A58 3A3268 653E66", count.key: "8", interval.key: "1.25",
            tint.key: "F0AE90", fringe.key: "A48CE6", opacity.key: "0.34", fingerSize.key: "340",
        ],
        .lively: [
            style.key: "glow", gradient.key: "0A0538 22085C 52085C", count.key: "7", interval.key: "0.4",
            tint.key: "FFD21F", fringe.key: "FF3D9E", opacity.key: "0.5", fingerSize.key: "460",
        ],
        .night: [
            style.key: "glow", gradient.key: "010208 030818 07142C", stars.key: "0.5", count.key: "6",
            interval.key: "2", tint.key: "9DB8E0", fringe.key: "34569E", opacity.key: "0.3", fingerSize.key: "300",
        ],
        .contrast: [
            style.key: "bold", background.key: "000000", animate.key: "off", count.key: "4", interval.key: "0.75",
            width.key: "26", fingerSize.key: "400", tint.key: "FFFF00",
        ],
    ]
}
