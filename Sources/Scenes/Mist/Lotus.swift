import Glibc
import Raster

/// Paints an open water lily from the side, a unit high.
struct Lotus {
    /// From the back to the front: each petal's lean from upright, its length, and how much of the light it gets.
    private static let petals: [(lean: Float, length: Float, light: Float)] = [
        (-0.95, 0.95, 0.8), (0.95, 0.95, 0.8), (-0.5, 0.98, 0.84), (0.5, 0.98, 0.84), (0, 1, 0.88), (-1.42, 1.05, 0.9),
        (1.42, 1.05, 0.9), (-0.72, 0.85, 0.96), (0.72, 0.85, 0.96), (-1.15, 0.8, 1), (1.15, 0.8, 1),
        (-0.3, 0.56, 1), (0.3, 0.56, 1),
    ]
    /// The stamens stand before so many of them.
    private static let behindHeart: Int = 7

    private let tip: Tone

    init(number: Int) { tip = Tone(rgb: [0xF8E8E0, 0xF06098, 0xFFA080][(number + 2) % 3]) }

    /// `foot` is where it stands on the water, and `size` its height, in pixels.
    func paint(at foot: Vector, size: Float, on picture: inout Picture) {
        let axes = Self.petals.map { Vector(sinf($0.lean), -cosf($0.lean)) }
        let rows = (Int(foot.y - 1.1 * size)..<Int(foot.y + 0.4 * size) + 1).clamped(to: 0..<picture.size.height)
        let columns = (Int(foot.x - 1.2 * size)..<Int(foot.x + 1.2 * size) + 1).clamped(to: 0..<picture.size.width)
        for y in rows {
            for x in columns {
                let place = (Vector(Float(x), Float(y)) + 0.5 - foot) / size
                var tone = Tone(stored: picture[x, y]) * (1 - 0.55 * (place * Vector(0.9, 2.8)).length.ramp(1, 0.2))
                for (number, petal) in Self.petals.enumerated() {
                    if number == Self.behindHeart {
                        let heart = ((place + Vector(0, 0.48)) * Vector(1, 1.3)).length.ramp(0.3, 0.14)
                        tone = tone.mixed(with: Tone(rgb: 0xFFC020), by: heart)
                    }
                    let along = place.dot(axes[number]) / petal.length
                    guard along > 0 && along < 1 else { continue }
                    let across = place.dot(axes[number].square)
                    let inside = 0.76 * along * (1 - along) * (0.7 + 0.6 * along) - abs(across)
                    let color = Tone(rgb: 0xFFF8E8).mixed(with: tip, by: (along + 1.5 * abs(across)).ramp(0.3, 1.15))
                    tone *= 1 - 0.16 * inside.ramp(-0.05, 0) * along.ramp(0.9, 0.6)
                    tone = tone.mixed(
                        with: color * (petal.light - 0.25 * across), by: (inside * size + 0.5).clamped(to: 0...1))
                }
                picture[x, y] = tone.stored(x: x, y: y)
            }
        }
    }
}
