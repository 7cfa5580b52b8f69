import Raster

/// A ripple as light: a bright crest, a soft body behind it, and after a landing two faint echoes.
struct GlowingRing {
    static let mostHalos: Int = 4

    /// In pixels, as is `body`.
    let width: Float
    let body: Float
    let backdrop: Color

    /// How far the light reaches beyond the radius.
    var reach: Float { 0.45 * body + width }

    /// `spent` is the share of its life that is over.
    func add(
        to marks: inout Marks, center: PixelPoint, radius: Float, color: Color, opacity: Float, spent: Float,
        hasEchoes: Bool, calm: Float
    ) {
        let left = 1 - spent
        let strength = opacity * left * left.squareRoot() * radius.ramp(0, 0.3 * body + width)
        guard strength > 0 else { return }
        marks.halos.append(
            Halo(
                center: center, radius: radius, inside: body, outside: 0.45 * body, roundness: 0.15,
                color: color.deepened.calmed(by: calm, over: backdrop), strength: 0.62 * strength))
        let crest = color.paled(by: 0.35 * left * left).calmed(by: calm, over: backdrop)
        marks.halos.append(
            Halo(center: center, radius: radius, inside: 1.4 * width, outside: width, color: crest, strength: strength))
        for echo in 0..<(hasEchoes ? 2 : 0) {
            let inner = radius * (0.8 - 0.17 * Float(echo)) - 2 * width
            guard inner > 0 else { break }
            marks.halos.append(
                Halo(
                    center: center, radius: inner, inside: 0.22 * body + width, outside: width, roundness: 0.6,
                    color: color.calmed(by: calm, over: backdrop),
                    strength: strength * (0.4 - 0.18 * Float(echo)) * inner.ramp(0, body)))
        }
    }
}
