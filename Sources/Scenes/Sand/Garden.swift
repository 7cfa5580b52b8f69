import Glibc
import Raster

/// The garden as nobody has touched it: wind-blown sand, and islands with rings raked round them.
struct Garden {
    let bed: SandBed
    /// A furrow's width in pixels.
    let pitch: Float
    let isBold: Bool
    private(set) var islands: [Island] = []
    private var paintings: [(picture: Picture, sprites: [Sprite])] = []

    init(stage: Stage, settings: Settings, look: SandLook) {
        var random = SeededRandom(seed: stage.seed ^ 0x7361_6E64)
        let noise = Noise(&random)
        let size = Vector(stage.size)
        pitch = min(Float(settings[SandSettings.furrow]) * stage.scale, size.min() / 11).clamped(to: 4...100)
        isBold = look.light.isBold
        bed = SandBed(
            size: stage.size, pitch: pitch, light: look.light, speckle: Self.grains(noise), kernel: stage.kernel)
        // Three of unequal size, off the middle and never in a row, as a gardener sets them.
        let plans: [(place: Vector, radius: Float, rocks: Int)] = [
            (Vector(0.76, 0.3), 0.115, 3), (Vector(0.19, 0.72), 0.085, 2), (Vector(0.86, 0.83), 0.05, 1),
        ]
        for plan in plans.prefix(settings[SandSettings.stones]) {
            let radius = min(plan.radius * size.min(), 8 * pitch)
            let place = size * (plan.place + Vector(random.float(in: -0.02...0.02), random.float(in: -0.02...0.02)))
            let center = Waters(high: size, shore: stage.shore).afloat(place, margin: 2 * radius)
            islands.append(Island(center: center, radius: radius, count: plan.rocks, random: &random))
        }
        paintings = islands.map { $0.painting(look: look) }.map { ($0.picture, [$0.sprite]) }
        if !isBold { lay(on: stage, noise: noise, random: &random) }
        for (number, island) in islands.enumerated() {
            let line = Swath(from: island.start, to: island.end)
            bed.rake(Raking(line, edge: edge(round: island), travel: Float(100 * number), dye: .zero))
        }
        bed.settle()
    }

    /// How far its rings reach, in furrows.
    func edge(round island: Island) -> Float {
        (isBold ? island.radius * 1.3 / pitch - 0.3 : island.radius * 1.7 / pitch + 0.7).rounded() + 0.5
    }

    func draw(on band: inout Band) {
        bed.draw(on: &band)
        for painting in paintings { band.draw(painting.picture, at: painting.sprites) }
    }

    private func lay(on stage: Stage, noise: Noise, random: inout SeededRandom) {
        let area = bed.area
        let corner = Vector(Float(area.x.lowerBound), Float(area.y.lowerBound))
        let origin = Vector(stage.pond.origin)
        let unit = min(stage.pond.width, stage.pond.height)
        let bough = Bough(size: area.size, corner: origin - corner - 0.02 * unit, reach: 0.72 * unit, random: &random)
        let drifts = CoarseMap(size: area.size, spacing: 16) { x, y in
            let place = (Vector(Float(x), Float(y)) + corner - origin) / unit
            let phase = (0.5 * place.x + 0.86 * place.y) * 34 + 2.4 * noise.layered(place.x * 2.6, place.y * 2.6)
            let height = noise.layered(place.x * 3 + 40, place.y * 3, layers: 2).ramp(-0.5, 0.7)
            let dunes = noise.layered(place.x * 1.5, place.y * 2.2 + 70, layers: 2)
            return SIMD4(phase, (0.02 + 0.13 * height) * min(1, unit / 34 / pitch), 0.9 + 0.12 * dunes, 0)
        }
        let shadows = CoarseMap(size: area.size, spacing: 4) { x, y in
            let point = Vector(Float(x), Float(y)) + corner
            let sunshine = islands.reduce(1 - 0.5 * bough.shade(x: x, y: y)) { $0 * $1.sunshine(at: point) }
            return SIMD4(1, 1, sunshine, 0)
        }
        var line = [SIMD4<Float>](repeating: .zero, count: area.x.count)
        var shadow = line
        for y in 0..<area.y.count {
            drifts.fill(&line, row: y)
            shadows.fill(&shadow, row: y)
            for x in line.indices { line[x] *= shadow[x] }
            bed.lay(row: y + area.y.lowerBound, line)
        }
    }

    private static func grains(_ noise: Noise) -> Speckle {
        Speckle(layers: 3) { x, y in
            func bump(_ x: Int, _ y: Int) -> Float {
                0.6 * noise.value(Float(x) / 2, Float(y) / 2, mask: 127) + 0.4 * noise.corner(x & 255, y & 255 + 300)
            }
            let chance = noise.corner(x + 700, y)
            // A few grains are dark, and a few glint.
            let shade = abs(chance) > 0.985 ? chance : 0.55 * chance + 0.3 * bump(x + 90, y + 50)
            let wobble =
                noise.value(Float(x) / 32, Float(y) / 32, mask: 7) + 0.5
                * noise.value(Float(x) / 8, Float(y) / 8, mask: 31)
            return SIMD4(0.8 * (bump(x + 1, y + 1) - bump(x, y)), shade, 0.66 * wobble, 0)
        }
    }
}
