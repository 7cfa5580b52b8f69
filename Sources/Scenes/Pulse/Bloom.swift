import Glibc
import Raster

/// A pulse that swells and sinks like a breath: a flower of light, or a disc within a ring.
struct Bloom {
    let stage: Stage
    let isBold: Bool
    let petals: Int
    /// One breath, in seconds.
    let period: Double
    let opacity: Float
    /// Of a bold ring, in pixels.
    let width: Float
    let backdrop: Color
    var calm: Float = 0

    /// How far the light reaches, as a multiple of the radius.
    static let reach: Float = 1.55

    /// `age` is in seconds, and `level`, from 0 to 1, says how far it has come. A bold one has no `brightness`.
    func add(
        to marks: inout Marks, center: PixelPoint, radius: Float, heart: Color, fringe: Color, age: Double,
        level: Float, brightness: Float, isFinger: Bool, speed: Float = 0
    ) {
        guard level > 0, stage.shows(center, reach: Self.reach * radius) else { return }
        // A finger's starts half full, so that it is answered at once however slow the breath.
        let turns = age / period + (isFinger ? 0.25 : 0)
        let swell = Float(0.5 - 0.5 * cos(2 * .pi * turns)).mixed(with: 0.5, by: calm)
        let extent = radius * (0.52 + 0.42 * swell)
        let lit = heart.calmed(by: 0.4 * calm, over: backdrop)
        // Rings and petals that sweep over a place would flicker there, so they give way while the finger hurries.
        let quiet = max(calm, (speed / stage.scale).ramp(30, 200))
        if isBold {
            let line = min(width, extent / 4) * level
            let cover = min(1, 8 * level)
            let core = radius * (0.33 + 0.1 * swell) * level
            marks.shapes.append(.disc(center: center, radius: core, color: lit, opacity: cover))
            // A paled ring would be muddy, so it closes in on the disc.
            marks.rings.append(
                Ring(
                    center: center, radius: (extent * (0.6 + 0.4 * level)).mixed(with: core, by: quiet), width: line,
                    color: fringe.calmed(by: 0.4 * calm, over: backdrop), opacity: cover))
            return
        }
        let size = extent * (0.6 + 0.4 * level)
        let strength = level * brightness * (0.75 + 0.25 * swell)
        let aura = fringe.deepened.calmed(by: 0.7 * calm, over: backdrop)
        marks.addLight(at: center, radius: 1.6 * size, color: aura, strength: 0.5 * strength)
        marks.addLight(at: center, radius: 0.85 * size, color: lit, strength: 0.8 * strength)
        marks.addLight(at: center, radius: 0.36 * size, color: lit.paled(by: 0.55), strength: 0.9 * strength)
        let spin = Float((turns / Double(2 * petals)).truncatingRemainder(dividingBy: 1))
        for layer in 0..<(isFinger ? 1 : 2) {
            let span = size * (layer == 0 ? 1 : 0.64)
            let apart = span * (0.3 + 0.26 * swell)
            let color = (layer == 0 ? fringe : heart).calmed(by: quiet, over: backdrop)
            for petal in 0..<petals {
                let angle = 2 * Float.pi * (Float(petal) / Float(petals) + (layer == 0 ? spin : -spin))
                marks.halos.append(
                    Halo(
                        center: PixelPoint(x: center.x + apart * sin(angle), y: center.y - apart * cos(angle)),
                        radius: span - apart, inside: 0.7 * (span - apart), outside: 2 * stage.scale + 0.025 * span,
                        roundness: 0.1, color: color, strength: opacity * strength))
            }
        }
    }
}
