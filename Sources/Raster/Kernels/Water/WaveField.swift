import Glibc

/// The height of the water, on cells of four pixels. It moves by fixed steps.
package final class WaveField: Job {
    /// Which sides of the picture have more pond beyond them, and so no bank.
    package struct OpenSides: Sendable {
        package var left: Bool = false
        package var top: Bool = false
        package var right: Bool = false
        package var bottom: Bool = false

        package init() {}
    }

    private struct Press {
        /// In cells.
        let middle: SIMD2<Float>
        let sigma: Float
        let pressure: Float
        let area: PixelRect
    }

    /// Cells from the picture to a bank, and to where waves have died away in open water.
    private static let bankMargin: Int = 12
    private static let openMargin: Int = 108
    /// The most cells from a press's middle to its edge.
    private static let longestReach: Int = 32

    let grid: Grid
    /// True while every cell is zero.
    package private(set) var isFlat: Bool = true
    private let kernel: any WaterKernel
    private let shores: Storage
    /// They wait for the next step, where each worker applies them to its own rows.
    private var presses: [Press] = []
    /// For each row of cells, the runs that are land. Empty when there is none.
    private var land: [[Range<Int>]] = []
    private var pass: WavePass?
    private var isStraining: Bool = true
    private var pieces: Int = 1

    package init(size: PixelSize, open: OpenSides = OpenSides(), kernel: any Kernel) {
        func widen(_ cells: Range<Int>, _ before: Bool, _ after: Bool) -> Range<Int> {
            -(before ? Self.openMargin : Self.bankMargin)..<cells.count + (after ? Self.openMargin : Self.bankMargin)
        }
        func kept(beyond cells: Int, isOpen: Bool) -> Float {
            let share: Float = isOpen ? Float(cells - Self.openMargin + 56) / 56 : Float(cells) / Float(Self.bankMargin)
            return share > 0 ? 1 - (isOpen ? 0.2 : 0.03) * share * share : 1
        }
        let inner: PixelRect = Grid.cells(of: size, margin: 0)
        let area: PixelRect = PixelRect(
            x: widen(inner.x, open.left, open.right), y: widen(inner.y, open.top, open.bottom))
        let across: [Float] = area.x.map {
            kept(beyond: -$0, isOpen: open.left) * kept(beyond: $0 + 1 - inner.x.count, isOpen: open.right)
        }
        let down: [Float] = area.y.map {
            kept(beyond: -$0, isOpen: open.top) * kept(beyond: $0 + 1 - inner.y.count, isOpen: open.bottom)
        }
        grid = Grid(area, layers: 3, entryBytes: 4, spareRows: WaterView.widestMargin)
        shores = Storage(byteCount: 4 * (across.count + down.count))
        shores.address.copyMemory(from: across + down, byteCount: shores.byteCount)
        self.kernel = kernel.water
        presses.reserveCapacity(512)
    }

    /// The cells that are simulated. Cell (x, y) has its centre at pixel (4x + 2, 4y + 2).
    package var cells: PixelRect { grid.area }

    /// The same in pixels.
    package var pixels: PixelRect {
        PixelRect(
            x: cells.x.lowerBound * Grid.cell..<cells.x.upperBound * Grid.cell,
            y: cells.y.lowerBound * Grid.cell..<cells.y.upperBound * Grid.cell)
    }

    /// Zero outside `cells`.
    package subscript(x: Int, y: Int) -> (height: Float, velocity: Float) {
        guard cells.x.contains(x), cells.y.contains(y) else { return (0, 0) }
        return (grid.plane.floats(y, 0)[x], grid.plane.floats(y, 1)[x])
    }

    /// The water stays flat on land, so waves rebound from it.
    package func setLand(_ isLand: (PixelPoint) -> Bool) {
        land = cells.y.map { y in
            cells.x.reduce(into: []) { runs, x in
                guard isLand(PixelPoint(x: Float(x * Grid.cell + 2), y: Float(y * Grid.cell + 2))) else { return }
                runs.append((runs.last?.upperBound == x ? runs.removeLast().lowerBound : x)..<x + 1)
            }
        }
    }

    private func flattenLand(rows: Range<Int>) {
        guard !land.isEmpty else { return }
        for y in rows {
            for run in land[y - cells.y.lowerBound] {
                for layer in 0..<2 {
                    grid.plane.floats(y, layer).advanced(by: run.lowerBound).update(repeating: 0, count: run.count)
                }
            }
        }
    }

    /// A bell of pressure for the next step, `width` pixels in standard deviation. It adds no water.
    package func press(at point: PixelPoint, width: Float, pressure: Float) {
        guard abs(point.x) < 1e6, abs(point.y) < 1e6 else { return }
        let sigma = (width / Float(Grid.cell)).clamped(to: 1.3...7)
        let reach = Int(4.5 * sigma) + 1
        let middle = SIMD2(point.x, point.y) / Float(Grid.cell) - 0.5
        func span(around middle: Float, within limits: Range<Int>) -> Range<Int> {
            let next = Int(middle.rounded(.down)) + 1
            return (next - reach..<next + reach).clamped(to: limits)
        }
        let area = PixelRect(x: span(around: middle.x, within: cells.x), y: span(around: middle.y, within: cells.y))
        guard !area.x.isEmpty, !area.y.isEmpty else { return }
        if presses.count == presses.capacity {
            applyPresses(to: cells.y)
            presses.removeAll(keepingCapacity: true)
        }
        presses.append(Press(middle: middle, sigma: sigma, pressure: pressure, area: area))
        isFlat = false
    }

    private func applyPresses(to rows: Range<Int>) {
        let side = 2 * Self.longestReach
        withUnsafeTemporaryAllocation(of: Float.self, capacity: 2 * side) { table in
            for press in presses where press.area.y.overlaps(rows) {
                /// The bell along one axis, and its second derivative.
                func profile(at cell: Int, from middle: Float) -> (bell: Float, curve: Float) {
                    let offset = (Float(cell) - middle) / press.sigma
                    let bell = expf(-0.5 * offset * offset)
                    return (bell, bell * (offset * offset - 1) / (press.sigma * press.sigma))
                }
                let columns = press.area.x
                for x in 0..<columns.count {
                    (table[x], table[side + x]) = profile(at: columns.lowerBound + x, from: press.middle.x)
                }
                for y in press.area.y.clamped(to: rows) {
                    let down = profile(at: y, from: press.middle.y)
                    let bell = down.bell * press.pressure
                    let curve = down.curve * press.pressure
                    let velocity = grid.plane.floats(y, 1) + columns.lowerBound
                    for x in 0..<columns.count { velocity[x] += table[x] * curve + table[side &+ x] * bell }
                }
            }
        }
    }

    package func step(_ physics: WavePhysics, workers: Workers) {
        guard !isFlat else { return }
        let kept: UnsafeMutablePointer<Float> = shores.address.assumingMemoryBound(to: Float.self)
        pass = WavePass(
            field: grid.plane, columns: cells.x, keptAcross: kept - cells.x.lowerBound,
            keptDown: kept + cells.x.count - cells.y.lowerBound, physics: physics)
        pieces = workers.pieces(forCells: cells)
        isStraining = true
        workers.run(self, pieces: pieces, alone: pieces == 1)
        presses.removeAll(keepingCapacity: true)
        isStraining = false
        workers.run(self, pieces: pieces, alone: pieces == 1)
    }

    /// Takes over the waves of a field with 1 / `ratio` of the cells, and makes them `gain` times as high.
    package func carryOn(from old: WaveField, ratio: SIMD2<Float>, gain: Float) {
        flatten()
        guard !old.isFlat else { return }
        isFlat = false
        let source = old.grid.plane
        let target = grid.plane
        let area = cells
        for layer in 0..<2 {
            grid.resample(from: old.grid, ratio: ratio) { x, y in
                source.floats(y, layer)[x]
            } write: { x, y, value in
                // The banks lie elsewhere, and a wave cut off at one would ring.
                let across = min(x &- area.x.lowerBound, area.x.upperBound &- 1 &- x)
                let down = min(y &- area.y.lowerBound, area.y.upperBound &- 1 &- y)
                target.floats(y, layer)[x] = value * gain * Float(min(across, down, 8)) / 8
            }
        }
    }

    package func flatten() {
        if !isFlat { grid.clear() }
        presses.removeAll(keepingCapacity: true)
        isFlat = true
    }

    package func perform(piece: Int, worker: Int) {
        guard let pass else { return }
        let rows: Range<Int> = cells.y.piece(piece, of: pieces)
        guard isStraining else {
            kernel.move(pass, rows: rows)
            return flattenLand(rows: rows)
        }
        // A cell's strain takes only its own velocity, so no piece has to wait for another's presses.
        applyPresses(to: rows)
        kernel.strain(pass, rows: rows)
    }
}

extension Workers {
    /// A small grid is done before another thread has woken.
    func pieces(forCells area: PixelRect) -> Int { (area.x.count * area.y.count / 20_000).clamped(to: 1...count) }
}
