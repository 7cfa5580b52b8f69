import Raster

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
