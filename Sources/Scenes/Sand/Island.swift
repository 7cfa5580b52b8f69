import Glibc
import Raster

/// A few rocks in a bed of moss, along a short line round which the sand is raked. Its own lengths are in `radius`.
struct Island {
    /// A block that is cut by planes.
    private struct Rock {
        let center: Vector
        let size: Float
        let tone: Tone
        /// For each face, its slope across and down, and its height over the centre.
        var faces: [SIMD3<Float>] = []

        init(center: Vector, size: Float, random: inout SeededRandom) {
            self.center = center
            self.size = size
            tone = Tone(0.5, 0.49, 0.48).mixed(with: Tone(0.4, 0.43, 0.47), by: random.float())
            let turn = random.float(in: 0...6)
            for side in 0..<8 {
                let steepness = random.float(in: 1.7...3)
                let way = Vector(angle: turn + (Float(side) + random.float(in: -0.3...0.3)) * .pi / 4)
                faces.append(SIMD3(way * steepness, steepness * size * random.float(in: 0.8...1.05)))
            }
            for side in 0..<7 {
                let steepness = random.float(in: 0.3...1)
                let way = Vector(angle: turn + (Float(side) + random.float(in: -0.4...0.4)) * 0.9)
                faces.append(SIMD3(way * steepness, size * (0.72 + 0.42 * steepness + random.float(in: 0...0.06))))
            }
        }

        func height(at place: Vector) -> Float {
            let from = place - center
            guard from.dot(from) < 1.7 * size * size else { return -1 }
            var lowest = 0.86 * size - 0.1 * from.x
            for face in faces {
                let height = face.z - face.x * from.x - face.y * from.y
                // A smooth minimum wears the edges.
                let blend = max(0, 0.07 - abs(height - lowest))
                lowest = min(lowest, height) - blend * blend * (1 / 0.28)
            }
            return lowest
        }
    }

    /// The ends of its line, and how far the moss reaches from that, in pixels.
    let start: Vector
    let end: Vector
    let radius: Float
    private let noise: Noise
    private var rocks: [Rock] = []

    /// `count` rocks, from one to three.
    init(center: Vector, radius: Float, count: Int, random: inout SeededRandom) {
        let way = Vector(angle: random.float(in: -0.7...0.5))
        let half = 0.2 * Float(count - 1)
        start = center - way * (half * radius)
        end = center + way * (half * radius)
        self.radius = radius
        noise = Noise(&random)
        rocks.append(Rock(center: way * (-0.9 * half), size: 0.86, random: &random))
        if count > 1 { rocks.append(Rock(center: way * (half + 0.5) - way.square * 0.2, size: 0.47, random: &random)) }
        if count > 2 { rocks.append(Rock(center: way * 0.62 + way.square * 0.56, size: 0.33, random: &random)) }
    }

    var center: Vector { (start + end) / 2 }

    /// From the line, in pixels.
    func distance(to point: Vector) -> Float { point.distance(toLineFrom: start, to: end) }

    /// How much sun the rocks leave at a pixel of the sand.
    func sunshine(at point: Vector) -> Float {
        let place = (point - center) / radius
        guard place.length < 3.2 else { return 1 }
        var light: Float = 1
        for step in 0..<17 {
            let away = 0.12 * Float(step)
            let over = rock(at: place - Vector(0.707, 0.707) * away).height - 0.46 * away
            light = min(light, over.ramp(0.03 + 0.08 * away, -0.03 - 0.08 * away))
        }
        return light
    }

    /// The picture, whose colours are multiplied by its alpha, and where it lies.
    func painting(look: SandLook) -> (picture: Picture, sprite: Sprite) {
        let reach = Vector(abs(end.x - start.x), abs(end.y - start.y)) / 2 + 1.25 * radius + 4
        let corner = (center - reach).rounded(.down)
        let size = PixelSize(width: Int(2 * reach.x) + 2, height: Int(2 * reach.y) + 2)
        func place(_ x: Int, _ y: Int) -> Vector { (corner + Vector(Float(x), Float(y)) + 0.5 - center) / radius }
        var ground = [Ground](repeating: Ground(), count: size.width * size.height)
        for y in 0..<size.height {
            for x in 0..<size.width {
                ground[y * size.width + x] = self.ground(at: place(x, y), isPlain: look.light.isBold)
            }
        }
        // The height below which a pixel is in shadow, swept away from the sun.
        var horizon = [Float](repeating: 0, count: ground.count)
        let picture = Picture(size: size) { (x: Int, y: Int) in
            guard x > 0, y > 0, x < size.width - 1, y < size.height - 1 else { return 0 }
            let index = y * size.width + x
            let here = ground[index]
            guard !look.light.isBold else { return here.stone > 0 ? flatStone(x: x, y: y, in: ground, size: size) : 0 }
            let sunward =
                0.5 * horizon[index - size.width - 1] + 0.25 * (horizon[index - 1] + horizon[index - size.width])
            let shadow = sunward - 0.58 / radius
            horizon[index] = max(here.height, shadow)
            guard here.cover > 0 else { return 0 }
            let slope =
                Vector(
                    ground[index + 1].height - ground[index - 1].height,
                    ground[index + size.width].height - ground[index - size.width].height) * (radius / 2)
            let level = 1 / (1 + slope.dot(slope)).squareRoot()
            let facing = max(0, 0.52 + 0.6 * (slope.x + slope.y)) * level
            let sun = facing * (shadow - here.height).ramp(0.1, 0)
            let light = look.sun * look.sun * (1.5 * sun) + look.sky * look.sky * ((0.5 + 0.9 * level) * here.openness)
            return (color(of: here, at: place(x, y), x: x, y: y) * light.squareRoot()).stored(
                x: x, y: y, alpha: here.cover)
        }
        let middle = corner + Vector(Float(size.width), Float(size.height)) / 2
        return (picture, Sprite(size: size, center: middle.point, scale: 1, opacity: 1))
    }

    /// White, within a black edge that parts it from its neighbours and from the furrows.
    private func flatStone(x: Int, y: Int, in ground: [Ground], size: PixelSize) -> UInt32 {
        let here = ground[y * size.width + x]
        var white: Float = 1
        for turn in 0..<12 {
            let step = SIMD2<Int>((Vector(angle: Float(turn) * .pi / 6) * 0.1 * radius).rounded(.toNearestOrEven))
            let row = (y + step.y).clamped(to: 0...size.height - 1)
            let beside = ground[row * size.width + (x + step.x).clamped(to: 0...size.width - 1)]
            white = min(white, beside.rock == here.rock ? beside.stone : 0)
        }
        return Tone(repeating: white * here.stone).pixel(alpha: here.stone)
    }

    private struct Ground {
        var height: Float = 0
        /// How much of a pixel hides the sand, and how much of it is stone.
        var cover: Float = 0
        var stone: Float = 0
        /// How much of the sky it sees.
        var openness: Float = 1
        var tufts: Float = 0
        var rock: Int = 0
    }

    private func rock(at place: Vector) -> (height: Float, number: Int) {
        var top: (height: Float, number: Int) = (-1, 0)
        for number in rocks.indices {
            let height = rocks[number].height(at: place)
            if height > top.height { top = (height, number) }
        }
        return top
    }

    private func ground(at place: Vector, isPlain: Bool) -> Ground {
        let out = distance(to: center + place * radius) / radius
        guard out < 1.22 else { return Ground() }
        let broad = noise.layered(place.x * 3.5, place.y * 3.5, layers: 2)
        let fine = noise.layered(place.x * 15, place.y * 15, layers: 3)
        let (solid, number) = rock(at: place)
        // Layers of the rock weather into ledges.
        let strata = noise.value(place.x * 2.5 + place.y, (place.y - 0.5 * place.x) * 13 + 2 * broad)
        let rough = isPlain ? solid : solid + 0.04 * broad + 0.008 * fine + 0.014 * strata
        let inside = 0.98 + 0.12 * broad + 0.035 * fine - out
        let mound = 0.07 * inside.ramp(-0.03, 0.3) + (0.018 * broad + 0.006 * fine) * inside.ramp(0, 0.1)
        var ground = Ground(height: max(mound, rough), tufts: fine, rock: number)
        ground.stone = ((rough - (isPlain ? 0.1 : mound)) * radius / 2 + 0.5).clamped(to: 0...1)
        ground.cover = max(ground.stone, (inside + 0.03 * noise.value(place.x * 60, place.y * 60)).ramp(-0.03, 0.04))
        ground.openness = 0.35 + 0.65 * abs(rough - mound).ramp(0, 0.3)
        return ground
    }

    private func color(of ground: Ground, at place: Vector, x: Int, y: Int) -> Tone {
        let grit = noise.corner(x, y)
        let patch = noise.layered(place.x * 2.6 + 9, place.y * 2.6, layers: 3)
        var moss = Tone(rgb: 0x38492A).mixed(with: Tone(rgb: 0x747E3C), by: 0.5 + 0.55 * patch + 0.3 * ground.tufts)
        moss *= 1 + 0.26 * grit
        guard ground.stone > 0 else { return moss }
        var stone = rocks[ground.rock].tone * (1 + 0.09 * grit + 0.1 * ground.tufts - 0.14 * patch)
        stone = stone.mixed(with: Tone(0.58, 0.47, 0.36), by: 0.25 * patch.ramp(0, -0.5))
        let lichen = noise.value(place.x * 8 + 30, place.y * 8) + 0.45 * ground.tufts - 0.5 * patch
        stone = stone.mixed(with: Tone(0.74, 0.76, 0.66), by: 0.35 * lichen.ramp(0.72, 0.85))
        let creep = (patch + 0.25 * ground.tufts + 0.1 * grit - ground.height).ramp(-0.08, 0.1)
        return moss.mixed(with: stone, by: ground.stone * (1 - 0.9 * creep))
    }
}
