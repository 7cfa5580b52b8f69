import Glibc
import Raster

/// The broad plan of the floor: a sunny bar of sand that winds between banks of stones, and falls away to deep water.
struct Terrain {
    let size: PixelSize
    /// Pixels a point.
    let scale: Float
    private let noise: Noise
    private let shift: Float

    init(size: PixelSize, scale: Float, random: inout SeededRandom) {
        (self.size, self.scale) = (size, scale)
        noise = Noise(&random)
        shift = random.float(in: -0.06...0.06)
    }

    /// From 0 on open sand to 1 where stones lie thick.
    func stoniness(_ x: Float, _ y: Float) -> Float {
        let wander: Float = noise.layered(x / scale / 230, y / scale / 230)
        return (abs(offBar(x, y)) + 0.2 * wander).ramp(-0.03, 0.42)
    }

    /// About 0.4 on the bar and 2.5 in the deepest corner.
    func depth(_ x: Float, _ y: Float) -> Float {
        let off: Float = offBar(x, y) + 0.12 * noise.layered(x / scale / 400 + 40, y / scale / 400, layers: 2)
        let along: Float = x / Float(size.width) - 0.36
        return 0.5 + 2.1 * off.ramp(-0.22, 0.8) + 0.5 * off.ramp(-0.2, -0.7) + 1.1 * along * along
    }

    /// How much sun gets past the trees on the bank.
    func sunshine(_ x: Float, _ y: Float) -> Float {
        let (across, down): (Float, Float) = (x / Float(size.width) - 0.47, y / Float(size.height) - 0.52)
        let rim: Float = (across * across + 0.75 * down * down).squareRoot()
        guard rim > 0.2 else { return 1 }
        let boughs: Float = noise.layered(x / scale / 130 + 80, y / scale / 130)
        return 1 - 0.72 * (rim + 0.17 * boughs * rim.ramp(0.2, 0.4)).ramp(0.42, 0.66)
    }

    /// From 0 where the floor is clean to 1 where algae grow.
    func algae(_ x: Float, _ y: Float) -> Float {
        noise.layered(x / scale / 120, y / scale / 120 + 60).ramp(-0.15, 0.7)
    }

    /// The phase of the ridges that water leaves in sand, in turns.
    func ridges(_ x: Float, _ y: Float) -> Float {
        (0.8 * x + 0.6 * y) / scale / 37 + 2.3 * noise.layered(x / scale / 170 + 20, y / scale / 170, layers: 2)
    }

    /// The signed distance from the middle of the bar, as a share of the picture.
    private func offBar(_ x: Float, _ y: Float) -> Float {
        let (across, down): (Float, Float) = (x / Float(size.width) - 0.5, y / Float(size.height) - 0.5)
        return 0.85 * down + 0.5 * across + 0.09 * sinf(7 * across + 0.6) + shift
    }
}

/// Four slowly changing values, worked out at every few pixels and interpolated between.
struct CoarseMap {
    private let spacing: Int
    private let columns: Int
    private var values: [SIMD4<Float>] = []

    init(size: PixelSize, spacing: Int, value: (_ x: Int, _ y: Int) -> SIMD4<Float>) {
        (self.spacing, columns) = (spacing, size.width / spacing + 2)
        let rows: Int = size.height / spacing + 2
        values.reserveCapacity(columns * rows)
        for row in 0..<rows {
            for column in 0..<columns { values.append(value(column * spacing, row * spacing)) }
        }
    }

    /// Each pass averages five entries across, then five down.
    mutating func blur(passes: Int) {
        for _ in 0..<passes {
            smooth(step: 1, count: columns)
            smooth(step: columns, count: values.count / columns)
        }
    }

    func nearest(x: Int, y: Int) -> SIMD4<Float> { values[y / spacing * columns + x / spacing] }

    func fill(_ line: inout [SIMD4<Float>], row y: Int) {
        let (start, down): (Int, Float) = (y / spacing * columns, Float(y % spacing) / Float(spacing))
        func entry(_ column: Int) -> SIMD4<Float> {
            values[start + column] + (values[start + columns + column] - values[start + column]) * down
        }
        for column in 0..<columns - 1 {
            var value: SIMD4<Float> = entry(column)
            let step: SIMD4<Float> = (entry(column + 1) - value) / Float(spacing)
            for x in (column * spacing..<(column + 1) * spacing).clamped(to: line.indices) {
                line[x] = value
                value += step
            }
        }
    }

    private mutating func smooth(step: Int, count: Int) {
        let old: [SIMD4<Float>] = values
        for row in 0..<old.count / columns {
            for column in 0..<columns {
                let (index, place): (Int, Int) = (row * columns + column, step == 1 ? column : row)
                var sum: SIMD4<Float> = .zero
                for reach in -2...2 { sum += old[index + (max(0, min(count - 1, place + reach)) - place) * step] }
                values[index] = sum * 0.2
            }
        }
    }
}
