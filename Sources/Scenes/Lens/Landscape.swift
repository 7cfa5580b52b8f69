import Glibc
import Raster

/// Hills beyond a still lake, under a low sun or the moon. Lengths are shares of the pond's short side.
struct Landscape {
    struct Hour {
        /// From the top of the sky down to the hills.
        let sky: (high: Tone, middle: Tone, low: Tone)
        let disc: Tone
        let halo: Tone
        /// From the middle of the shore, and its radius.
        let discPlace: Vector
        let discRadius: Float
        let mist: Tone
        let hills: Tone
        let isNight: Bool

        static var morning: Hour {
            Hour(
                sky: (Tone(rgb: 0x1C4C8C), Tone(rgb: 0x5890C4), Tone(rgb: 0xF4D8B4)), disc: Tone(rgb: 0xFFFCEC),
                halo: Tone(rgb: 0xFFDC9C), discPlace: Vector(-0.36, -0.27), discRadius: 0.05,
                mist: Tone(rgb: 0x80ACB8), hills: Tone(rgb: 0x0C4420), isNight: false)
        }

        static var noon: Hour {
            Hour(
                sky: (Tone(rgb: 0x0848C0), Tone(rgb: 0x2090F0), Tone(rgb: 0xB4ECFC)), disc: Tone(rgb: 0xFFFFF4),
                halo: Tone(rgb: 0xFFF0B4), discPlace: Vector(0.3, -0.6), discRadius: 0.052,
                mist: Tone(rgb: 0x48A8C8), hills: Tone(rgb: 0x0C5810), isNight: false)
        }

        static var dusk: Hour {
            Hour(
                sky: (Tone(rgb: 0x1C2154), Tone(rgb: 0x63407F), Tone(rgb: 0xD9787A)), disc: Tone(rgb: 0xFFD9A0),
                halo: Tone(rgb: 0xF59A62), discPlace: Vector(0.27, -0.215), discRadius: 0.062,
                mist: Tone(rgb: 0x9A5A86), hills: Tone(rgb: 0x171638), isNight: false)
        }

        static var night: Hour {
            Hour(
                sky: (Tone(rgb: 0x04060F), Tone(rgb: 0x0C1530), Tone(rgb: 0x24385E)), disc: Tone(rgb: 0xFFF4D8),
                halo: Tone(rgb: 0x5670A0), discPlace: Vector(-0.3, -0.35), discRadius: 0.058,
                mist: Tone(rgb: 0x1F3052), hills: Tone(rgb: 0x020308), isNight: true)
        }
    }

    private static let ridgeCount: Int = 4

    private let stage: Stage
    private let hour: Hour
    private let noise: Noise
    /// Pixels a unit, and the pixel at the middle of the shore.
    private let unit: Float
    private let shore: Vector

    /// The shore lies at `level`, as a share of the pond's height.
    init(_ hour: Hour, stage: Stage, level: Float = 0.56) {
        var random = SeededRandom(seed: stage.seed)
        self.stage = stage
        self.hour = hour
        noise = Noise(&random)
        unit = min(stage.pond.width, stage.pond.height)
        shore = Vector(stage.pond.origin) + Vector(0.5 * stage.pond.width, level * stage.pond.height)
    }

    var picture: Picture {
        let ridges = (0..<stage.size.width).map { heights(at: (Float($0) + 0.5 - shore.x) / unit) }
        return Picture(size: stage.size) { (x: Int, y: Int) in
            let place = (Vector(Float(x), Float(y)) + 0.5 - shore) / unit
            let tone = place.y < 0 ? view(at: place, ridges: ridges[x], softness: 1) : lake(at: place, ridges[x])
            return tone.stored(x: x, y: y)
        }
    }

    /// Of each ridge, the furthest first. The near ones part around a valley.
    private func heights(at x: Float) -> SIMD4<Float> {
        var heights = SIMD4<Float>.zero
        for ridge in 0..<Self.ridgeCount {
            let near = Float(ridge)
            let valley = abs(sinf(1.3 * (x - hour.discPlace.x * (1 - 0.3 * near)))).ramp(-0.1, 1)
            let crags = noise.layered(x * (3.4 - 0.3 * near) + 9 * near, 7 * near, layers: 5)
            heights[ridge] = 0.175 - 0.062 * near + (0.05 + 0.012 * near) * valley + (0.055 - 0.008 * near) * crags
        }
        return heights
    }

    /// What lies above the shore. `softness` is the width of an edge, in pixels.
    private func view(at place: Vector, ridges: SIMD4<Float>, softness: Float) -> Tone {
        let height = -place.y
        var tone = height > ridges.max() - 0.02 ? sky(at: place, softness: softness) : hour.mist
        for ridge in 0..<Self.ridgeCount {
            let depth = ridges[ridge] - height
            let cover = (depth * unit / softness + 0.5).clamped(to: 0...1)
            guard cover > 0 else { continue }
            let near = (Float(ridge) + 0.9) / Float(Self.ridgeCount)
            let glow = hour.halo * (0.2 * (1 - near) * abs(place.x - hour.discPlace.x).ramp(0.7, 0))
            // Mist gathers at the foot of each.
            let hill = hour.mist.mixed(with: hour.hills, by: near * (1 - 0.4 * depth.ramp(0, 0.11))) + glow
            tone = tone.mixed(with: hill, by: cover)
        }
        return tone
    }

    private func sky(at place: Vector, softness: Float) -> Tone {
        let height = -place.y
        var tone = hour.sky.low.mixed(with: hour.sky.middle, by: height.ramp(0.1, 0.42))
            .mixed(with: hour.sky.high, by: height.ramp(0.26, 0.66))
        let from = (place - hour.discPlace) / hour.discRadius
        let distance = from.length
        tone = tone.mixed(with: hour.halo, by: 0.9 / (1 + 0.16 * distance * distance))
        tone = tone.mixed(with: hour.disc, by: 0.3 * expf(2.2 * (1 - max(1, distance))))
        if hour.isNight { tone += star(at: place) * distance.ramp(2, 5) * height.ramp(0.15, 0.35) / softness }
        let cover = ((1 - distance) * hour.discRadius * unit / softness + 0.5).clamped(to: 0...1)
        if cover > 0 {
            let seas = hour.isNight ? noise.layered(from.x * 1.6 + 5, from.y * 1.6, layers: 4).ramp(-0.1, 0.5) : 0
            tone = tone.mixed(with: hour.disc * (1 - 0.11 * seas), by: cover)
        }
        let cloud = noise.layered(place.x * 2.2, height * 24 + place.x * 1.5).ramp(0.1, 0.8) * height.ramp(0.6, 0.3)
        return tone.mixed(with: hour.sky.low.mixed(with: hour.halo, by: distance.ramp(9, 0)), by: 0.4 * cloud)
    }

    /// Each square of the sky has one, and most are too faint to see.
    private func star(at place: Vector) -> Float {
        let spot = place * 30 + 4096
        let column = Int(spot.x)
        let row = Int(spot.y)
        let middle = 0.5 + 0.38 * Vector(noise.corner(column, row), noise.corner(row, column))
        let distance = (spot - Vector(Float(column), Float(row)) - middle).length
        let luck = max(0, noise.corner(column + 77, row))
        return luck * luck * luck * distance.ramp(0.07, 0)
    }

    /// The same view upside down, broken by ripples that grow towards the eye.
    private func lake(at place: Vector, _ ridges: SIMD4<Float>) -> Tone {
        let distance = 1 / (place.y + 0.22)
        let ripple = noise.layered(place.x * distance * 2.6 + 50, distance * 46, layers: 2)
        let sway = ripple * (0.003 + 0.05 * place.y)
        let mirrored = Vector(place.x + 1.3 * sway, min(0, 0.6 * sway - place.y))
        let tone = view(at: mirrored, ridges: ridges, softness: 2 + 0.04 * place.y * unit)
        let path = abs(place.x - hour.discPlace.x).ramp(0.05 + 0.3 * place.y, 0) * place.y.ramp(0, 0.12)
        let sparkle = hour.halo.mixed(with: hour.disc, by: 0.5) * (0.2 * path * ripple.ramp(0, 0.7))
        return tone.mixed(with: hour.sky.high, by: 0.3 + 0.07 * ripple) + sparkle + hour.mist * place.y.ramp(0.004, 0)
            / 3
    }
}
