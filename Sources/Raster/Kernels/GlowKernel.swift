// 1 − distance² / radius² is a term for the row less a term for the column, so a tile costs one subtraction.
extension VectorKernel {
    @inlinable package func draw(_ glows: UnsafeBufferPointer<Glow>, on tiles: Tiles) {
        let middle: Float = Float(tiles.top &+ 16)
        for glow in glows where abs(glow.y - middle) - 15.5 < glow.radius {
            let paint = VectorPaint<Shorts>(glow.paint)
            if let lift = glow.lift {
                shine(glow, on: tiles) { tile, light in paint.lighten(tile, by: light.scaled(by: Shorts(lift))) }
            } else {
                shine(glow, on: tiles) { tile, light in paint.add(to: tile, times: light) }
            }
        }
    }

    @inlinable @inline(__always) func shine(
        _ glow: Glow, on tiles: Tiles, blend: (_ tile: UnsafeMutableRawPointer, _ light: Shorts) -> Void
    ) {
        let (rowTerms, columnTerms): (UnsafeMutableRawPointer, UnsafeMutableRawPointer) = (
            tiles.scratch, tiles.scratch + 128
        )
        let spans: UnsafeMutableRawPointer = tiles.scratch + 64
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

        let offset: Floats = Floats(Float(tiles.top &+ 2) - glow.y).adding(.laneNumbers, times: Floats(4)).magnitude
        let gap: Floats = (offset - Floats(1.5)).atLeast(Floats(0))
        // Beyond this the light is below a fifteenth of a level.
        let lit: Floats = Floats(glow.radius * 0.935)
        let wide: Floats = ((lit - gap) * (lit + gap)).atLeast(Floats(0)).squareRoot
        @inline(__always) func columns(at x: Floats) -> Ints {
            Ints(truncating: (x * Floats(0.25)).atLeast(Floats(0)).atMost(Floats(Float(tiles.columnCount))))
        }
        columns(at: Floats(glow.x + 0.5) - wide).store(to: spans)
        columns(at: Floats(glow.x + 3.5) + wide).store(to: spans + 32)
        for row in tiles.rows(from: glow.y - glow.radius, to: glow.y + glow.radius) {
            let first: Int = Int(spans.load(fromByteOffset: row &* 4, as: Int32.self))
            let end: Int = Int(spans.load(fromByteOffset: 32 &+ row &* 4, as: Int32.self))
            let room: Shorts = Shorts(rows: rowTerms + row &* 8)
            var terms: UnsafeMutableRawPointer = columnTerms + first &* 8
            var tile: UnsafeMutableRawPointer = tiles.tile(column: first, row: row)
            let last: UnsafeMutableRawPointer = tiles.tile(column: end, row: row)
            while tile < last {
                let left: Shorts = room.reduced(by: Shorts(columns: terms))
                let square: Shorts = left.scaled(by: left)
                blend(tile, square.scaled(by: square))
                terms += 8
                tile += Tiles.bytesPerTile
            }
        }
    }
}

extension VectorPaint {
    @inlinable @inline(__always) func add(to tile: UnsafeMutableRawPointer, times light: Shorts) {
        red.scaled(by: light).addingSaturated(Shorts(loading: tile)).store(to: tile)
        green.scaled(by: light).addingSaturated(Shorts(loading: tile + 32)).store(to: tile + 32)
        blue.scaled(by: light).addingSaturated(Shorts(loading: tile + 64)).store(to: tile + 64)
    }

    /// As `blend`, but a channel that is already brighter than the paint's stays as it is.
    @inlinable @inline(__always) func lighten(_ tile: UnsafeMutableRawPointer, by light: Shorts) {
        @inline(__always) func raise(_ channel: UnsafeMutableRawPointer, to level: Shorts) {
            let old = Shorts(loading: channel)
            (old + level.reduced(by: old).scaled(by: light)).store(to: channel)
        }
        raise(tile, to: red)
        raise(tile + 32, to: green)
        raise(tile + 64, to: blue)
    }
}
