import Scenes

/// Rounds blocks to 16 bits, with or without a step of triangular noise.
struct Quantizer {
    private let dither: Float
    /// An xorshift generator for each frame, so that they run side by side.
    private var noise: [UInt32]

    init(dithers: Bool) {
        var random = SeededRandom(seed: 1)
        dither = dithers ? 1 / 256 : 0
        noise = (0..<Block.frames).map { _ in UInt32(truncatingIfNeeded: random.next()) | 1 }
    }

    /// Writes left and right in turn, from `start` on. The block has been limited, so nothing overflows.
    mutating func write(_ block: Block, to samples: inout [Int16], at start: Int) {
        precondition(start + 2 * Block.frames <= samples.count)
        let dither = dither
        @inline(__always) func rounded(_ sample: Float, _ bits: UInt32) -> Int16 {
            let triangular = Int32(truncatingIfNeeded: bits & 255) &- Int32(truncatingIfNeeded: bits >> 8 & 255)
            return Int16(truncatingIfNeeded: (sample * 32767 + dither * Float(triangular) + Block.rounder).bitPattern)
        }
        noise.withUnsafeMutableBufferPointer { noise in
            samples.withUnsafeMutableBufferPointer { samples in
                block.samples.withUnsafeBufferPointer { block in
                    for frame in 0..<Block.frames {
                        var bits = noise[frame]
                        bits ^= bits << 13
                        bits ^= bits >> 17
                        bits ^= bits << 5
                        noise[frame] = bits
                        samples[start &+ 2 &* frame] = rounded(block[frame], bits)
                        samples[start &+ 2 &* frame &+ 1] = rounded(block[frame &+ Block.frames], bits >> 16)
                    }
                }
            }
        }
    }
}
