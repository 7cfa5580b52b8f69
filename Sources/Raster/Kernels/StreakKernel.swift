extension VectorKernel {
    @inlinable package func draw(_ streaks: UnsafeBufferPointer<Streak>, on tiles: Tiles) {
        let top = Float(tiles.top)
        for streak in streaks where streak.bottom > top && streak.top < top + 32 { shine(streak, on: tiles) }
    }

    @inlinable @inline(__always) func shine(_ streak: Streak, on tiles: Tiles) {
        let (columns, rows) = Self.halfTileOffsets
        let paint = VectorPaint<Shorts>(streak.paint)
        let whole = streak.length + streak.radius
        let perPixel = Floats(1 / streak.radius)
        let growth = Floats(1 / streak.length)
        @inline(__always) func light(_ x: Floats, _ y: Floats) -> Ints {
            let along = (x * Floats(streak.dx)).adding(y, times: Floats(streak.dy))
            let aside = (x * Floats(streak.dy) - y * Floats(streak.dx)) * perPixel
            let bell = (Floats(1) - aside * aside).atLeast(Floats(0))
            let taper = (along * growth).atMost((Floats(whole) - along) * perPixel).atLeast(Floats(0))
            return Ints(rounding: bell * bell * taper * Floats(streak.strength * 32767))
        }
        let steepness = 1 / (abs(streak.dy) < 1e-6 ? 1e-6 : streak.dy)
        for row in tiles.rows(from: streak.top, to: streak.bottom) {
            // Only the part of the line that comes within the radius of these four rows can light them.
            let middle = Float(tiles.top &+ row &* 4 &+ 2) - streak.y
            let first = ((middle - 2 - streak.radius) * steepness).clamped(to: 0...whole) * streak.dx
            let second = ((middle + 2 + streak.radius) * steepness).clamped(to: 0...whole) * streak.dx
            let upper = rows + Floats(middle - 1.5)
            var column = tiles.column(at: streak.x + min(first, second) - streak.radius)
            let end = tiles.column(at: streak.x + max(first, second) + streak.radius + 3.5)
            while column < end {
                let x = columns + Floats(Float(column &* 4) + 0.5 - streak.x)
                paint.lighten(
                    tiles.tile(column: column, row: row),
                    by: Shorts(wrapping: light(x, upper), light(x, upper + Floats(2))))
                column &+= 1
            }
        }
    }
}
