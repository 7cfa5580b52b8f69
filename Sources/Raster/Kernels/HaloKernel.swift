extension VectorKernel {
    @inlinable package func draw(_ halos: UnsafeBufferPointer<Halo>, on tiles: Tiles) {
        let middle = Float(tiles.top &+ 16)
        for halo in halos where abs(halo.y - middle) - 15.5 < halo.rim * halo.squash { shine(halo, on: tiles) }
    }

    @inlinable @inline(__always) func shine(_ halo: Halo, on tiles: Tiles) {
        let (columns, rows) = Self.halfTileOffsets
        let paint = VectorPaint<Shorts>(halo.paint)
        let stretch = 1 / halo.squash
        let inwards = Floats(halo.inwards * 32767)
        let outwards = Floats(halo.outwards * 32767)
        @inline(__always) func rowTerm(_ y: Int) -> Floats {
            let dy = (rows + Floats(Float(y) + 0.5 - halo.y)) * Floats(stretch)
            return (dy - Floats(halo.radius)) * (dy + Floats(halo.radius))
        }
        @inline(__always) func share(_ excess: Floats) -> Ints {
            Ints(rounding: (excess * inwards).atLeast(excess * outwards).atMost(Floats(32767)))
        }
        for row in tiles.rows(from: halo.y - halo.rim * halo.squash, to: halo.y + halo.rim * halo.squash) {
            let top = tiles.top &+ row &* 4
            let upper = rowTerm(top)
            let lower = rowTerm(top &+ 2)
            @inline(__always) func arc(from first: Int, to end: Int) {
                var dx = columns + Floats(Float(first &* 4) + 0.5 - halo.x)
                var tile = tiles.tile(column: first, row: row)
                let last = tiles.tile(column: end, row: row)
                while tile < last {
                    let away = Shorts(wrapping: share(upper.adding(dx, times: dx)), share(lower.adding(dx, times: dx)))
                    let near = Shorts(32767) - away
                    let bell = near.addingSaturated(near.scaled(by: away.scaled(by: Shorts(halo.roundness))))
                    paint.lighten(tile, by: bell.scaled(by: bell).scaled(by: bell.scaled(by: Shorts(halo.strength))))
                    dx = dx + Floats(4)
                    tile += Tiles.bytesPerTile
                }
            }
            let offset = abs(Float(top &+ 2) - halo.y)
            let wide = halfChord(radius: halo.rim, at: max(0, offset - 1.5) * stretch)
            let narrow = halfChord(radius: halo.hole, at: (offset + 1.5) * stretch)
            let holeFirst = tiles.column(at: halo.x - narrow + 3.5)
            arc(from: tiles.column(at: halo.x - wide), to: holeFirst)
            arc(from: max(holeFirst, tiles.column(at: halo.x + narrow)), to: tiles.column(at: halo.x + wide + 3.5))
        }
    }
}
