import Raster

/// The `sparks` section.
package enum SparksSettings {
    package enum Coloring: Sendable {
        case rainbow
        case finger
        case fixed(Color)
    }

    private static let coloring: ValueFormat<Coloring> = ValueFormat(
        allowed: "rainbow, finger, or \(ValueFormat<Color>.color.allowed)",
        read: { text in
            if text.folded == "rainbow" { return .rainbow }
            if text.folded == "finger" { return .finger }
            if Color(typed: text) == nil, let guess = ["rainbow", "finger"].nearest(to: text.folded) {
                throw ValueError("Did you mean '\(guess)'?")
            }
            return try ValueFormat<Color>.color.read(text).map(Coloring.fixed)
        },
        spell: { coloring in
            switch coloring {
            case .rainbow: "rainbow"
            case .finger: "finger"
            case .fixed(let color): color.hex
            }
        }, colorCount: .one)

    package static let rate: Setting<Double> = Setting(
        "sparks.rate", .number(1...600), default: 60, "Sparks a second from each emitter.")
    package static let size: Setting<Double> = Setting(
        "sparks.size", .number(2...400), default: 64, "The width of a spark, in points.")
    package static let lifetime: Setting<Double> = Setting(
        "sparks.lifetime", .seconds(0.1...10), default: 1, "Seconds for a spark to fade.")
    package static let opacity: Setting<Double> = Setting(
        "sparks.opacity", .number(0...1), default: 1, "How bright a new spark is.")
    package static let color: Setting<Coloring> = Setting(
        "sparks.color", coloring, default: .rainbow, "Every hue in turn, the finger's colour, or one colour.")
    package static let hueStep: Setting<Double> = Setting(
        "sparks.hue_step", .number(0...1), default: 0.01, "Turns of hue from one rainbow spark to the next.")
    package static let idle: Setting<Bool> = Setting(
        "sparks.idle", .toggle, default: true, "Sparks go on where the last finger lifted. With off, only fingers emit."
    )
    package static let mirror: Setting<Bool> = Setting(
        "sparks.mirror", .toggle, default: false, "Draws every spark four times, mirrored about both centre lines.")
    package static let tilt: Setting<Bool> = Setting(
        "sparks.tilt", .toggle, default: false, "A motion sensor steers an emitter. Level is where it was at the start."
    )

    static let all: [any AnySetting] = [rate, size, lifetime, opacity, color, hueStep, idle, mirror, tilt]

    static let presets: [Preset: [String: String]] = [
        .gentle: [rate.key: "30", size.key: "130", lifetime.key: "3", opacity.key: "0.05", hueStep.key: "0.002"],
        .lively: [rate.key: "120", size.key: "72", mirror.key: "on"],
        .night: [size.key: "90", lifetime.key: "2", opacity.key: "0.12", color.key: "B8480F"],
        .contrast: [rate.key: "120", size.key: "110", lifetime.key: "1.5", color.key: "finger"],
    ]
}
