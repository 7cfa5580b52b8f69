import Glibc
import Raster

/// The pellets that resting fingers scatter. Lengths are pixels, and times the pond's seconds.
struct Food {
    struct Pellet {
        var position: Vector
        var lastPosition: Vector
        var velocity: Vector
        var age: Float = 0

        /// It appears as it leaves the finger, and sinks out of sight if nobody takes it.
        var opacity: Float { age.ramp(0, 0.15) * age.ramp(Food.lifetime, Food.lifetime - 3) }

        func position(share: Float) -> Vector { lastPosition.mixed(with: position, by: share) }
    }

    static let limit: Int = 36
    private static let lifetime: Float = 24
    /// By then it has all but stopped sliding.
    private static let landing: Float = 0.3
    /// In points.
    private static let radius: Float = 6

    private(set) var pellets: [Pellet] = []
    /// Where, in the last step, a pellet came down or was taken.
    private(set) var splashes: [(place: Vector, isBite: Bool)] = []
    private let scale: Float
    private var random: SeededRandom
    /// Steps of the golden angle spread the pellets evenly around a finger.
    private var angle: Float = 0
    private var wait: Float = 0

    init(scale: Float, random: inout SeededRandom) {
        self.scale = scale
        self.random = SeededRandom(seed: random.next())
        pellets.reserveCapacity(Self.limit)
        splashes.reserveCapacity(2 * Self.limit)
    }

    /// The start of a step.
    mutating func float(water: (Vector) -> WaterMotion) {
        let seconds = StepClock.seconds
        splashes.removeAll(keepingCapacity: true)
        wait = max(0, wait - seconds)
        pellets.removeAll { $0.age >= Self.lifetime }
        for index in pellets.indices {
            var pellet = pellets[index]
            pellet.lastPosition = pellet.position
            pellet.velocity += (water(pellet.position).push * 0.15 - pellet.velocity * 5) * seconds
            pellet.position += pellet.velocity * seconds
            if pellet.age < Self.landing && pellet.age + seconds >= Self.landing {
                splashes.append((pellet.position, false))
            }
            pellet.age += seconds
            pellets[index] = pellet
        }
    }

    /// A quick handful at first, and then only as many as are eaten. They fall clear of the fingertip.
    mutating func scatter(around finger: Vector, within size: Vector) {
        guard wait == 0, pellets.count < Self.limit else { return }
        let near = pellets.reduce(0) { $0 + (($1.position - finger).length < 150 * scale ? 1 : 0) }
        guard near < 9 else { return }
        wait = random.float(in: 0.6...1.4) * (near < 6 ? 0.14 : 0.6)
        angle = remainderf(angle + 2.4 + random.float(in: -0.4...0.4), 2 * .pi)
        let aim = finger + Vector(angle: angle) * (random.float(in: 32...85) * scale)
        let inset = pointwiseMin(Vector(repeating: 30 * scale), size / 2)
        let velocity = (aim.clamped(lowerBound: inset, upperBound: size - inset) - finger) * 5.4
        pellets.append(Pellet(position: finger, lastPosition: finger, velocity: velocity))
    }

    /// The pellet that a fish would go for: near, and ahead of it. A shy fish waits until one has lain for a while.
    func choice(of fish: Koi) -> Vector? {
        guard fish.chewing == 0, fish.fright < 0.3 else { return nil }
        let patience = Self.landing + 4 * max(0, 0.7 - fish.temper.boldness)
        let nose = fish.nose
        let forward = fish.forward
        var best: (place: Vector, cost: Float)?
        for pellet in pellets where pellet.age > patience && pellet.opacity > 0.5 {
            let way = pellet.position - nose
            let cost = way.length - 0.6 * way.dot(forward)
            if cost < best?.cost ?? .infinity { best = (pellet.position, cost) }
        }
        return best?.place
    }

    /// A fish at the surface sucks in what floats before its mouth. True if it has swallowed one.
    mutating func offer(to fish: Koi) -> Bool {
        guard !fish.isAway, fish.chewing == 0, fish.pose.depth < 0.12 else { return false }
        let nose = fish.nose
        let reach = 0.12 * fish.length
        let nearest = pellets.firstIndex { $0.age > Self.landing && ($0.position - nose).length < reach }
        guard let index = nearest else { return false }
        let way = nose - pellets[index].position
        pellets[index].position += way * 0.14
        guard way.length < 0.2 * reach else { return false }
        pellets.remove(at: index)
        splashes.append((nose, true))
        return true
    }

    mutating func carryOn(from old: Food, ratio: Vector) {
        pellets.removeAll(keepingCapacity: true)
        for var pellet in old.pellets {
            pellet.position *= ratio
            pellet.lastPosition *= ratio
            pellet.velocity *= ratio
            pellets.append(pellet)
        }
        random = old.random
        angle = old.angle
        wait = old.wait
    }

    /// A golden ball in the dark dimple that it makes in the water, which sets it apart from the pebbles.
    static func painting(scale: Float) -> Inhabitants.Foliage {
        let pixels = radius * scale
        let artwork = Artwork(low: Vector(-2, -2), high: Vector(2, 2), pixelsPerUnit: pixels, blur: 0.5, rim: 0.3) {
            place, texel in
            let lit = (place + Sun.shadowward * 0.45).length
            let color = Tone(rgb: 0xFFE2A0).mixed(with: Tone(rgb: 0xE89A3C), by: lit.ramp(0, 0.7))
            let ball = Dab(
                color: color.mixed(with: Tone(rgb: 0x8C4418), by: lit.ramp(0.7, 1.6)),
                alpha: ((1 - place.length) / texel + 0.5).clamped(to: 0...1))
            return ball.over(Dab(color: Tone(0.02, 0.06, 0.05), alpha: 0.5 * place.length.ramp(1.8, 0.8)))
        }
        return Inhabitants.Foliage(radius: pixels, artwork: artwork)
    }
}
