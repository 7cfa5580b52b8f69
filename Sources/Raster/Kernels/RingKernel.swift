/// Where one ring's tables lie in a band's working memory.
@usableFromInline struct RingTables {
    @usableFromInline let base: UnsafeMutableRawPointer
    /// The tiles that the ring crosses: column × 8 + row in the low half, the tile's offset / 32 in the high.
    @usableFromInline let entries: UnsafeMutableRawPointer

    @inlinable @inline(__always) init(_ tiles: Tiles) {
        base = tiles.scratch
        entries = tiles.scratch + 1024 + (tiles.columnCount &+ 8) &* 8
    }

    /// For each tile row, left arc then right: the first entry, and how many follow.
    @inlinable @inline(__always) var spanStarts: UnsafeMutableRawPointer { base }
    @inlinable @inline(__always) var spanCounts: UnsafeMutableRawPointer { base + 64 }
    @inlinable @inline(__always) var rowTerms: UnsafeMutableRawPointer { base + 128 }
    /// The row terms again, spread over a vector for each tile row.
    @inlinable @inline(__always) var tileRowTerms: UnsafeMutableRawPointer { base + 256 }
    @inlinable @inline(__always) var columnTerms: UnsafeMutableRawPointer { base + 1024 }
}

// Near a ring, distance − r ≈ (dx² + dy² − r²) / 2r, which is a term for the column plus a term for the row.
// The terms are huge and the sum is small, so 16-bit terms that wrap still add up to the right sum.
// Listing the tiles first leaves one long loop with no branch to mispredict, where spans average two tiles.
extension VectorKernel {
    @inlinable package func draw(_ rings: UnsafeBufferPointer<Ring>, on tiles: Tiles) {
        let middle: Float = Float(tiles.top &+ 16)
        let tables: RingTables = RingTables(tiles)
        guard var ring: UnsafePointer<Ring> = rings.baseAddress else { return }
        let end: UnsafePointer<Ring> = ring + rings.count
        while ring != end {
            if abs(ring.pointee.y - middle) - 15.5 < ring.pointee.radius + ring.pointee.reach {
                findSpans(of: ring, on: tiles, tables)
                if ring.pointee.slope > 0 {
                    tabulateTerms(of: ring, on: tiles, tables)
                    blendFromTerms(ring, on: tiles, tables, until: listTiles(tables))
                } else {
                    blendExactly(ring, on: tiles, tables, until: listTiles(tables))
                }
            }
            ring += 1
        }
    }

    @inlinable @inline(__always) func findSpans(of ring: UnsafePointer<Ring>, on tiles: Tiles, _ tables: RingTables) {
        let zero: Floats = Floats(0)
        let outer: Floats = Floats(ring.pointee.radius + ring.pointee.reach)
        let inner: Floats = Floats(ring.pointee.radius - ring.pointee.reach)
        let offset: Floats = Floats(Float(tiles.top &+ 2) - ring.pointee.y).adding(.laneNumbers, times: Floats(4))
            .magnitude
        let near: Floats = (offset - Floats(1.5)).atLeast(zero)
        let far: Floats = offset + Floats(1.5)
        let wideSquared: Floats = (outer - near) * (outer + near)
        // A row that the ring misses gets a negative width, and so no tiles.
        let wide: Floats = wideSquared.atLeast(zero).squareRoot + wideSquared.atMost(zero)
        let narrow: Floats = ((inner - far).atLeast(zero) * (inner + far)).squareRoot
        let start: Floats = Floats(ring.pointee.x * 0.25 + 0.125)
        let end: Floats = Floats(ring.pointee.x * 0.25 + 0.875)
        let limit: Floats = Floats(Float(tiles.columnCount))
        @inline(__always) func column(_ center: Floats, _ chord: Floats, _ side: Float) -> Ints {
            Ints(truncating: center.adding(chord, times: Floats(side)).atLeast(zero).atMost(limit))
        }
        let leftStart: Ints = column(start, wide, -0.25)
        let leftEnd: Ints = column(end, narrow, -0.25)
        let rightStart: Ints = column(start, narrow, 0.25).atLeast(leftEnd)
        let rightEnd: Ints = column(end, wide, 0.25)
        let rowEntries: Ints =
            Ints(truncating: .laneNumbers) * Ints(Int32(truncatingIfNeeded: tiles.columnCount &* 0x30000 &+ 1))
        (rowEntries + leftStart * Ints(Self.entryStep)).store(to: tables.spanStarts)
        (rowEntries + rightStart * Ints(Self.entryStep)).store(to: tables.spanStarts + 32)
        (leftEnd - leftStart).atLeast(Ints(0)).store(to: tables.spanCounts)
        (rightEnd - rightStart).atLeast(Ints(0)).store(to: tables.spanCounts + 32)
    }

    /// From one entry to that of the tile on its right.
    @inlinable @inline(__always) static var entryStep: Int32 { 0x30008 }

    /// Returns the end of the list. Each span writes eight entries and keeps those that it needs.
    @inlinable @inline(__always) func listTiles(_ tables: RingTables) -> UnsafeMutableRawPointer {
        let steps: Ints = Ints(truncating: .laneNumbers) * Ints(Self.entryStep)
        var end: UnsafeMutableRawPointer = tables.entries
        for span in 0..<16 {
            var entries: Ints = Ints(tables.spanStarts.load(fromByteOffset: span &* 4, as: Int32.self)) + steps
            let bytes: Int = Int(tables.spanCounts.load(fromByteOffset: span &* 4, as: UInt32.self)) &* 4
            entries.store(to: end)
            var written: Int = 32
            while _slowPath(written < bytes) {
                entries = entries + Ints(8 &* Self.entryStep)
                entries.store(to: end + written)
                written &+= 32
            }
            end += bytes
        }
        return end
    }

    @inlinable @inline(__always) func tabulateTerms(of ring: UnsafePointer<Ring>, on tiles: Tiles, _ tables: RingTables)
    {
        let slope: Floats = Floats(ring.pointee.slope)
        let radius: Floats = Floats(ring.pointee.bentRadius)
        @inline(__always) func rowTerms(from row: Float) -> Ints {
            let dy: Floats = Floats(Float(tiles.top) + 0.5 - ring.pointee.y) + (.laneNumbers + Floats(row))
            return Ints(rounding: (dy - radius) * (dy + radius) * slope)
        }
        Shorts(wrapping: rowTerms(from: 0), rowTerms(from: 8)).store(to: tables.rowTerms)
        Shorts(wrapping: rowTerms(from: 16), rowTerms(from: 24)).store(to: tables.rowTerms + 32)
        for row in 0..<Tiles.rowCount {
            Shorts(rows: tables.rowTerms + row &* 8).store(to: tables.tileRowTerms + row &* 32)
        }

        // The margin keeps rounding from leaving out a column that `findSpans` takes in.
        let reach: Float = ring.pointee.reach + 0.1
        let offset: Float = abs(Float(tiles.top &+ 16) - ring.pointee.y)
        let wide: Float = halfChord(radius: ring.pointee.radius + reach, at: max(0, offset - 15.5))
        let narrow: Float = halfChord(radius: ring.pointee.radius - reach, at: offset + 15.5)
        let limit: Float = Float(tiles.columnCount &* 4)
        @inline(__always) func columnTerms(from left: Float, to right: Float) {
            var x: Int = Int(left.clamped(to: 0...limit)) & ~3
            let end: Int = Int((right + 4).clamped(to: 0...limit))
            var dx: Floats = Floats(Float(x) + 0.5 - ring.pointee.x) + .laneNumbers
            while x < end {
                let next: Floats = dx + Floats(8)
                Shorts(wrapping: Ints(rounding: dx * dx * slope), Ints(rounding: next * next * slope))
                    .store(to: tables.columnTerms + x &* 2)
                dx = dx + Floats(16)
                x &+= 16
            }
        }
        columnTerms(from: ring.pointee.x - wide, to: ring.pointee.x - narrow)
        columnTerms(from: ring.pointee.x + narrow, to: ring.pointee.x + wide)
    }

    @inlinable @inline(__always) func blendFromTerms(
        _ ring: UnsafePointer<Ring>, on tiles: Tiles, _ tables: RingTables, until end: UnsafeMutableRawPointer
    ) {
        blend(ring, on: tiles, tables, until: end) { place in
            Shorts(columns: tables.columnTerms + (place & ~7))
                + Shorts(loading: tables.tileRowTerms + (place & 7) &* 32)
        }
    }

    @inlinable @inline(__always) func blendExactly(
        _ ring: UnsafePointer<Ring>, on tiles: Tiles, _ tables: RingTables, until end: UnsafeMutableRawPointer
    ) {
        let (columns, rows): (Floats, Floats) = Self.halfTileOffsets
        let left: Floats = columns + Floats(0.5 - ring.pointee.x)
        let top: Floats = rows + Floats(Float(tiles.top) + 0.5 - ring.pointee.y)
        let radius: Floats = Floats(ring.pointee.radius)
        let unit: Floats = Floats(Float(ring.pointee.fullCoverage))
        blend(ring, on: tiles, tables, until: end) { place in
            let dx: Floats = left + Floats(Float(place >> 3 &* 4))
            let upper: Floats = top + Floats(Float((place & 7) &* 4))
            let lower: Floats = upper + Floats(2)
            return Shorts(
                wrapping: Ints(rounding: ((dx * dx).adding(upper, times: upper).squareRoot - radius) * unit),
                Ints(rounding: ((dx * dx).adding(lower, times: lower).squareRoot - radius) * unit))
        }
    }

    /// The column and the row of each pixel in the upper half of a tile.
    @inlinable @inline(__always) static var halfTileOffsets: (Floats, Floats) {
        let rows: Floats = (Floats.laneNumbers - Floats(3)).atLeast(Floats(0)).atMost(Floats(1))
        return (Floats.laneNumbers - rows * Floats(4), rows)
    }

    @inlinable @inline(__always) func blend(
        _ ring: UnsafePointer<Ring>, on tiles: Tiles, _ tables: RingTables, until end: UnsafeMutableRawPointer,
        distanceFromRadius: (_ place: Int) -> Shorts
    ) {
        let paint: VectorPaint<Shorts> = VectorPaint(ring.pointee.paint)
        let reach: Shorts = Shorts(ring.pointee.fixedReach)
        let full: Shorts = Shorts(ring.pointee.fullCoverage)
        let gain: Shorts = Shorts(ring.pointee.gain)
        var entry: UnsafeMutableRawPointer = tables.entries
        while entry != end {
            let distance: Shorts = distanceFromRadius(Int(entry.load(as: UInt16.self)))
            paint.blend(
                into: tiles.address + Int(entry.load(fromByteOffset: 2, as: UInt16.self)) &* 32,
                opacity: reach.reduced(by: distance.magnitude).atMost(full) * gain)
            entry += 4
        }
    }
}
