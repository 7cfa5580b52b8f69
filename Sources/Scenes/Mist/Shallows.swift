import Glibc
import Raster

/// The near part of a `Landscape`'s lake, where the eye looks into the water: koi, lily pads and their flowers.
struct Shallows {
    /// Of the far shore, as a share of the pond's height.
    static let level: Float = 0.46
    /// Places are shares of the lake's width, and of the way from its far shore.
    private static let clumps: [Vector] = [
        Vector(0.3, 0.1), Vector(0.9, 0.14), Vector(0.58, 0.22), Vector(0.09, 0.34), Vector(0.84, 0.62),
        Vector(0.2, 0.82),
    ]
    private static let koi: [(place: Vector, heading: Float)] = [
        (Vector(0.42, 0.36), 0.6), (Vector(0.69, 0.43), 2.4), (Vector(0.44, 0.6), -0.75), (Vector(0.58, 0.74), 3.85),
    ]
    /// Each pad's place in its clump and its radius, in those of the largest.
    private static let pads: [(place: Vector, radius: Float)] = [
        (Vector(-1.5, -1.3), 0.55), (Vector(0.5, -1.2), 0.7), (Vector(2.3, -0.2), 0.45), (Vector(-0.9, 0.3), 1),
        (Vector(1.1, 0.8), 0.8), (Vector(-2.5, 0.9), 0.42),
    ]

    let stage: Stage
    /// Its colour where it mirrors nothing.
    let water: Tone

    private var unit: Float { min(stage.pond.width, stage.pond.height) }
    private var shore: Float { stage.pond.origin.y + Self.level * stage.pond.height }
    private var depth: Float { (1 - Self.level) * stage.pond.height }

    func paint(on picture: inout Picture) {
        let top = Int(shore).clamped(to: 0...picture.size.height)
        guard top < picture.size.height else { return }
        var random = SeededRandom(seed: stage.seed ^ 0x6C69_6C79)
        let plan = plan(from: top, random: &random)
        for y in top..<picture.size.height {
            let clearness = 0.8 * ((Float(y) - shore) / depth).ramp(0.05, 0.85)
            for x in 0..<picture.size.width {
                let pair = [plan[x, 2 * (y - top)], plan[x, 2 * (y - top) + 1]] as SIMD2<UInt32>
                let lake = Tone(stored: picture[x, y]).mixed(with: water, by: clearness)
                let gap = 1 - Float(pair.x >> 24 + pair.y >> 24) / 510
                picture[x, y] = (lake * gap + (Tone(stored: pair.x) + Tone(stored: pair.y)) / 2).stored(x: x, y: y)
            }
        }
        for (number, clump) in Self.clumps.enumerated() {
            Lotus(number: number).paint(at: pixel(at: clump), size: 1.15 * padRadius(at: clump), on: &picture)
        }
    }

    private func pixel(at place: Vector) -> Vector {
        let across = stage.seed & 1 == 0 ? 1 - place.x : place.x
        return Vector(stage.pond.origin.x + across * stage.pond.width, shore + place.y * depth)
    }

    private func padRadius(at place: Vector) -> Float { unit * (0.014 + 0.085 * place.y) }

    /// What lies flat, seen from above with gaps for the water. It is twice as high as the lake looks.
    private func plan(from top: Int, random: inout SeededRandom) -> Picture {
        func spot(_ place: Vector) -> Vector { (pixel(at: place) - Vector(0, Float(top))) * Vector(1, 2) }
        let size = PixelSize(width: stage.size.width, height: 2 * (stage.size.height - top))
        // A scene may be built while the stage's own workers draw another.
        let workers = Workers(count: 1)
        let collage = Collage(size: size, drop: .zero, darkness: 0, kernel: stage.kernel, workers: workers)
        let fish = Self.koi.enumerated().map { (number: Int, koi: (place: Vector, heading: Float)) in
            let painter = KoiPainter(number: number, paintStyle: .lifelike, random: &random)
            let length = 4.7 * padRadius(at: koi.place)
            return Inhabitants.Fish(
                length: length, temper: Koi.Temper(), body: painter.body(pixels: length),
                fin: painter.fin(pixels: length))
        }
        for (fish, koi) in zip(fish, Self.koi) {
            let pose = Koi.Pose(
                position: spot(koi.place), heading: stage.seed & 1 == 0 ? .pi - koi.heading : koi.heading,
                curl: random.float(in: -0.6...0.6), stroke: random.float(in: 0...6), depth: 0)
            fish.pose(pose, asShadow: false) { figure in
                var sunk = figure
                sunk.opacity = 0.5 + 0.35 * koi.place.y
                collage.figures.append(sunk)
            }
        }
        let painter = LeafPainter(number: 0, paintStyle: .lifelike, random: &random)
        let paintings = [0.3, 0.8].map { painter.artwork(pixels: padRadius(at: Vector(0, $0))) }
        for clump in Self.clumps {
            let radius = padRadius(at: clump)
            for pad in Self.pads {
                let place = pad.place + Vector(random.float(in: -0.3...0.3), random.float(in: -0.2...0.2))
                var figure = Inhabitants.Foliage(radius: pad.radius * radius, artwork: paintings[clump.y < 0.5 ? 0 : 1])
                    .figure(
                        Leaf.Pose(position: spot(clump) + place * radius, angle: random.float(in: -3...3)),
                        asShadow: false)
                figure.tint = Tone(random.float(in: 0.7...1), random.float(in: 0.88...1), random.float(in: 0.85...1))
                collage.figures.append(figure)
            }
        }
        return withExtendedLifetime((fish, paintings)) {
            Renderer(size: size, kernel: stage.kernel, workers: workers).picture(of: collage)
        }
    }
}
