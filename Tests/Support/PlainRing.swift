import Raster

/// The plain twin of the ring kernel: the formula, a pixel at a time.
package struct PlainRing {
    package var center: PixelPoint
    package var radius: Float
    package var width: Float
    package var color: Color
    package var opacity: Float

    package init(center: PixelPoint, radius: Float, width: Float = 2, color: Color, opacity: Float = 0.5) {
        (self.center, self.radius, self.width, self.color, self.opacity) = (center, radius, width, color, opacity)
    }

    package var fast: Ring { Ring(center: center, radius: radius, width: width, color: color, opacity: opacity) }

    package func drawn(over under: Color, at point: PixelPoint) -> Color {
        let coverage: Float = (width / 2 + 0.5 - abs(point.distance(to: center) - radius)).clamped(to: 0...1)
        return under.mixed(with: color, by: coverage * opacity)
    }
}

extension [PlainRing] {
    package func picture(size: PixelSize, background: Color = .white) -> Picture {
        Picture(size: size) { point in reduce(background) { $1.drawn(over: $0, at: point) } }
    }
}
