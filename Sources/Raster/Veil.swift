/// Darkens a picture by a fixed pattern that is mostly all clear or all black. Only its edges cost a multiplication.
package struct Veil: Sendable {
    /// Tiles side by side in one row of tiles.
    private struct Run {
        var columns: Range<Int>
        /// Where their pixels' levels start; nil for black.
        let levels: Int?
    }

    private var rows: [[Run]] = []
    /// Sixteen for each tile, from 0 for black to 256 for clear.
    private var levels: [UInt16] = []

    /// `light` is from 0 to 1.
    package init(size: PixelSize, light: (PixelPoint) -> Float) {
        for row in 0..<(size.height + 3) / 4 {
            var runs: [Run] = []
            for column in 0..<(size.width + 3) / 4 {
                let tile = (0..<16).map { (index: Int) -> UInt16 in
                    let x = Float(4 * column + index % 4)
                    let y = Float(4 * row + index / 4)
                    return UInt16(light(PixelPoint(x: x + 0.5, y: y + 0.5)).clamped(to: 0...1) * 256 + 0.5)
                }
                guard tile.contains(where: { $0 < 256 }) else { continue }
                let isBlack = tile.allSatisfy { $0 == 0 }
                if let last = runs.last, last.columns.upperBound == column, (last.levels == nil) == isBlack {
                    runs[runs.count - 1].columns = last.columns.lowerBound..<column + 1
                } else {
                    runs.append(Run(columns: column..<column + 1, levels: isBlack ? nil : levels.count))
                }
                if !isBlack { levels += tile }
            }
            rows.append(runs)
        }
    }

    package func draw(on band: inout Band) {
        let shown = band.cells.extent.lowerBound / 4..<(band.cells.extent.upperBound + 3) / 4
        levels.withUnsafeBufferPointer { levels in
            for row in 0..<(band.rows.count + 3) / 4 {
                let runs = rows[band.rows.lowerBound / 4 + row]
                for index in 0..<runs.count where runs[index].columns.overlaps(shown) {
                    let columns = runs[index].columns.clamped(to: shown)
                    let skipped = 16 * (columns.lowerBound - runs[index].columns.lowerBound)
                    let first = runs[index].levels.flatMap { levels.baseAddress?.advanced(by: $0 + skipped) }
                    if band.isTiled {
                        band.darken(tiles: columns, row: row, by: first)
                    } else {
                        band.darken(lines: columns, row: row, by: first)
                    }
                }
            }
        }
    }
}

extension Band {
    fileprivate func darken(tiles columns: Range<Int>, row: Int, by levels: UnsafePointer<UInt16>?) {
        let start = tiles.tile(column: columns.lowerBound, row: row).assumingMemoryBound(to: Int16.self)
        guard let levels else { return start.update(repeating: 0, count: 48 * columns.count) }
        for plane in 0..<3 * columns.count {
            let values = start.advanced(by: 16 &* plane)
            let shares = levels.advanced(by: 16 &* (plane / 3))
            for index in 0..<16 {
                let product = Int32(values[index]) &* Int32(shares[index])
                values[index] = Int16(truncatingIfNeeded: product >> 8)
            }
        }
    }

    fileprivate func darken(lines columns: Range<Int>, row: Int, by levels: UnsafePointer<UInt16>?) {
        for line in 0..<4 {
            let offset = (4 * row + line) * linePitch + 16 * columns.lowerBound
            let pixels = lines.advanced(by: offset).assumingMemoryBound(to: UInt32.self)
            guard let levels else {
                pixels.update(repeating: 0xFF00_0000, count: 4 * columns.count)
                continue
            }
            for x in 0..<4 * columns.count {
                let place: Int = (x >> 2) &* 16 &+ (x & 3)
                pixels[x] = dimmed(pixels[x], by: UInt32(levels[place &+ 4 &* line]))
            }
        }
    }
}

/// 256 leaves it as it is.
@inline(__always) func dimmed(_ pixel: UInt32, by level: UInt32) -> UInt32 {
    let redAndBlue: UInt32 = ((pixel & 0xFF00FF) &* level &+ 0x800080) >> 8 & 0xFF00FF
    let green: UInt32 = ((pixel & 0xFF00) &* level &+ 0x8000) >> 8 & 0xFF00
    return 0xFF00_0000 | redAndBlue | green
}
