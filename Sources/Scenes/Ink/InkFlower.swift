import Glibc
import Raster

/// What a still finger makes: a spring, whose water carries whorl after whorl of petals outwards.
struct InkFlower {
    /// Below this share of its first speed, a spring has run dry.
    private static let faintest: Float = 0.02

    var place: Vector
    /// The finger that keeps it flowing.
    var holder: Int?
    /// From 1 down, as the first gush ebbs.
    var gush: Float
    /// That of the next whorl.
    private var nextColor: Color
    private var color: Color
    private let petals: Int
    private let turn: Float
    /// Chooses how its petals differ.
    private let pattern: Int
    /// Which way its hues stray and its petals lean: ±1.
    private let hand: Float
    private var steady: Float = 0
    /// How many whorls have come out.
    private var whorls: Float = 0

    init(at place: Vector, color: Color, holder: Int, gush: Float, random: inout SeededRandom) {
        self.place = place
        self.color = color
        nextColor = color
        self.holder = holder
        self.gush = gush
        petals = random.integer(in: 6..<10)
        turn = random.float(in: 0...2 * .pi)
        pattern = random.integer(in: 0..<1 << 30)
        hand = random.float() < 0.5 ? -1 : 1
    }

    var isFlowing: Bool { gush + steady > 0.22 }
    var isSpent: Bool { holder == nil && gush + steady < Self.faintest }

    /// Another tap on it keeps it flowing, so that drumming makes one steady flower.
    mutating func renew(by finger: Int, color: Color) {
        holder = finger
        nextColor = color
        gush = max(gush, 0.25)
    }

    mutating func step(in field: InkField, _ brush: InkBrush) {
        let zoom = brush.zoom
        // The first gush keeps nearer to real time, so that slow water answers as soon as any.
        let seconds = brush.seconds.mixed(with: brush.realSeconds, by: 0.35 * gush * (1 - 0.5 * brush.calm))
        let flow = (gush + steady) * seconds / brush.seconds
        gush *= 1 - seconds / 0.6
        steady += ((holder == nil ? 0 : 0.4 * (1 - gush)) - steady) * seconds / 0.4
        // Within its core a spring only enlarges what it carries, so petals keep their shape as they open.
        field.impulses.append(
            Impulse(.spring(speed: 260 * zoom * flow, core: 110 * zoom), at: place, radius: 420 * zoom))
        let growth = 4 * flow * brush.seconds
        if Int(whorls + growth) > Int(whorls) { color = nextColor }
        whorls += growth
        releasePetals(in: field, brush, strength: min(1, 20 * growth))
        curlPetals(in: field, brush, amount: growth)
    }

    /// A petal comes out tip first. It thins towards its root, so that light seems to pass through it.
    private func releasePetals(in field: InkField, _ brush: InkBrush, strength: Float) {
        let zoom = brush.zoom
        let whorl = Int(whorls)
        let phase = whorls - Float(whorl)
        let heart = brush.shade(color, by: -1.2 * hand)
        field.drops.append(
            InkDrop(
                heart, from: place, to: place, radius: 50 * zoom, strength: 0.6 * strength, density: brush.thin(0.02)))
        let body = Float(1).mixed(with: 0.05 + 0.15 * brush.calm, by: phase.ramp(0, 0.75))
        let width = (3 + 15 * sinf(.pi * powf(phase, 0.7))) * zoom * 7 / Float(petals)
        for petal in 0..<petals {
            // No two are alike in place, breadth, length, hue or depth.
            func whim(_ trait: Int) -> Float { scatter(petal + 16 * trait, pattern &+ whorl) - 0.5 }
            let outwards = direction(Float(petal) + 0.5 * Float(whorl & 1) + 0.5 * whim(0)) * zoom
            let tip = 42 + 20 * whim(1)
            let hue = brush.shade(color, by: hand * (sinf(1.9 * whorls - 0.8) + phase - 0.5) + whim(2))
            let density = brush.thin(body) * (brush.isSolid ? 1 : 0.8 + 0.7 * whim(3))
            field.drops.append(
                InkDrop(
                    hue, from: place + outwards * (tip - 26), to: place + outwards * tip,
                    radius: width * (0.75 + 0.7 * whim(4)), strength: strength, density: density))
        }
    }

    private func direction(_ petal: Float) -> Vector { Vector(angle: turn + 2 * .pi * petal / Float(petals)) }

    /// An eddy beside each petal rolls its tip over, as ink does when it sinks. One at the heart twists the whole.
    private func curlPetals(in field: InkField, _ brush: InkBrush, amount: Float) {
        let curl = brush.curl * amount * (1 + 2 * steady)
        let twist = -hand * curl * gush
        field.impulses.append(Impulse(.eddy(curl: twist), at: place, radius: 90 * brush.zoom))
        let rolling = curl * 3.6 * whorls.ramp(0.3, 1.2)
        guard rolling > 0 else { return }
        for petal in 0..<petals {
            func whim(_ trait: Int) -> Float { scatter(petal + 16 * trait, ~pattern) - 0.5 }
            let ring = (120 + 50 * whim(0)) * brush.zoom
            let radius = ring * (3 + 1.2 * whim(1)) / Float(petals)
            for side in 0..<2 {
                let sign = Float(2 * side - 1)
                let middle = place + direction(Float(petal) + 0.25 * sign + 0.3 * whim(2)) * ring
                let own = rolling * (1 + whim(3)) * (sign + hand * 0.6 / (1 + 7 * steady))
                field.impulses.append(Impulse(.eddy(curl: own), at: middle, radius: radius))
            }
        }
    }
}
