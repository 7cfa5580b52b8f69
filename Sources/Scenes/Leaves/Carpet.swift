import Glibc
import Raster

/// Leaves that lie on the water from the bottom up, and how hands move them. It moves by steps, and lengths are pixels.
struct Carpet {
    struct Piece {
        let sort: Int
        /// Its size against its painting's; negative for a mirror image.
        let scale: Float
        /// How readily it goes with a hand.
        let lightness: Float
        var tint: Tone
        /// Where it lay at first.
        var home: Vector
        var pose: Leaf.Pose
        var lastPose: Leaf.Pose
        var velocity: Vector = .zero
        var spin: Float = 0
        /// 0 afloat. It sinks to −1, where it is gone, and later comes down again from 1.
        var height: Float = 0
        var lastHeight: Float = 0

        var isGone: Bool { height == -1 }
        var isMoving: Bool { !isGone && (velocity != .zero || spin != 0 || height != 0) }
    }

    private static let limit: Float = 900

    private(set) var pieces: [Piece] = []
    /// The usual leaf's.
    let radius: Float
    /// Whether the latest step changed nothing.
    private(set) var isStill: Bool = true
    /// Where leaves came down in the latest step.
    private(set) var landings: [Vector] = []
    /// The leaf that starts to fall at the next step.
    private var nextToFall: Int?
    private let water: Waters
    private let scale: Float

    static func radius(settings: Settings, stage: Stage) -> Float {
        let size = Vector(stage.size)
        let wanted = min(Float(settings[LeavesSettings.size]) * stage.scale / 2, 0.16 * size.min())
        return max(wanted, (size.x * size.y * Float(settings[LeavesSettings.cover]) / limit).squareRoot())
    }

    init(stage: Stage, settings: Settings, sorts: Int, random: inout SeededRandom) {
        let size = Vector(stage.size)
        radius = Self.radius(settings: settings, stage: stage)
        water = Waters(high: size, shore: stage.shore)
        scale = stage.scale
        let spacing = 1.05 * radius / Float(settings[LeavesSettings.cover]).squareRoot()
        let counts = pointwiseMax(.one, (size / spacing).rounded(.toNearestOrEven))
        let gaps = Noise(&random)
        // A carpet runs on past the edges, but bold leaves lie whole and apart.
        let isBold = settings[LeavesSettings.light] == .bold
        let places = SIMD2<Int>(counts) &+ (isBold ? 0 : 1)
        let stray: ClosedRange<Float> = isBold ? 0.34...0.66 : -0.4...0.4
        for index in 0..<places.x * places.y {
            let (row, column) = index.quotientAndRemainder(dividingBy: places.x)
            let cell = Vector(Float(column) + random.float(in: stray), Float(row) + random.float(in: stray))
            let pose = Leaf.Pose(position: size * cell / counts, angle: random.float(in: -3.14...3.14))
            let piece = Piece(
                sort: random.integer(in: 0..<sorts), scale: random.float(in: 0.86...1.16) * (index % 2 == 0 ? 1 : -1),
                lightness: random.float(in: 0.6...1.2),
                tint: Tone(1, random.float(in: 0.92...1), random.float(in: 0.92...1)),
                home: pose.position, pose: pose, lastPose: pose)
            let depth = random.integer(in: 0..<pieces.count + 1)
            // A few gaps show that there is water below.
            guard gaps.value(cell.x / 2.6, cell.y / 2.2) < 0.66 || index == 0 || isBold else { continue }
            if water.nearestBank(to: pose.position).distance > -radius { pieces.insert(piece, at: depth) }
        }
        // The lower ones lie in shade, and the light comes through trees.
        let dapple: Float = settings[LeavesSettings.light] == .moon ? 0.5 : 0.14
        for index in pieces.indices where !isBold {
            let spot = (pieces[index].home / size - Vector(0.64, 0.34)).length.ramp(0.1, 0.65)
            let height: Float = (Float(index) / Float(pieces.count)).squareRoot()
            let light: Float = Float(0.74).mixed(with: 1, by: height) * (1 - dapple * spot)
            pieces[index].tint *= light
        }
        landings.reserveCapacity(pieces.count)
    }

    /// Leaves within `reach` of a hand's way go aside, and a little along with it. `briskness` is up to 1.
    mutating func sweep(from start: Vector, to end: Vector, reach: Float, briskness: Float) {
        let path = end - start
        let carried = path.direction * min(path.length, 22 * scale * briskness * briskness)
        for index in pieces.indices where pieces[index].height <= 0 && !pieces[index].isGone {
            let away = pieces[index].pose.position - pieces[index].pose.position.nearest(onLineFrom: start, to: end)
            guard away.dot(away) < reach * reach else { continue }
            let depth = 1 - away.length / reach
            let way = (away + Vector(angle: pieces[index].pose.angle) * scale).direction
            let push: Float = (9 * scale * briskness + 0.5 * carried.length) * depth
            let wanted: Vector = (way * push + carried * (0.7 * depth)) * pieces[index].lightness
            guard wanted.length > 0.3 * scale else { continue }
            pieces[index].velocity += way * (0.3 * max(0, (wanted - pieces[index].velocity).dot(way)))
            pieces[index].velocity += carried * (0.035 * depth)
            let twist = way.square.dot(carried) * 0.06 + 0.5 * scale * pieces[index].scale
            pieces[index].spin += twist * depth / radius * 0.4
            isStill = false
        }
    }

    /// A leaf that has sunk falls anew where it first lay, and a swept one sinks to be next. False if all are at home.
    mutating func shed() -> Bool {
        guard pieces.contains(where: isAstray) else { return false }
        nextToFall = pieces.firstIndex { $0.isGone }
        if pieces.count(where: { $0.height < 0 }) <= 1,
            let lowest = pieces.firstIndex(where: { isAstray($0) && $0.height == 0 })
        {
            pieces[lowest].height = -0.001
        }
        isStill = false
        return true
    }

    /// The share of the leaves that are far from their places.
    var sweptShare: Float { Float(pieces.count(where: isAstray)) / Float(max(1, pieces.count)) }

    /// `raise` is told of each leaf that leaves its place in the order for the top.
    mutating func step(raise: (Int) -> Void) {
        isStill = true
        landings.removeAll(keepingCapacity: true)
        for index in pieces.indices {
            if pieces[index].isMoving || pieces[index].lastHeight != pieces[index].height
                || pieces[index].lastPose.position != pieces[index].pose.position
            {
                isStill = false
            }
            pieces[index].lastPose = pieces[index].pose
            pieces[index].lastHeight = pieces[index].height
        }
        for index in pieces.indices where pieces[index].isMoving {
            if pieces[index].height > 0 { fall(index) } else { drift(index) }
        }
        if let index = nextToFall.take() {
            var piece = pieces.remove(at: index)
            piece.height = 1
            piece.lastHeight = 1
            piece.velocity = .zero
            piece.spin = 0
            pieces.append(piece)
            fall(pieces.count - 1)
            pieces[pieces.count - 1].lastPose = pieces[pieces.count - 1].pose
            raise(index)
        }
    }

    /// Takes over the same leaves at another resolution.
    mutating func carryOn(from old: Carpet) {
        let ratio = water.high / old.water.high
        pieces.refill(from: old.pieces) {
            $0.home *= ratio
            $0.pose.position *= ratio
            $0.lastPose.position *= ratio
            $0.velocity *= ratio
        }
        nextToFall = old.nextToFall
        isStill = old.isStill
    }

    private func isAstray(_ piece: Piece) -> Bool {
        piece.height < 0 || piece.height == 0 && (piece.pose.position - piece.home).length > 1.2 * radius
    }

    private mutating func drift(_ index: Int) {
        var piece = pieces[index]
        if piece.height < 0 { piece.height = max(-1, piece.height - StepClock.seconds) }
        let speed = piece.velocity.length
        var covers = 0
        // A quick leaf shoves those that it meets, and rides up over them.
        for other in pieces.indices where speed > 0.8 * scale && other != index {
            let gap = pieces[other].pose.position - piece.pose.position
            guard gap.dot(gap) < 0.7 * radius * radius, pieces[other].height == 0 else { continue }
            if other > index && gap.dot(gap) < 0.4 * radius * radius { covers += 1 }
            let way = gap.direction
            let shove = 0.035 * max(0, (piece.velocity - pieces[other].velocity).dot(way))
            pieces[other].velocity += way * shove
            pieces[other].spin += way.square.dot(piece.velocity) * shove / (speed * radius)
            piece.velocity -= way * shove
        }
        // At the bottom of a heap it is pressed under, out of sight.
        if covers >= 3 && piece.height == 0 { piece.height = -0.001 }
        let inward = water.inward(from: piece.pose.position, margin: -0.25 * radius)
        if inward.dot(piece.velocity) < 0 {
            piece.velocity -= inward.direction * (0.3 * inward.direction.dot(piece.velocity))
        }
        piece.pose.position += piece.velocity
        piece.pose.angle += piece.spin
        // It slows quickly at first, and then glides.
        piece.velocity *= 0.955 - 0.04 * (speed / scale).ramp(0.5, 4)
        piece.spin *= 0.94
        if speed < 0.08 * scale && abs(piece.spin) * radius < 0.08 * scale {
            piece.velocity = .zero
            piece.spin = 0
        }
        pieces[index] = piece
    }

    private mutating func fall(_ index: Int) {
        let height = max(0, pieces[index].height - StepClock.seconds / 4)
        let swing = sinf(7 * height + 9 * pieces[index].lightness)
        pieces[index].height = height
        pieces[index].pose.position = pieces[index].home + Vector(1.3 * swing - 0.9, -1.6) * (height * radius)
        pieces[index].pose.angle += 0.02 * swing * height + 0.004 * pieces[index].scale
        if height == 0 { landings.append(pieces[index].home) }
    }
}
