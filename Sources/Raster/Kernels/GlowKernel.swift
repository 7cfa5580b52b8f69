// 1 − distance² / radius² is a term for the row less a term for the column, so a tile costs one subtraction.
extension VectorKernel {
    @inlinable package func draw(_ glows: UnsafeBufferPointer<Glow>, on tiles: Tiles) {
        let middle: Float = Float(tiles.top &+ 16)
        for glow in glows where abs(glow.y - middle) - 15.5 < glow.radius { add(glow, to: tiles) }
    }

    @inlinable @inline(__always) func add(_ glow: Glow, to tiles: Tiles) {
        let (rowTerms, columnTerms): (UnsafeMutableRawPointer, UnsafeMutableRawPointer) = (
            tiles.scratch, tiles.scratch + 64
        )
        let unit: Floats = Floats(32767 / (glow.radius * glow.radius))
        @inline(__always) func squares(from start: Float) -> Shorts {
            let near: Floats = Floats(start) + .laneNumbers
            let far: Floats = near + Floats(8)
            return Shorts(
                wrapping: Ints(rounding: (near * near * unit).atMost(Floats(32767))),
                Ints(rounding: (far * far * unit).atMost(Floats(32767))))
        }
        (Shorts(32767) - squares(from: Float(tiles.top) + 0.5 - glow.y)).store(to: rowTerms)
        (Shorts(32767) - squares(from: Float(tiles.top) + 16.5 - glow.y)).store(to: rowTerms + 32)
        var column: Int = tiles.column(at: glow.x - glow.radius)
        let end: Int = tiles.column(at: glow.x + glow.radius + 3.5)
        while column < end {
            squares(from: Float(column &* 4) + 0.5 - glow.x).store(to: columnTerms + column &* 8)
            column &+= 4
        }

        let paint: VectorPaint<Shorts> = VectorPaint(glow.paint)
        let white: Shorts = Shorts(255 * 128)
        for row in tiles.rows(from: glow.y - glow.radius, to: glow.y + glow.radius) {
            let gap: Float = max(0, abs(Float(tiles.top &+ row &* 4 &+ 2) - glow.y) - 1.5)
            // In the outer 3% the light is below a twentieth of a level.
            let wide: Float = halfChord(radius: glow.radius * 0.97, at: gap)
            let first: Int = tiles.column(at: glow.x - wide)
            let room: Shorts = Shorts(rows: rowTerms + row &* 8)
            var terms: UnsafeMutableRawPointer = columnTerms + first &* 8
            var tile: UnsafeMutableRawPointer = tiles.tile(column: first, row: row)
            let last: UnsafeMutableRawPointer = tiles.tile(column: tiles.column(at: glow.x + wide + 3.5), row: row)
            while tile < last {
                let left: Shorts = room.reduced(by: Shorts(columns: terms))
                let light: Shorts = left.scaled(by: left).scaled(by: left)
                @inline(__always) func add(_ level: Shorts, to channel: UnsafeMutableRawPointer) {
                    level.scaled(by: light).addingSaturated(Shorts(loading: channel)).atMost(white).store(to: channel)
                }
                add(paint.red, to: tile)
                add(paint.green, to: tile + 32)
                add(paint.blue, to: tile + 64)
                terms += 8
                tile += Tiles.bytesPerTile
            }
        }
    }
}
