/// A moment of stereo sound. Envelopes move once a block, and run straight within it.
package struct Block {
    package static let frames: Int = 32
    static let seconds: Float = Float(frames) / Float(Synthesizer.rate)

    /// The left channel, then the right.
    package var samples: [Float] = Array(repeating: 0, count: 2 * frames)

    package init() {}

    var peak: Float { samples.reduce(0) { max($0, abs($1)) } }

    mutating func clear() {
        for index in samples.indices { samples[index] = 0 }
    }

    /// By a gain that runs from `start` to `end`.
    mutating func scale(from start: Float, to end: Float) {
        guard start != 1 || end != 1 else { return }
        for frame in 0..<Self.frames {
            let gain = start + (end - start) * Float(frame) / Float(Self.frames)
            samples[frame] *= gain
            samples[frame + Self.frames] *= gain
        }
    }

    /// Adds sin 2π(phase + step × n + bend × n²) for frame n, at an amplitude that runs from `start` to `end`.
    package mutating func addSine(
        phase: Float, step: Float, bend: Float, from start: Float, to end: Float, left: Float, right: Float
    ) {
        let slope = (end - start) / Float(Self.frames)
        // No call, branch or bounds check in the loop, so that the compiler gives it to the vector unit.
        samples.withUnsafeMutableBufferPointer { samples in
            for frame in 0..<Self.frames {
                let count = Float(Int32(truncatingIfNeeded: frame))
                let turns = phase + count * (step + count * bend)
                // Adding 1.5 × 2²³ rounds to a whole number.
                let x = turns - ((turns + 12_582_912) - 12_582_912)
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
