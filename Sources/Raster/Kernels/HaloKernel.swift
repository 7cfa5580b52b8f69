// As for a ring, distance² − radius² is a term for the column plus a term for the row, and both may wrap.
extension VectorKernel {
    @inlinable package func draw(_ halos: UnsafeBufferPointer<Halo>, on tiles: Tiles) {
        let middle = Float(tiles.top &+ 16)
        for halo in halos where abs(halo.y - middle) - 15.5 < halo.rim * halo.squash {
            let spans = tiles.scratch + 64
            findSpans(of: halo, on: tiles, into: spans)
            tabulateTerms(of: halo, on: tiles, spans: spans, rows: tiles.scratch, columns: tiles.scratch + 256)
            shine(halo, on: tiles, spans: spans, rows: tiles.scratch, columns: tiles.scratch + 256)
        }
    }

    /// For each of the eight tile rows: where the left arc starts and ends, and then the right.
    @inlinable @inline(__always) func findSpans(of halo: Halo, on tiles: Tiles, into spans: UnsafeMutableRawPointer) {
        let zero = Floats(0)
        let offset = Floats(Float(tiles.top &+ 2) - halo.y).adding(.laneNumbers, times: Floats(4)).magnitude
        let near = (offset - Floats(1.5)).atLeast(zero) * Floats(1 / halo.squash)
        let far = (offset + Floats(1.5)) * Floats(1 / halo.squash)
        let wideSquared = (Floats(halo.rim) - near) * (Floats(halo.rim) + near)
        // A row that the halo misses gets a negative width, and so no tiles.
        let wide = wideSquared.atLeast(zero).squareRoot.adding(wideSquared.atMost(zero), times: Floats(1e6))
        let narrow = ((Floats(halo.hole) - far).atLeast(zero) * (Floats(halo.hole) + far)).squareRoot
        @inline(__always) func column(_ x: Floats) -> Ints {
            Ints(truncating: (x * Floats(0.25)).atLeast(zero).atMost(Floats(Float(tiles.columnCount))))
        }
        let leftEnd = column(Floats(halo.x + 3.5) - narrow)
        column(Floats(halo.x + 0.5) - wide).store(to: spans)
        leftEnd.store(to: spans + 32)
        column(Floats(halo.x + 0.5) + narrow).atLeast(leftEnd).store(to: spans + 64)
        column(Floats(halo.x + 3.5) + wide).store(to: spans + 96)
    }

    @inlinable @inline(__always) func spanEdge(_ edge: Int, row: Int, in spans: UnsafeMutableRawPointer) -> Int {
        Int(spans.load(fromByteOffset: edge &* 32 &+ row &* 4, as: Int32.self))
    }

    @inlinable @inline(__always) func tabulateTerms(
        of halo: Halo, on tiles: Tiles, spans: UnsafeMutableRawPointer, rows: UnsafeMutableRawPointer,
        columns: UnsafeMutableRawPointer
    ) {
        let unit = Floats(halo.unit)
        @inline(__always) func rowTerms(from row: Float) -> Ints {
            let dy = (Floats(Float(tiles.top) + 0.5 - halo.y + row) + .laneNumbers) * Floats(1 / halo.squash)
            return Ints(rounding: (dy - Floats(halo.radius)) * (dy + Floats(halo.radius)) * unit)
        }
        Shorts(wrapping: rowTerms(from: 0), rowTerms(from: 8)).store(to: rows)
        Shorts(wrapping: rowTerms(from: 16), rowTerms(from: 24)).store(to: rows + 32)
        for arc in 0..<2 {
            var column = tiles.columnCount
            var end = 0
            for row in 0..<Tiles.rowCount {
                column = min(column, spanEdge(2 &* arc, row: row, in: spans))
                end = max(end, spanEdge(2 &* arc &+ 1, row: row, in: spans))
            }
            while column < end {
                let near = Floats(Float(column &* 4) + 0.5) + .laneNumbers - Floats(halo.x)
                let far = Floats(Float(column &* 4) + 8.5) + .laneNumbers - Floats(halo.x)
                Shorts(wrapping: Ints(rounding: near * near * unit), Ints(rounding: far * far * unit))
                    .store(to: columns + column &* 8)
                column &+= 4
            }
        }
    }

    @inlinable @inline(__always) func shine(
        _ halo: Halo, on tiles: Tiles, spans: UnsafeMutableRawPointer, rows: UnsafeMutableRawPointer,
        columns: UnsafeMutableRawPointer
    ) {
        let paint = VectorPaint<Shorts>(halo.paint)
        let inwards = Shorts(halo.inwards)
        let outwards = Shorts(halo.outwards)
        let gain = Shorts(halo.gain)
        let whole = Shorts(32767 / halo.gain)
        let roundness = Shorts(halo.roundness)
        let strength = Shorts(halo.strength)
        for span in 0..<2 &* Tiles.rowCount {
            let row = span >> 1
            let first = spanEdge((span & 1) &* 2, row: row, in: spans)
            let rowTerm = Shorts(rows: rows + row &* 8)
            var terms = columns + first &* 8
            var tile = tiles.tile(column: first, row: row)
            let last = tiles.tile(column: spanEdge((span & 1) &* 2 &+ 1, row: row, in: spans), row: row)
            while tile < last {
                let excess = rowTerm + Shorts(columns: terms)
                let near = whole.reduced(by: excess.scaled(by: inwards).atLeast(excess.scaled(by: outwards))) * gain
                let bell = near.addingSaturated(near.scaled(by: roundness - near.scaled(by: roundness)))
                paint.lighten(tile, by: bell.scaled(by: bell).scaled(by: bell.scaled(by: strength)))
                terms += 8
                tile += Tiles.bytesPerTile
            }
        }
    }
}
