import Raster

extension Marks {
    /// Rings on level water, seen from low down. They slow as they near `reach` pixels, and `spent` runs from 0 to 1.
    mutating func addSurfaceRings(
        at center: PixelPoint, reach: Float, squash: Float, width: Float, color: Color, strength: Float, spent: Float,
        count: Int
    ) {
        for ring in 0..<count {
            let delay = 0.17 * Float(ring)
            let left = (1 - spent) / (1 - delay)
            guard left > 0, left < 1 else { continue }
            let radius = reach * (1 - delay) * (1 - left * left.squareRoot())
            halos.append(
                Halo(
                    center: center, radius: radius, inside: 1.5 * width, outside: width, squash: squash, color: color,
                    strength: strength * (1 - 1.5 * delay) * left * left.ramp(1, 0.94)))
        }
    }
}
