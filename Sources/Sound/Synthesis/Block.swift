/// A moment of stereo sound. Envelopes move once a block, and run straight within it.
///
/// Its loops have no call, branch or bounds check, so that the compiler gives them to the vector unit.
package struct Block {
    package static let frames: Int = 32
    /// Adding this, 1.5 × 2²³, rounds a number to a whole one, which is then in the low bits.
    static let rounder: Float = 12_582_912
    static var seconds: Float { Float(frames) / Float(Synthesizer.rate) }

    /// The left channel, then the right.
    package var samples: [Float] = Array(repeating: 0, count: 2 * frames)

    package init() {}

    var peak: Float {
        // Without their signs, floats are in the order of their bits.
        let bits: Int32 = samples.reduce(0) { max($0, Int32(truncatingIfNeeded: $1.bitPattern & 0x7FFF_FFFF)) }
        return Float(bitPattern: UInt32(bits))
    }

    mutating func clear() { samples.withUnsafeMutableBufferPointer { $0.update(repeating: 0) } }

    /// Four frames at a time. An array's elements are aligned for that.
    @inline(__always) mutating func withQuads(_ body: (_ left: Quads, _ right: Quads) -> Void) {
        samples.withUnsafeMutableBufferPointer { samples in
            samples.baseAddress?.withMemoryRebound(to: Quad.self, capacity: Self.frames / 2) {
                body($0, $0 + Self.frames / 4)
            }
        }
    }

    /// By a gain that runs from `start` to `end`.
    mutating func scale(from start: Float, to end: Float) {
        let slope = (end - start) / Float(Self.frames)
        var gain = start + slope * Quad(0, 1, 2, 3)
        withQuads { left, right in
            for quad in 0..<Self.frames / 4 {
                left[quad] *= gain
                right[quad] *= gain
                gain += 4 * slope
            }
        }
    }

    /// Adds sin 2π(phase + step × n + bend × n²) for frame n, at an amplitude that runs from `start` to `end`.
    package mutating func addSine(
        phase: Float, step: Float, bend: Float, from start: Float, to end: Float, left: Float, right: Float
    ) {
        let slope = (end - start) / Float(Self.frames)
        samples.withUnsafeMutableBufferPointer { samples in
            for frame in 0..<Self.frames {
                let count = Float(Int32(truncatingIfNeeded: frame))
                let turns = phase + count * (step + count * bend)
                let x = turns - ((turns + Self.rounder) - Self.rounder)
                let square = x * x
                // A least-squares fit, within 10⁻⁵ of the sine.
                let curve = 25.132286 + square * (-64.79915 + square * (66.31929 - square * 32.87944))
                let value = x * (0.25 - square) * curve * (start + count * slope)
                samples[frame] += value * left
                samples[frame &+ Self.frames] += value * right
            }
        }
    }
}

typealias Quad = SIMD4<Float>
typealias Quads = UnsafeMutablePointer<Quad>
