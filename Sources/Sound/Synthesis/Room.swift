import Glibc

/// A soft room: eight delays that feed each other through a Hadamard matrix, each with a low-pass.
struct Room {
    /// The seconds in which it falls by 60 dB.
    private static let life: Float = 2.2
    private static let span: Int = 16384

    var level: Glide = Glide(seconds: 0.2)
    /// In frames: primes, from 125 to 257 ms.
    private let lengths: SIMD8<Int> = SIMD8(6007, 6653, 7369, 8171, 9049, 10037, 11119, 12329)
    private var gains: SIMD8<Float> = .zero
    private var lines: Delays = Delays(count: 8, span: span)
    /// All-passes, which smear a short drop so that it does not come back as eight echoes.
    private var diffusers: Delays = Delays(count: 4, span: 2048)
    private var position: Int = 0
    /// Frames for which nothing that could be heard has gone in or come out.
    private var quietFor: Int = span

    init() {
        for line in 0..<8 {
            // The low-pass's four taps and the matrix's √8 are taken out here.
            gains[line] = powf(10, -3 * Float(lengths[line]) / Float(Synthesizer.rate) / Self.life) / (4 * sqrtf(8))
        }
    }

    var isSilent: Bool { quietFor >= Self.span }

    mutating func clear() {
        lines.clear()
        diffusers.clear()
        quietFor = Self.span
    }

    /// Adds the room's answer to what is in the block.
    mutating func answer(_ block: inout Block) {
        level.advance()
        guard !isSilent || block.peak > 0 else { return }
        let send = level.value
        let lengths = lengths
        let gains = gains
        let position = position
        lines.use { lines in
            diffusers.use { diffusers in
                block.withQuads { left, right in
                    for quad in 0..<Block.frames / 4 {
                        let frame = position &+ 4 &* quad
                        let input = Self.diffuse((left[quad] + right[quad]) * send, in: diffusers, at: frame)
                        let echoes = Self.circulate(0.35 * input, in: lines, at: frame, lengths: lengths, gains: gains)
                        // The smeared input fills the time until the first echo.
                        left[quad] += 1.5 * echoes.left + 0.2 * input
                        right[quad] += 1.5 * echoes.right + 0.2 * input
                    }
                }
            }
        }
        self.position = (position + Block.frames) % Self.span
        quietFor = block.peak > 1e-5 ? 0 : quietFor + Block.frames
    }

    @inline(__always) private static func diffuse(_ input: Quad, in lines: Delays.Access, at frame: Int) -> Quad {
        @inline(__always) func pass(_ values: Quad, _ line: Int, length: Int) -> Quad {
            let delayed = lines.read(line, at: frame &- length)
            let stored = values + 0.6 * delayed
            lines.write(stored, to: line, at: frame)
            return delayed - 0.6 * stored
        }
        return pass(pass(pass(pass(input, 0, length: 241), 1, length: 557), 2, length: 1009), 3, length: 1733)
    }

    /// Returns two rows of the matrix, which gives the two ears unlike sums of the same delays.
    @inline(__always) private static func circulate(
        _ input: Quad, in lines: Delays.Access, at frame: Int, lengths: SIMD8<Int>, gains: SIMD8<Float>
    ) -> (left: Quad, right: Quad) {
        @inline(__always) func echo(_ line: Int) -> Quad {
            let start = frame &- lengths[line]
            let early = lines.read(line, at: start) + lines.read(line, at: start, later: 1)
            let late = lines.read(line, at: start, later: 2) + lines.read(line, at: start, later: 3)
            return (early + late) * gains[line]
        }
        @inline(__always) func feed(_ line: Int, _ low: Quad, _ high: Quad) {
            lines.write(low + high + input, to: line, at: frame)
            lines.write(low - high + input, to: line &+ 4, at: frame)
        }
        let low = hadamard(echo(0), echo(1), echo(2), echo(3))
        let high = hadamard(echo(4), echo(5), echo(6), echo(7))
        feed(0, low.0, high.0)
        feed(1, low.1, high.1)
        feed(2, low.2, high.2)
        feed(3, low.3, high.3)
        return (low.1 + high.1, low.2 + high.2)
    }

    @inline(__always) private static func hadamard(_ a: Quad, _ b: Quad, _ c: Quad, _ d: Quad) -> (
        Quad, Quad, Quad, Quad
    ) {
        let sums = (a + b, c + d)
        let differences = (a - b, c - d)
        return (sums.0 + sums.1, differences.0 + differences.1, sums.0 - sums.1, differences.0 - differences.1)
    }
}
