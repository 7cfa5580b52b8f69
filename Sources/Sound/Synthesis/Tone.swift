import Glibc
import Scenes

/// A note while it rings.
struct Tone {
    /// One step of a 16-bit sample.
    private static let faintest: Float = 3e-5
    /// A partial above this many hertz is left out, well before it could alias.
    private static let highest: Float = 18_000
    /// The seconds in which a tone gives way to another.
    private static let yielding: Float = 0.03
    /// In seconds. It ends a note whose release was lost.
    private static let longestHold: Float = 60

    private(set) var finger: Int?
    /// In turns, and turns a frame.
    private var phases: SIMD8<Float> = .zero
    private var steps: SIMD8<Float>
    /// What `steps` gain in a block.
    private let rises: SIMD8<Float>
    private let struck: SIMD8<Float>
    private var levels: SIMD8<Float>
    /// What a block leaves of `levels`.
    private var keeps: SIMD8<Float> = .zero
    private var partials: Int = 0
    private let attack: Float
    private let left: Float
    private let right: Float
    /// In blocks, and negative until it starts.
    private var age: Int
    /// Falls from 1 once it has to give way.
    private var presence: Float = 1
    private(set) var isYielding: Bool = false

    /// It starts after `wait` blocks.
    init(_ note: Note, wait: Int, random: inout SeededRandom) {
        finger = note.finger
        steps = note.frequencies / Float(Synthesizer.rate)
        rises = steps * note.rise * Block.seconds
        struck = note.amplitudes.replacing(with: 0, where: note.frequencies .> Self.highest)
        levels = struck
        attack = max(1, note.attack / Block.seconds)
        age = -wait
        // Short of the full width, so that a wall with one speaker loses no edge.
        let angle = Float.pi / 4 * (1 + 0.7 * (2 * note.across - 1))
        left = cosf(angle)
        right = sinf(angle)
        // Ten fingers on one note would otherwise add up in step. A beating pair does start in step, at its loudest.
        phases = SIMD8(repeating: random.float())
        for partial in 0..<8 where struck[partial] > 0 {
            keeps[partial] = expf(-note.decays[partial] * Block.seconds)
            partials = partial + 1
        }
    }

    var isOver: Bool { partials == 0 || presence <= 0 }
    /// How much it would be missed.
    var weight: Float { levels[0] * (finger == nil ? 1 : 4) }

    mutating func release() { finger = nil }

    mutating func yield() {
        isYielding = true
        finger = nil
    }

    /// While a finger holds it, it dies away no further than `sustain` times what was struck.
    mutating func add(to block: inout Block, sustain: Float) {
        defer { age += 1 }
        guard age >= 0 else { return }
        let before = levels * envelope(at: age)
        if isYielding { presence -= Block.seconds / Self.yielding }
        if Float(age) * Block.seconds > Self.longestHold { finger = nil }
        let floor = finger == nil ? 0 : sustain
        let envelope = envelope(at: age + 1)
        var last = 0
        for partial in 0..<partials where levels[partial] > Self.faintest {
            if levels[partial] > struck[partial] * floor { levels[partial] *= keeps[partial] }
            let bend = rises[partial] / Float(2 * Block.frames)
            block.addSine(
                phase: phases[partial], step: steps[partial], bend: bend, from: before[partial],
                to: levels[partial] * envelope, left: left, right: right)
            let phase = phases[partial] + Float(Block.frames) * (steps[partial] + Float(Block.frames) * bend)
            phases[partial] = phase - Float(Int32(phase))
            last = partial + 1
        }
        steps += rises
        partials = last
    }

    private func envelope(at age: Int) -> Float {
        let share = max(0, min(Float(age) / attack, 1)) * max(0, presence)
        return share * share * (3 - 2 * share)
    }
}
