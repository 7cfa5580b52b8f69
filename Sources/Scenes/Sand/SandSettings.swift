import Raster

/// The `sand` section.
package enum SandSettings {
    package static let light: Setting<GardenLight> = Setting(
        "sand.light", .choice, default: .morning, "The light on the garden. bold is solid colour on black.")
    package static let furrow: Setting<Double> = Setting(
        "sand.furrow", .number(12...70), default: 24, "The width of one furrow, in points.")
    package static let tines: Setting<Int> = Setting(
        "sand.tines", .count(0...4), default: 2, "How many furrows the rake makes on each side of the middle one.")
    package static let dye: Setting<Double> = Setting(
        "sand.dye", .number(0...1), default: 0.48, "How much of the finger's colour lies in the furrows.")
    package static let stones: Setting<Int> = Setting(
        "sand.stones", .count(0...3), default: 3, "How many groups of stones.")
    package static let stay: Setting<Double> = Setting(
        "sand.stay", ValueFormat.seconds(0...86400).zeroIsNever, default: 600,
        "Seconds after the last touch until the wind smooths the sand. 0 is never.")

    static let all: [any AnySetting] = [light, furrow, tines, dye, stones, stay]

    static let moods: [Mood: [SettingValue]] = [
        .gentle: [light.at(.dusk), furrow.at(28), dye.at(0.9)],
        .lively: [light.at(.noon), furrow.at(26), dye.at(0.85)],
        .night: [light.at(.moon), furrow.at(26), dye.at(0.9)],
        .contrast: [light.at(.bold), furrow.at(62), tines.at(0), dye.at(1), stones.at(2)],
    ]
}
