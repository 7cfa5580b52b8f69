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
    private let profile: Storage = Storage(byteCount: 4 * 2 * longestReach * 4)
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

    /// One step's worth of a bell of pressure, `width` pixels in standard deviation. It adds no water.
    package func press(at point: PixelPoint, width: Float, pressure: Float) {
        guard abs(point.x) < 1e6, abs(point.y) < 1e6 else { return }
        let sigma: Float = (width / Float(Grid.cell)).clamped(to: 1.3...7)
        let reach: Int = Int(4.5 * sigma) + 1
        let table: UnsafeMutablePointer<Float> = profile.address.assumingMemoryBound(to: Float.self)
        let side: Int = 2 * Self.longestReach
        /// The bell along one axis, and after it its second derivative.
        func tabulate(_ pixel: Float, within limits: Range<Int>, into bell: UnsafeMutablePointer<Float>) -> Range<Int> {
            let middle: Float = pixel / Float(Grid.cell) - 0.5
            let next: Int = Int(middle.rounded(.down)) + 1
            let span: Range<Int> = (next - reach..<next + reach).clamped(to: limits)
            for index in 0..<span.count {
                let offset: Float = (Float(span.lowerBound + index) - middle) / sigma
                bell[index] = expf(-0.5 * offset * offset)
                bell[side + index] = bell[index] * (offset * offset - 1) / (sigma * sigma)
            }
            return span
        }
        let columns: Range<Int> = tabulate(point.x, within: cells.x, into: table)
        guard !columns.isEmpty else { return }
        for (row, y) in tabulate(point.y, within: cells.y, into: table + 2 * side).enumerated() {
            let (bell, curve): (Float, Float) = (table[2 * side + row] * pressure, table[3 * side + row] * pressure)
            let velocity: UnsafeMutablePointer<Float> = grid.plane.floats(y, 1) + columns.lowerBound
            for x in 0..<columns.count { velocity[x] += table[x] * curve + table[side &+ x] * bell }
            isFlat = false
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
        isStraining = false
        workers.run(self, pieces: pieces, alone: pieces == 1)
    }

    package func flatten() {
        if !isFlat { grid.clear() }
        isFlat = true
    }

    package func perform(piece: Int, worker: Int) {
        guard let pass else { return }
        let rows: Range<Int> = cells.y.piece(piece, of: pieces)
        if isStraining { kernel.strain(pass, rows: rows) } else { kernel.move(pass, rows: rows) }
    }
}

extension Workers {
    /// A small grid is done before another thread has woken.
    func pieces(forCells area: PixelRect) -> Int { (area.x.count * area.y.count / 20_000).clamped(to: 1...count) }
}
