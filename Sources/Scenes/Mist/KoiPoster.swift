import Glibc
import Raster

/// Two large white koi on blue, in shapes plain enough for low vision.
struct KoiPoster {
    private static let water: Tone = Tone(rgb: 0x0038E0)
    /// Each nose, as shares of the pond's long side and its short one, the way to its tail, and how it bends.
    private static let shoal: [(nose: Vector, angle: Float, bend: Float)] = [
        (Vector(0.03, 0.44), -0.3, 0.05), (Vector(0.97, 0.56), 2.84, 0.05),
    ]

    let stage: Stage

    var picture: Picture {
        let pond = Vector(stage.pond.width, stage.pond.height)
        let size = Vector(pond.max(), pond.min())
        // A fish is three long.
        let unit = min(size.x / 5, size.y / 2.8)
        let shoal = Self.shoal.map { (nose: $0.nose * size, turn: Vector(angle: -$0.angle) / unit, bend: $0.bend) }
        return Picture(size: stage.size) { (x: Int, y: Int) in
            var place = Vector(Float(x), Float(y)) + 0.5 - Vector(stage.pond.origin)
            if pond.y > pond.x { place = Vector(place.y, place.x) }
            if stage.seed & 1 == 0 { place.x = size.x - place.x }
            if stage.seed & 2 != 0 { place.y = size.y - place.y }
            var tone = Self.water
            for fish in shoal {
                var along = (place - fish.nose).turned(by: fish.turn)
                along.y -= fish.bend * (along.x - 1) * (along.x - 1)
                if abs(along.y) < 0.7 && abs(along.x - 1.6) < 1.6 { Self.paint(at: along, unit: unit, on: &tone) }
            }
            return tone.pixel(alpha: 1)
        }
    }

    private static func paint(at along: Vector, unit: Float, on tone: inout Tone) {
        func cover(_ inside: Float) -> Float { (inside * unit + 0.5).clamped(to: 0...1) }
        let body = body(at: along)
        let eye = 0.045 - Vector(along.x - 0.36, abs(along.y) - 0.125).length
        let patches = max(
            0.2 - (Vector(0.7, 1) * (along - Vector(0.82, 0.02))).length,
            0.13 - (Vector(0.6, 1) * (along - Vector(1.45, -0.02))).length)
        tone = tone.mixed(with: .one, by: cover(max(body, fins(at: along))))
            .mixed(with: Tone(rgb: 0xFF4000), by: cover(patches)).mixed(with: .zero, by: cover(eye))
    }

    /// How far inside each a place is, which is given from the nose backwards, and from the spine.
    private static func body(at place: Vector) -> Float {
        let head = (1 - Vector((place.x - 0.75) / 0.62, place.y / 0.28).length) * 0.28
        return place.x < 0.75 ? head : min(0.045 + 0.235 * place.x.ramp(2.5, 0.75) - abs(place.y), 2.45 - place.x)
    }

    private static func fins(at place: Vector) -> Float {
        func fin(from root: Vector, angle: Float, length: Float) -> Float {
            let spot = (Vector(place.x, abs(place.y)) - root).turned(by: Vector(angle: -angle)) / length
            return (0.92 * spot.x * (1 - spot.x) - abs(spot.y)) * length * 0.8
        }
        return max(
            fin(from: Vector(0.68, 0.16), angle: 0.85, length: 0.56),
            fin(from: Vector(2.28, -0.01), angle: 0.5, length: 0.78))
    }
}
