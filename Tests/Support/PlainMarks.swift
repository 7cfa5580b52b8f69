import Glibc
import Raster

// The plain twins of the kernels for shapes, glows, sprites and refraction: each formula, a pixel at a time.

extension Color {
    package func under(
        capsuleFrom a: PixelPoint, to b: PixelPoint, radius: Float, _ color: Color, _ opacity: Float, at p: PixelPoint
    ) -> Color {
        let (dx, dy): (Float, Float) = (b.x - a.x, b.y - a.y)
        let along: Float = (((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy)).clamped(to: 0...1)
        let distance: Float = p.distance(to: PixelPoint(x: a.x + along * dx, y: a.y + along * dy))
        return mixed(with: color, by: opacity * (radius + 0.5 - distance).clamped(to: 0...1))
    }

    package func under(
        squareAt c: PixelPoint, radius: Float, width: Float, _ color: Color, _ opacity: Float, at p: PixelPoint
    ) -> Color {
        let distance: Float = max(abs(p.x - c.x), abs(p.y - c.y))
        return mixed(with: color, by: opacity * (width / 2 + 0.5 - abs(distance - radius)).clamped(to: 0...1))
    }

    package func lit(byGlowAt c: PixelPoint, radius: Float, _ color: Color, _ strength: Float, at p: PixelPoint)
        -> Color
    {
        adding(color, times: strength * pow(max(0, 1 - pow(p.distance(to: c) / radius, 2)), 4))
    }

    package func adding(_ other: Color, times share: Float) -> Color {
        Color(red: red + other.red * share, green: green + other.green * share, blue: blue + other.blue * share)
    }
}

extension Picture {
    /// Bilinear, with the edges clamped.
    package func sample(at point: PixelPoint) -> (color: Color, alpha: Float) {
        let x: Float = (point.x - 0.5).clamped(to: 0...Float(size.width - 1))
        let y: Float = (point.y - 0.5).clamped(to: 0...Float(size.height - 1))
        var (color, alpha): (Color, Float) = (.black, 0)
        for corner in 0..<4 {
            let (column, row): (Int, Int) = (Int(x) + corner % 2, Int(y) + corner / 2)
            let weight: Float = (1 - abs(x - Float(column))) * (1 - abs(y - Float(row)))
            let pixel: UInt32 = self[min(column, size.width - 1), min(row, size.height - 1)]
            (color, alpha) = (color.adding(Color(rgb: pixel), times: weight), alpha + Float(pixel >> 24) / 255 * weight)
        }
        return (color, alpha)
    }
}

/// The lens formula, with its usual numbers.
package struct PlainLens {
    package var waves: [(center: PixelPoint, age: Float)]
    package var amplitude: Float
    package var speed: Float

    package init(_ waves: [(center: PixelPoint, age: Float)], amplitude: Float = 12, speed: Float = 1200) {
        (self.waves, self.amplitude, self.speed) = (waves, amplitude, speed)
    }

    package var fast: [Wave] {
        waves.map { Wave(center: $0, age: $1, speed: speed, frequency: 15, decay: 8, strength: 1) }
    }

    /// Where a pixel looks, and the light that it gains.
    package func view(from point: PixelPoint, heave: Float = 0) -> (place: PixelPoint, light: Float) {
        var (place, light): (PixelPoint, Float) = (point, 0)
        for (center, age) in waves {
            let distance: Float = max(1e-6, point.distance(to: center))
            let time: Float = max(0, age - distance / speed)
            let height: Float = sin(15 * time) * exp(-8 * time)
            let across: Float = (point.x - center.x) / distance
            place.x += amplitude * height * across
            place.y += amplitude * height * ((point.y - center.y) / distance + heave * across * across)
            light += 0.3 * height
        }
        return (place, light.clamped(to: -0.3...0.3))
    }

    package func bending(_ picture: Picture) -> Picture {
        Picture(size: picture.size) { point in
            let (place, light): (PixelPoint, Float) = view(from: point)
            return picture.sample(at: place).color.adding(.white, times: light)
        }
    }
}
