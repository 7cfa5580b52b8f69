import Glibc

/// For each steady partial that rings, one block of its dying sine and cosine. Every later block is a sum of the two.
struct Waves {
    /// Quads in a partial's row: its sine, then its cosine.
    private static let row: Int = Block.frames / 2

    private var quads: [Quad]

    /// A slot holds one note's partials.
    init(slots: Int) { quads = Array(repeating: .zero, count: slots * 8 * Self.row) }

    /// `angle` is in radians a frame, and each frame keeps e^−`decay` of the last.
    mutating func prepare(slot: Int, partial: Int, angle: Float, decay: Float) {
        let first = (8 * slot + partial) * Self.row
        for frame in 0..<Block.frames {
            let level = expf(-decay * Float(frame))
            quads[first + frame / 4][frame % 4] = level * sinf(angle * Float(frame))
            quads[first + Self.row / 2 + frame / 4][frame % 4] = level * cosf(angle * Float(frame))
        }
    }

    /// Adds a slot's first `count` partials, with those weights, at an amplitude that runs from `start` to `end`.
    func add(
        slot: Int, count: Int, sines: SIMD8<Float>, cosines: SIMD8<Float>, from start: Float, to end: Float,
        left leftGain: Float, right rightGain: Float, to block: inout Block
    ) {
        let slope = (end - start) / Float(Block.frames)
        var gain = start + slope * Quad(0, 1, 2, 3)
        quads.withUnsafeBufferPointer { quads in
            guard let rows = quads.baseAddress?.advanced(by: 8 * slot * Self.row) else { return }
            block.withQuads { left, right in
                // Half a block at a time, as its four sums then stay in registers.
                for half in 0..<2 {
                    var sums = (Quad.zero, Quad.zero, Quad.zero, Quad.zero)
                    for partial in 0..<count {
                        let row = rows + (partial &* Self.row &+ 4 &* half)
                        let sine = Quad(repeating: sines[partial & 7])
                        let cosine = Quad(repeating: cosines[partial & 7])
                        sums.0 += sine * row[0] + cosine * row[8]
                        sums.1 += sine * row[1] + cosine * row[9]
                        sums.2 += sine * row[2] + cosine * row[10]
                        sums.3 += sine * row[3] + cosine * row[11]
                    }
                    @inline(__always) func put(_ sum: Quad, at quad: Int) {
                        let value = sum * gain
                        left[4 &* half &+ quad] += value * leftGain
                        right[4 &* half &+ quad] += value * rightGain
                        gain += 4 * slope
                    }
                    put(sums.0, at: 0)
                    put(sums.1, at: 1)
                    put(sums.2, at: 2)
                    put(sums.3, at: 3)
                }
            }
        }
    }
}
