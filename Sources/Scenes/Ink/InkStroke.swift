import Glibc
import Raster

/// A finger in the water. Moving, it draws the water along, and leaves strands of ink in a veil.
struct InkStroke {
    let id: Int
    let color: Color
    var place: Vector
    /// Where the last step left it.
    var reached: Vector
    /// Where it last lay still, and for how many real seconds.
    var anchor: Vector
    var stillFor: Float = 0
    var isDown: Bool = true
    /// Smoothed, since panels do not report once a step. Pixels in a real second.
    var velocity: Vector = .zero
    /// How far it has come, in pixels at a zoom of 1, from a random start.
    private var travel: Float
    /// The same from where it landed.
    private var covered: Float = 0
    /// Where its sway has got to, in radians.
    private var swing: Float = 0

    init(id: Int, color: Color, at place: Vector, random: inout SeededRandom) {
        self.id = id
        self.color = color
        self.place = place
        reached = place
        anchor = place
        travel = random.float(in: 0...2000)
    }

    /// `stamps` is the most pushes that it may give the water.
    mutating func step(in field: InkField, _ brush: InkBrush, stamps most: Int) {
        let zoom = brush.zoom
        let path = place - reached
        let length = path.length / zoom
        defer { reached = place }
        velocity = velocity.mixed(with: path / brush.realSeconds, by: min(1, 20 * brush.realSeconds))
        if !isDown { rollUp(in: field, brush) }
        guard length > 0.05 else { return }
        travel = (travel + length).truncatingRemainder(dividingBy: 1e5)
        covered += length
        let side = velocity.direction.square
        // A quick finger would tear the water, so the water lags it more and more.
        let speed = velocity.length / zoom
        let pull = velocity * (5 * (1 - 0.3 * brush.calm) / (1 + speed / 120))
        // It sways to shed its curls, quickly and then slowly, so that they come in many sizes.
        let breadth = billow(travel / 380, 0)
        swing = remainderf(swing + length / (55 + 55 * breadth), 2 * .pi)
        let sway = side * (pull.length * brush.curl * sinf(swing))
        let radius = (48 + 40 * breadth) * zoom
        let stamps = min(most, Int(length / 24) + 1)
        let grip = min(0.5, 0.02 * length / Float(stamps))
        for stamp in 0..<stamps {
            let spot = reached + path * (Float(stamp + 1) / Float(stamps))
            field.impulses.append(Impulse(.drag(velocity: pull + sway, grip: grip), at: spot, radius: radius))
        }
        shedEddy(in: field, brush, side: side, length: length)
        releaseStrands(in: field, brush, side: side, length: length)
    }

    /// Small eddies at its sides give the large curls smaller ones to carry.
    private func shedEddy(in field: InkField, _ brush: InkBrush, side: Vector, length: Float) {
        let number = Int(travel / 110)
        guard number != Int((travel - length) / 110) else { return }
        let hand: Float = scatter(number, 1) < 0.5 ? -1 : 1
        let middle = place + side * (hand * (55 + 45 * scatter(number, 3)) * brush.zoom)
        let curl = hand * 10 * brush.curl * (0.5 + scatter(number, 2))
        field.impulses.append(Impulse(.eddy(curl: curl), at: middle, radius: 32 * brush.zoom))
    }

    private func releaseStrands(in field: InkField, _ brush: InkBrush, side: Vector, length: Float) {
        let calm = brush.calm
        let drift = sinf(travel / 310)
        func release(_ lean: Float, offset: Float, radius: Float, rate: Float, density: Float, displacing: Float = 1) {
            // Side strands swell in behind the finger, or its head would look like a rake.
            let isStrand = offset != 0
            let back = side.square * (min(1, covered / 200) * brush.zoom)
            let shift = side * (offset * brush.zoom) + back * (0.5 * abs(offset))
            let share = isStrand ? length / 32 : 0.15 + length / radius
            field.drops.append(
                InkDrop(
                    brush.shade(color, by: lean + 0.5 * drift), from: reached + shift + back * (isStrand ? 60 : 0),
                    to: place + shift, radius: radius * brush.zoom, strength: rate * min(isStrand ? 0.5 : 1, share),
                    density: density, displacing: displacing))
        }
        if brush.isSolid { return release(0, offset: 0, radius: 30 + 14 * calm, rate: 1, density: 1) }
        let veil = 0.08 + 0.2 * billow(travel / 150, 7)
        release(-0.6, offset: 0, radius: 165, rate: 0.3 - 0.15 * calm, density: veil, displacing: 0.5)
        release(0, offset: 0, radius: 12 + 14 * calm, rate: 0.9 - 0.45 * calm, density: 1 - 0.3 * calm)
        for strand in 0..<4 {
            let hand = Float(2 * (strand & 1) - 1)
            let swell = billow(travel / 130, Float(2 + strand))
            let isOuter = strand >= 2
            release(
                isOuter ? -0.7 * hand : hand, offset: hand * (isOuter ? 72 : 38),
                radius: isOuter ? 5 : 4 + 11 * swell,
                rate: (isOuter ? swell.ramp(0.25, 0.7) : 1) * 0.7 * (1 - 0.8 * calm), density: isOuter ? 0.55 : 0.9)
        }
    }

    /// The water runs on where a moving finger lifts, and rolls the stroke's end into two scrolls.
    private func rollUp(in field: InkField, _ brush: InkBrush) {
        let curl = 12 * brush.curl * (velocity.length / brush.zoom).ramp(30, 300)
        let side = velocity.direction.square * (36 * brush.zoom)
        field.impulses.append(Impulse(.eddy(curl: curl), at: place + side, radius: 60 * brush.zoom))
        field.impulses.append(Impulse(.eddy(curl: -curl), at: place - side, radius: 60 * brush.zoom))
    }
}
