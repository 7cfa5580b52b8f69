import Glibc
import Raster

// The plain twins of the kernels for soft light: each formula, a pixel at a time.

extension Color {
    package func lightened(towards color: Color, by share: Float) -> Color {
        mixed(
            with: Color(red: max(red, color.red), green: max(green, color.green), blue: max(blue, color.blue)),
            by: share)
    }

    /// Under a pixel of a stamp's picture.
    package func under(stamp pixel: UInt32, _ color: Color, _ opacity: Float) -> Color {
        let weights = Color(rgb: pixel)
        return mixed(with: .black, by: opacity * Float(pixel >> 24) / 255)
            .adding(color, times: opacity * weights.red).adding(.white, times: opacity * weights.green)
    }
}

extension PixelPoint {
    package func light(
        ofHaloAt center: PixelPoint, radius: Float, inside: Float, outside: Float, squash: Float, roundness: Float
    ) -> Float {
        let excess = pow(x - center.x, 2) + pow((y - center.y) / squash, 2) - radius * radius
        let end = excess > 0 ? outside * (2 * radius + outside) : inside * (radius + max(0, radius - inside))
        let away = min(1, abs(excess) / end)
        return pow((1 - away) * (1 + roundness * away), 3)
    }

    package func light(ofStreakFrom tail: PixelPoint, to head: PixelPoint, radius: Float) -> Float {
        let length = tail.distance(to: head)
        let along = ((x - tail.x) * (head.x - tail.x) + (y - tail.y) * (head.y - tail.y)) / length
        let aside = ((x - tail.x) * (head.y - tail.y) - (y - tail.y) * (head.x - tail.x)) / length
        return pow(max(0, 1 - pow(aside / radius, 2)), 2) * max(0, min(along / length, 1 - (along - length) / radius))
    }
}
