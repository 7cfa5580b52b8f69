/// Thirty-two rows of the picture, drawn while they stay in cache and then written out once.
///
/// Coordinates are the picture's. Only the band's `cells` reach the screen; drawing elsewhere is harmless.
package struct Band {
    package static let height: Int = 32

    package let rows: Range<Int>
    package let width: Int
    package let cells: Cells
    let kernel: any Kernel
    let tiles: Tiles
    /// The same pixels row by row, for drawings that work that way. `isTiled` says which of the two is current.
    let lines: UnsafeMutableRawPointer
    var isTiled: Bool = true

    var linePitch: Int { tiles.columnCount * 16 }

    /// Covers whatever was there. Every drawing starts with something that does.
    package mutating func fill(_ color: Color) {
        isTiled = true
        let paint: Paint = Paint(color)
        for run in cells {
            for row in 0..<Tiles.rowCount {
                kernel.fill(tiles.tile(column: run.lowerBound / 4, row: row), count: (run.count + 3) / 4, with: paint)
            }
        }
    }

    /// Draws the rings in order, over what is there.
    package mutating func draw(_ rings: [Ring]) {
        makeTiled()
        rings.withUnsafeBufferPointer { kernel.draw($0, on: tiles) }
    }

    mutating func makeTiled() {
        guard !isTiled else { return }
        isTiled = true
        for run in cells {
            for y in 0..<rows.count {
                let line: UnsafeMutablePointer<UInt32> = (lines + y * linePitch).assumingMemoryBound(to: UInt32.self)
                for x in run {
                    let channels: UnsafeMutablePointer<Int16> = tiles.channels(x: x, y: y)
                    channels[0] = Int16(line[x] >> 16 & 255) << 7
                    channels[16] = Int16(line[x] >> 8 & 255) << 7
                    channels[32] = Int16(line[x] & 255) << 7
                }
            }
        }
    }
}

/// Anything that can be drawn a band at a time.
package protocol Drawing: AnyObject {
    /// Called from several threads at once, so it must change nothing but the band.
    func draw(on band: inout Band)
}
