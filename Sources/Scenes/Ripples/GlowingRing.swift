import Raster

/// A ripple as light: a bright crest, a soft body behind it, and after a landing two faint echoes.
struct GlowingRing {
    static let mostHalos: Int = 4

    /// In pixels, as is `body`.
    let width: Float
    let body: Float
    let backdrop: Color

    /// How far the light reaches beyond the radius.
    var reach: Float { head + 0.35 * body + width }

    /// A ring gains this much in its first moments, so that a slow one too is seen at once.
    private var head: Float { 0.6 * body }

    /// `spent` is the share of its life that is over.
    func add(
        to marks: inout Marks, center: PixelPoint, radius: Float, color: Color, opacity: Float, spent: Float,
        hasEchoes: Bool, calm: Float
    ) {
        let left = 1 - spent
        let radius = radius + head * radius / (radius + 0.3 * body)
        let strength = opacity * left * (0.6 + 0.4 * left) * radius.ramp(0, head + width)
        guard strength > 0 else { return }
        marks.halos.append(
            Halo(
                center: center, radius: radius, inside: body, outside: 0.35 * body, roundness: 0.75,
                color: color.deepened.calmed(by: calm, over: backdrop), strength: 0.6 * strength))
        let crest = color.paled(by: 0.35 * left * left).calmed(by: calm, over: backdrop)
        marks.halos.append(
            Halo(
                center: center, radius: radius, inside: 2.2 * width, outside: width, roundness: 0.8, color: crest,
                strength: strength))
        for echo in 0..<(hasEchoes ? 2 : 0) {
            let inner = radius * (0.8 - 0.17 * Float(echo)) - 2 * width
            guard inner > 0 else { break }
            marks.halos.append(
                Halo(
                    center: center, radius: inner, inside: 0.22 * body + width, outside: width, roundness: 0.6,
                    color: color.calmed(by: calm, over: backdrop),
                    strength: strength * (0.5 - 0.2 * Float(echo)) * inner.ramp(0, body)))
        }
    }
}
