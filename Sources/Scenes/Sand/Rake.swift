import Raster

/// What one finger does to the sand. Lengths are furrows.
struct Rake {
    private enum State {
        /// Rings spread round the finger, or round the island that it is on.
        case ringing(edge: Float, island: Int?)
        case pulled(heading: Vector)
        /// The furrows of a pull have closed in a half circle.
        case rounded
    }

    /// Steps without a move until a pull is rounded off, and until new rings start from there.
    private static let pause: Int = 12
    private static let rest: Int = 60

    private var state: State
    private var travel: Float
    private var stillFor: Int = 0
    /// Whether the latest step changed nothing.
    private(set) var isIdle: Bool = false

    /// Each `number` travels apart from those before it, so that it rakes over their work.
    init(number: Int, island: Int?) {
        state = .ringing(edge: 0, island: island)
        travel = Float(number % 4096) * 623
    }

    /// `half` is from the rake's middle to its bank.
    mutating func step(_ hand: Hands<Rake>.Hand, half: Float, dye: SIMD4<Float>, in garden: Garden) {
        isIdle = false
        guard !hand.hasMoved else {
            return pull(Swath(from: hand.last, to: hand.place), half: half, dye: dye, in: garden)
        }
        stillFor += 1
        var line = Swath(from: hand.place, to: hand.place)
        switch state {
        case .pulled:
            guard stillFor >= Self.pause || !hand.isDown else { return }
            garden.bed.rake(Raking(line, edge: half, travel: travel, dye: dye))
            state = .rounded
        case .rounded:
            isIdle = !hand.isDown
            guard stillFor >= Self.rest && hand.isDown else { return }
            state = .ringing(edge: 0, island: nil)
            travel += 311
        case .ringing(let edge, let number):
            var least = hand.isFinger ? half + 1 : 1.5
            var most = half + (garden.isBold ? 1 : 4)
            var from = edge
            if let island = number.map({ garden.islands[$0] }) {
                line = Swath(from: island.start, to: island.end)
                least = garden.edge(round: island)
                most = least + (garden.isBold ? 0 : 2)
                from = max(edge, island.radius / garden.pitch)
            }
            // In solid colour, half a ring at the start of each stroke would be a blot.
            let waits = garden.isBold && number == nil && hand.isDown && stillFor < Self.pause
            if waits { most = half }
            // A lifted finger's last ring is finished, up to its crest.
            let goal = hand.isDown ? most : max(least, (edge - 0.51).rounded(.up) + 0.5)
            let next = min(goal, from + max(0.02, 0.11 * (least + 0.2 - from)))
            isIdle = next <= edge && !waits
            guard next > edge else { return }
            garden.bed.rake(Raking(line, edge: next, travel: travel, dye: dye))
            state = .ringing(edge: next, island: number)
        }
    }

    private mutating func pull(_ line: Swath, half: Float, dye: SIMD4<Float>, in garden: Garden) {
        var turn: Float = 1
        if case .pulled(let heading) = state, heading.dot(line.axis) > 0 { turn = abs(heading.square.dot(line.axis)) }
        if case .ringing(let edge, let island) = state, island != nil || garden.isBold && edge > half { travel += 311 }
        // However quick the hand, its last pull counts as recent.
        travel += min(2, line.length / garden.pitch)
        garden.bed.rake(Raking(line, edge: half, travel: travel, dye: dye, turn: turn))
        state = .pulled(heading: line.axis)
        stillFor = 0
    }
}
