/// One step of the dye: three layers of light, each at most 16383.
@usableFromInline package struct DyePass {
    @inlinable static var spreading: Float { 0.014 }
    @inlinable static var kept: Float { 0.9945 }

    @usableFromInline let old: Plane
    @usableFromInline let new: Plane
    /// Half the current, across and down, in cells a step as 15-bit fractions.
    @usableFromInline let current: Plane
    @usableFromInline let columns: Range<Int>
}

extension VectorKernel {
    @inlinable package func stir(_ dye: DyePass, rows: Range<Int>) {
        let (columns, pitch): (Range<Int>, Int) = (dye.columns, dye.old.pitch >> 1)
        let spreading: Shorts = Shorts(DyePass.spreading.fraction)
        let kept: Shorts = Shorts(DyePass.kept.fraction)
        for y in rows {
            let (across, down): (Line, Line) = (dye.current.shorts(y, 0), dye.current.shorts(y, 1))
            for layer in 0..<3 {
                let (old, new): (Line, Line) = (dye.old.shorts(y, layer), dye.new.shorts(y, layer))
                var x: Int = columns.lowerBound
                while x < columns.upperBound {
                    let (cell, here): (Line, Shorts) = (old + x, Shorts(loading: old + x))
                    let (left, right): (Shorts, Shorts) = (Shorts(loading: cell - 1), Shorts(loading: cell + 1))
                    let (up, below): (Shorts, Shorts) = (Shorts(loading: cell - pitch), Shorts(loading: cell + pitch))
                    let twice: Shorts = here + here
                    let spread: Shorts =
                        (left + right - twice).scaled(by: spreading) + (up + below - twice).scaled(by: spreading)
                    let carried: Shorts =
                        (left - right).scaled(by: Shorts(loading: across + x))
                        + (up - below).scaled(by: Shorts(loading: down + x))
                    // A share alone would never round down to nothing.
                    let next: Shorts = (here + spread + carried).scaled(by: kept) - Shorts(2)
                    next.atLeast(Shorts(0)).atMost(Shorts(16383)).store(to: new + x)
                    x &+= 16
                }
            }
        }
    }
}

/// Colour in the water, which curls along a slow current, spreads and clears.
package final class DyeField: Job {
    /// After this many steps the strongest dye has gone.
    package static let lifetime: Int = 760

    private var shown: Grid
    private var spare: Grid
    private let current: Grid
    private let kernel: any WaterKernel
    private var stepsLeft: Int = 0
    private var pieces: Int = 1

    /// The current follows the contours of `eddies`, at one cell a step where that changes by 1 in a cell.
    package init(size: PixelSize, kernel: any Kernel, eddies: (PixelPoint) -> Float) {
        var area: PixelRect = Grid.cells(of: size, margin: 8)
        area.x = area.x.lowerBound..<area.x.lowerBound + (area.x.count + 15) / 16 * 16
        shown = Grid(area, layers: 3, entryBytes: 2)
        spare = Grid(area, layers: 3, entryBytes: 2)
        current = Grid(area, layers: 2, entryBytes: 2)
        self.kernel = kernel.water
        spare.fill(layer: 0) { eddies($0) / 4 }
        for y in area.y.dropFirst().dropLast() {
            for x in area.x.dropFirst().dropLast() {
                func half(_ from: Int16, _ to: Int16) -> Int16 {
                    Int16((2 * (Int(to) - Int(from))).clamped(to: -3000...3000))
                }
                current.plane.shorts(y, 0)[x] = half(spare.plane.shorts(y - 1)[x], spare.plane.shorts(y + 1)[x])
                current.plane.shorts(y, 1)[x] = half(spare.plane.shorts(y)[x + 1], spare.plane.shorts(y)[x - 1])
            }
        }
        spare.clear()
    }

    package var isClear: Bool { stepsLeft == 0 }
    var plane: Plane { shown.plane }

    /// Black outside the field.
    package subscript(x: Int, y: Int) -> Color {
        guard shown.area.x.contains(x), shown.area.y.contains(y) else { return .black }
        func level(_ layer: Int) -> Float { Float(plane.shorts(y, layer)[x]) / 16384 }
        return Color(red: level(0), green: level(1), blue: level(2))
    }

    /// Brings the water within `radius` pixels towards a colour, at the middle by `amount`.
    package func release(_ color: Color, at point: PixelPoint, radius: Float, amount: Float) {
        guard abs(point.x) < 1e6, abs(point.y) < 1e6, amount > 0 else { return }
        let (middleX, middleY): (Float, Float) = (point.x / Float(Grid.cell) - 0.5, point.y / Float(Grid.cell) - 0.5)
        let reach: Float = (radius / Float(Grid.cell)).clamped(to: 2...40)
        let target: SIMD3<Float> = SIMD3(color.red, color.green, color.blue) * 16383
        let columns = (Int(middleX - reach)..<Int(middleX + reach) + 1).clamped(to: shown.area.x)
        let rows = (Int(middleY - reach)..<Int(middleY + reach) + 1).clamped(to: shown.area.y)
        guard !columns.isEmpty, !rows.isEmpty else { return }
        stepsLeft = Self.lifetime
        let levels = SIMD3<Int32>(target.clamped(lowerBound: .zero, upperBound: SIMD3(repeating: 16383)))
        let most = Int32(min(1, amount) * 32767)
        let plane = plane
        let count = columns.count
        // Whole numbers in plain loops, which the compiler turns into vectors.
        withUnsafeTemporaryAllocation(of: Int32.self, capacity: 2 * 84) { table in
            func square(_ offset: Float) -> Int32 { Int32(min(1, offset * offset / (reach * reach)) * 32767) }
            for x in 0..<count { table[x] = square(Float(columns.lowerBound + x) - middleX) }
            for y in rows {
                let room = 32767 - square(Float(y) - middleY)
                for x in 0..<count {
                    let inside = max(0, room &- table[x])
                    table[84 &+ x] = (((inside &* inside) >> 15) &* most) >> 15
                }
                for layer in 0..<3 {
                    let line = plane.shorts(y, layer) + columns.lowerBound
                    let level = levels[layer]
                    for x in 0..<count {
                        line[x] &+= Int16(truncatingIfNeeded: ((level &- Int32(line[x])) &* table[84 &+ x]) >> 15)
                    }
                }
            }
        }
    }

    package func step(workers: Workers) {
        guard stepsLeft > 1 else { return clear() }
        pieces = workers.pieces(forCells: shown.area)
        workers.run(self, pieces: pieces, alone: pieces == 1)
        swap(&shown, &spare)
        stepsLeft -= 1
    }

    /// Takes over the dye of a field with 1 / `ratio` of the cells.
    package func carryOn(from old: DyeField, ratio: SIMD2<Float>) {
        clear()
        guard !old.isClear else { return }
        stepsLeft = old.stepsLeft
        let source = old.plane
        let target = plane
        for layer in 0..<3 {
            shown.resample(from: old.shown, ratio: ratio) { x, y in
                Float(source.shorts(y, layer)[x])
            } write: { x, y, value in
                target.shorts(y, layer)[x] = Int16(value)
            }
        }
    }

    package func clear() {
        if !isClear { shown.clear() }
        stepsLeft = 0
    }

    package func perform(piece: Int, worker: Int) {
        kernel.stir(
            DyePass(old: shown.plane, new: spare.plane, current: current.plane, columns: shown.area.x),
            rows: shown.area.y.piece(piece, of: pieces))
    }
}
