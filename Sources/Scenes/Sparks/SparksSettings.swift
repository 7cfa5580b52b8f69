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
        }, colorCount: .one, shape: ValueShape(.color, words: ["rainbow", "finger"]))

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
    package static let style: Setting<MarkStyle> = Setting(
        "sparks.style", .choice, default: .plain,
        "Light that adds up to white (plain), light that keeps its colour (glow), or discs that shrink (bold).")
    package static let halo: Setting<Double> = Setting(
        "sparks.halo", .number(0...800), default: 200, "The width of the haze around sparks that glow, in points.")
    package static let gradient: Setting<[Color]?> = .gradient("sparks.gradient")
    package static let stars: Setting<Double> = .stars("sparks.stars")
    package static let spot: Setting<Double> = .spot("sparks.spot")
    package static let wander: Setting<Double> = Setting(
        "sparks.wander", .number(0...3), default: 0,
        "How fast the idle emitter loops over the screen, in radians a second.")
    package static let embers: Setting<Double> = Setting(
        "sparks.embers", .number(0...120), default: 0, "Embers a second from each emitter, and at most one a spark.")
    package static let emberLifetime: Setting<Double> = Setting(
        "sparks.ember_lifetime", .seconds(0.1...20), default: 5, "The most seconds that an ember lingers.")
    package static let emberSpread: Setting<Double> = Setting(
        "sparks.ember_spread", .number(0...800), default: 90, "How far embers fly from their spark, in points.")
    package static let emberRise: Setting<Double> = Setting(
        "sparks.ember_rise", .number(-400...400), default: 20, "How fast embers drift upwards, in points a second.")

    static let all: [any AnySetting] = [
        rate, size, lifetime, opacity, color, hueStep, idle, mirror, tilt, style, halo, gradient, stars, spot, wander,
        embers, emberLifetime, emberSpread, emberRise,
    ]

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            style.key: "glow", gradient.key: "0B1A33 162B52 35326A 6A4068", color.key: "finger", rate.key: "48",
            size.key: "96", halo.key: "300", lifetime.key: "3.5", opacity.key: "0.25", spot.key: "300",
            wander.key: "0.3", embers.key: "24", emberLifetime.key: "7", emberRise.key: "14", emberSpread.key: "140",
        ],
        .lively: [
            style.key: "glow", gradient.key: "0A0438 1C0860 3C0A70", rate.key: "96", size.key: "90", halo.key: "320",
            lifetime.key: "2.2", opacity.key: "0.45", hueStep.key: "0.001", wander.key: "0.8", embers.key: "70",
            emberLifetime.key: "3.5", emberSpread.key: "260", emberRise.key: "-30",
        ],
        .night: [
            style.key: "glow", gradient.key: "010208 040718 0C1030", stars.key: "0.25", color.key: "FF9E42",
            size.key: "56", halo.key: "170", lifetime.key: "3", opacity.key: "0.3", spot.key: "260", wander.key: "0.22",
            embers.key: "30", emberLifetime.key: "7", emberSpread.key: "110", emberRise.key: "28",
        ],
        .contrast: [
            style.key: "bold", color.key: "finger", idle.key: "off", rate.key: "60", size.key: "112", lifetime.key: "2",
        ],
    ]
}
