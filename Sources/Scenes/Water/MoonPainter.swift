import Glibc
import Raster

/// Paints the moon as still water mirrors it. Its halo is a unit in radius.
struct MoonPainter {
    /// The halo's, in pixels at 1080p.
    static let radius: Float = 230
    private static let disc: Float = 0.27

    private let noise: Noise

    init(random: inout SeededRandom) { noise = Noise(&random) }

    func artwork(pixels: Float) -> Artwork {
        Artwork(low: Vector(-1, -1), high: Vector(1, 1), pixelsPerUnit: pixels / 2, blur: 0.1) { place, texel in
            let out = place.length
            let seas = noise.layered(place.x * 7, place.y * 7).ramp(-0.1, 0.6)
            let face = Tone(0.96, 0.97, 0.94).mixed(with: Tone(0.72, 0.79, 0.88), by: 0.6 * seas)
            let halo = out.ramp(1, 0.1) * (0.14 + 0.4 * expf(min(0, Self.disc - out) * 7))
            return Dab(color: face, alpha: 0.8 * out.ramp(Self.disc + 2 * texel, Self.disc - 2 * texel))
                .over(Dab(color: Tone(0.6, 0.74, 1), alpha: halo))
        }
    }
}
