import Raster

/// Counts cells, of up to four kinds at once, in every place that a window can take on a grid.
struct FlashWindows {
    let grid: PixelSize
    /// In cells.
    private(set) var window: PixelSize
    /// For each corner of the grid, the cells above and left of it.
    private var totals: [SIMD4<Int32>]

    init(grid: PixelSize, window: PixelSize) {
        self.grid = grid
        self.window = window
        totals = Array(repeating: .zero, count: (grid.width + 1) * (grid.height + 1))
    }

    /// The same counts, for a window of another size.
    func with(window other: PixelSize) -> FlashWindows {
        var copy = self
        copy.window = other
        return copy
    }

    var area: Int { window.width * window.height }
    /// How many places a window has, across and down.
    var places: PixelSize { PixelSize(width: grid.width - window.width + 1, height: grid.height - window.height + 1) }
    var total: SIMD4<Int32> { totals[totals.count - 1] }

    /// Rows come in order from the top. `kinds` has a 1 for each kind that the cell in a column is of.
    @inline(__always) mutating func setRow(_ row: Int, kinds: (_ column: Int) -> SIMD4<Int32>) {
        var sum = SIMD4<Int32>.zero
        let above = row * (grid.width + 1) + 1
        for column in 0..<grid.width {
            sum &+= kinds(column)
            totals[above &+ column &+ grid.width &+ 1] = totals[above &+ column] &+ sum
        }
    }

    /// In the window whose top left cell that is.
    @inline(__always) func count(column: Int, row: Int) -> SIMD4<Int32> {
        let left = row &* (grid.width &+ 1) &+ column
        let right = left &+ window.width
        let down = window.height &* (grid.width &+ 1)
        return totals[right &+ down] &- totals[left &+ down] &- totals[right] &+ totals[left]
    }

    /// The largest count of each kind.
    var most: SIMD4<Int32> {
        var most = SIMD4<Int32>.zero
        for row in 0..<places.height {
            for column in 0..<places.width {
                let count = count(column: column, row: row)
                most.replace(with: count, where: count .> most)
            }
        }
        return most
    }
}
