import Raster

/// The `lens` section.
package enum LensSettings {
    package enum Subject: Sendable {
        case builtIn(Pattern)
        case file(String)
    }

    package enum Pattern: String, CaseIterable, Sendable {
        case stripes
        case disc
        case tiles
        case pebbles
    }

    private static let subject: ValueFormat<Subject> = ValueFormat(
        allowed: "stripes, disc, tiles, pebbles, or the path of a PNG or JPEG file",
        read: { text in
            if let pattern = Pattern(rawValue: text.folded) { return .builtIn(pattern) }
            if !text.contains(where: { "./".contains($0) }),
                let guess = Pattern.allCases.map(\.rawValue).nearest(to: text.folded)
            {
                throw ValueError("Did you mean '\(guess)'? For a file of that name, write its whole path.")
            }
            return try ValueFormat<String>.text("").read(text).map(Subject.file)
        },
        spell: { subject in
            switch subject {
            case .builtIn(let pattern): pattern.rawValue
            case .file(let path): path
            }
        })

    package static let picture: Setting<Subject> = Setting(
        "lens.picture", subject, default: .builtIn(.pebbles), "What lies under the waves.")
    package static let contrast: Setting<Double> = Setting(
        "lens.contrast", .number(0...1), default: 1, "Below 1, the picture is washed towards its average colour.")
    package static let tint: Setting<Color> = Setting(
        "lens.tint", .color, default: .white, "The colour of the light on the picture.")
    static let wave: WaveSettings = WaveSettings(section: "lens", amplitude: 12, speed: 1200)

    static let all: [any AnySetting] = [picture, contrast, tint] + wave.all

    static let presets: [Preset: [String: String]] = [
        .gentle: [
            contrast.key: "0.4", wave.amplitude.key: "7", wave.frequency.key: "4", wave.decay.key: "1.6",
            wave.speed.key: "220", wave.duration.key: "6", wave.light.key: "0.03", wave.dragInterval.key: "0.6",
        ],
        .lively: [wave.amplitude.key: "20", wave.frequency.key: "20", wave.decay.key: "4", wave.speed.key: "700"],
        .night: [
            tint.key: "70401C", wave.frequency.key: "7", wave.decay.key: "3", wave.speed.key: "350",
            wave.duration.key: "5", wave.light.key: "0.03", wave.dragInterval.key: "0.3",
        ],
        .contrast: [
            picture.key: "disc", wave.amplitude.key: "28", wave.frequency.key: "7", wave.decay.key: "3",
            wave.speed.key: "450", wave.duration.key: "5", wave.dragInterval.key: "0.3",
        ],
    ]
}
