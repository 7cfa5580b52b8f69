import Glibc
import Raster

/// What the hour and the weather do to the pond's light. At noon they do nothing.
struct SkyLight: Equatable {
    static let noon: SkyLight = SkyLight()
    private static let golden: SkyLight = SkyLight(
        floor: Tone(1.24, 0.98, 0.9), light: Tone(1, 0.92, 0.76), mirrored: Tone(1.4, 0.92, 0.58), sunshine: 1.1,
        sheen: 1.35)
    private static let dawn: SkyLight = SkyLight(
        floor: Tone(0.96, 0.84, 1.06), light: Tone(0.98, 0.84, 0.84), mirrored: Tone(1.4, 0.82, 0.76), sunshine: 0.7,
        sheen: 1.5)
    private static let dusk: SkyLight = SkyLight(
        floor: Tone(0.74, 0.6, 0.98), light: Tone(0.9, 0.7, 0.7), mirrored: Tone(1.4, 0.76, 0.52), sunshine: 0.6,
        sheen: 1.7)
    private static let night: SkyLight = SkyLight(
        floor: Tone(0.26, 0.36, 0.68), light: Tone(0.54, 0.6, 0.8), mirrored: Tone(0.8, 0.8, 0.95), sunshine: 0.9,
        sheen: 1.1, moonlight: 1)
    /// The same day all year round, from midnight to midnight.
    private static let day: [(hour: Float, light: SkyLight)] = [
        (0, night), (5, night), (6.5, dawn), (8, golden), (11, noon), (15, noon), (18, golden), (19.5, dusk),
        (21, night), (24, night),
    ]

    /// Factors for the floor, for what swims and floats, and for the sky's colour.
    var floor: Tone = .one
    var light: Tone = .one
    var mirrored: Tone = .one
    /// Factors for the caustics and for the reflection.
    var sunshine: Float = 1
    var sheen: Float = 1
    var moonlight: Float = 0
    /// A fraction of the picture.
    var moonPlace: Vector = Vector(0.5, 0.3)
    /// The way that shadows fall, 1 long at noon.
    var shadow: Vector = Sun.shadowward

    var shadowward: Vector { shadow / shadow.length }

    /// `hour` runs from 0 to 24.
    static func at(hour: Float) -> SkyLight {
        let next = day.firstIndex { $0.hour > hour } ?? day.count - 1
        var sky = day[next - 1].light.mixed(with: day[next].light, by: hour.ramp(day[next - 1].hour, day[next].hour))
        // From −1 at sunrise to 1 at sunset, and back by night, as the moon's shadows take over.
        let arc = sinf((hour - 13) * .pi / 12)
        sky.shadow = Sun.shadowward.turned(by: Vector(angle: 0.85 * arc)) * (1 + 0.8 * arc * arc)
        let nightArc = remainderf(hour - 1, 24) / 6
        sky.moonPlace = Vector(0.5 + 0.3 * nightArc, 0.27 + 0.15 * nightArc * nightArc)
        return sky
    }

    func mixed(with other: SkyLight, by share: Float) -> SkyLight {
        SkyLight(
            floor: floor.mixed(with: other.floor, by: share), light: light.mixed(with: other.light, by: share),
            mirrored: mirrored.mixed(with: other.mirrored, by: share),
            sunshine: sunshine.mixed(with: other.sunshine, by: share), sheen: sheen.mixed(with: other.sheen, by: share),
            moonlight: moonlight.mixed(with: other.moonlight, by: share),
            moonPlace: moonPlace.mixed(with: other.moonPlace, by: share),
            shadow: shadow.mixed(with: other.shadow, by: share))
    }

    /// Under a cloud the net of light fades, and rings show by the sky that they mirror.
    func clouded(by cloud: Float) -> SkyLight {
        var sky = self
        sky.floor *= 1 - Tone(0.16, 0.12, 0.05) * cloud
        sky.sunshine *= 1 - 0.4 * cloud
        sky.sheen *= 1 + 1.1 * cloud
        sky.moonlight *= 1 - 0.5 * cloud
        return sky
    }
}
