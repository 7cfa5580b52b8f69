import Glibc

/// A soft room: eight delays that feed each other through a Hadamard matrix, each with a low-pass.
struct Room {
    /// The seconds in which it falls by 60 dB.
    private static let life: Float = 2.2
    /// A power of two, longer than every delay.
    private static let span: Int = 16384
    private static let diffuserSpan: Int = 2048

    var level: Glide = Glide(seconds: 0.2)
    /// In frames: primes, from 125 to 257 ms.
    private let delays: SIMD8<Int> = SIMD8(6007, 6653, 7369, 8171, 9049, 10037, 11119, 12329)
    /// All-passes, which smear a short drop so that it does not come back as eight echoes.
    private let diffusions: SIMD4<Int> = SIMD4(241, 557, 1009, 1733)
    private var gains: SIMD8<Float> = .zero
    private var lines: [Float] = Array(repeating: 0, count: 8 * span)
    private var diffusers: [Float] = Array(repeating: 0, count: 4 * diffuserSpan)
    private var lowPassed: SIMD8<Float> = .zero
    private var position: Int = 0
    /// Frames for which nothing that could be heard has gone in or come out.
    private var quietFor: Int = span

    init() {
        for line in 0..<8 {
            // The matrix is left unscaled, so its √8 is taken out here.
            gains[line] = powf(10, -3 * Float(delays[line]) / Float(Synthesizer.rate) / Self.life) / sqrtf(8)
        }
    }

    var isSilent: Bool { quietFor >= Self.span }

    mutating func clear() {
        for index in lines.indices { lines[index] = 0 }
        for index in diffusers.indices { diffusers[index] = 0 }
        lowPassed = .zero
        quietFor = Self.span
    }

    /// Adds the room's answer to what is in the block.
    mutating func answer(_ block: inout Block) {
        level.advance()
        guard !isSilent || block.peak > 0 else { return }
        for frame in 0..<Block.frames {
            // The level is on the way in, where the delays smooth its steps.
            let input = diffuse((block.samples[frame] + block.samples[frame + Block.frames]) * level.value)
            var echoes = SIMD8<Float>.zero
            for line in 0..<8 { echoes[line] = lines[line * Self.span + (position &- delays[line]) & (Self.span - 1)] }
            lowPassed = Self.flushed(lowPassed + 0.45 * (echoes - lowPassed))
            let mixed = Self.butterfly(Self.butterfly(Self.butterfly(lowPassed * gains)))
            for line in 0..<8 { lines[line * Self.span + position] = mixed[line] + 0.35 * input }
            // Two rows of the matrix, which gives the two ears unlike sums of the same delays. The smeared input
            // fills the time until the first of them.
            block.samples[frame] += 1.5 * mixed[1] + 0.2 * input
            block.samples[frame + Block.frames] += 1.5 * mixed[2] + 0.2 * input
            position = (position + 1) & (Self.span - 1)
        }
        quietFor = block.peak > 1e-5 ? 0 : quietFor + Block.frames
    }

    private mutating func diffuse(_ input: Float) -> Float {
        var sample = input
        let mask = Self.diffuserSpan - 1
        for stage in 0..<4 {
            let delayed = diffusers[stage * Self.diffuserSpan + (position &- diffusions[stage]) & mask]
            let stored = ((sample + 0.6 * delayed) + 1e-12) - 1e-12
            diffusers[stage * Self.diffuserSpan + position & mask] = stored
            sample = delayed - 0.6 * stored
        }
        return sample
    }

    /// Rounds away what would become denormal, and slow.
    private static func flushed(_ values: SIMD8<Float>) -> SIMD8<Float> { (values + 1e-12) - 1e-12 }

    /// Three of these are the Hadamard matrix.
    private static func butterfly(_ values: SIMD8<Float>) -> SIMD8<Float> {
        SIMD8(lowHalf: values.evenHalf + values.oddHalf, highHalf: values.evenHalf - values.oddHalf)
    }
}
