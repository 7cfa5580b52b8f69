import Raster

/// Where the guard holds pixels back, and how firmly. It takes hold at once, and lets go slowly.
struct FlashHold {
    /// Seconds to let go of a full hold, and to stop watching.
    private static let release: SIMD2<Float> = SIMD2(2.5, 1)
    /// How far beyond a window a hold fades out, in windows.
    private static let softEdge: Float = 0.8

    private let windows: (places: PixelSize, cells: PixelSize, grid: PixelSize)
    /// For each place of a window: the hold from 0 to 1, and above 0 while it is watched.
    private var grips: [SIMD2<Float>]
    /// For each row of places, the columns from the first that is watched to the last.
    private var watched: [Range<Int>]
    /// The grips, spread sideways to the afterimage's corners.
    private var spread: [SIMD2<Float>]
    private(set) var firmest: Float = 0
    private(set) var isWatching: Bool = false

    init(_ counts: FlashWindows, cornersPerRow: Int) {
        windows = (counts.places, counts.window, counts.grid)
        grips = Array(repeating: .zero, count: counts.places.width * counts.places.height)
        watched = Array(repeating: 0..<0, count: counts.places.height)
        spread = Array(repeating: .zero, count: counts.places.height * cornersPerRow)
    }

    /// `wanted` gives the hold for a place, and whether to watch it.
    @inline(__always) mutating func update(
        seconds: Float, wanted: (_ column: Int, _ row: Int, _ isHeld: Bool) -> (Float, Bool)
    ) {
        let easing = seconds / Self.release
        var most = SIMD2<Float>.zero
        for row in 0..<windows.places.height {
            var span = 0..<0
            for column in 0..<windows.places.width {
                let index = row * windows.places.width + column
                let (hold, watch) = wanted(column, row, grips[index].x > 0.8)
                let firm = max(hold, grips[index].x - easing.x)
                grips[index] = SIMD2(firm, watch || firm > 0 ? 1 : max(0, grips[index].y - easing.y))
                most = SIMD2(max(most.x, firm), max(most.y, grips[index].y))
                if grips[index].y > 0 { span = (span.isEmpty ? column : span.lowerBound)..<column + 1 }
            }
            watched[row] = span
        }
        firmest = most.x
        isWatching = most.y > 0
    }

    /// Sets the corners for a picture of that size, and a frame that lasts that many sixtieths of a second. Returns
    /// the share of them that hold anything back.
    mutating func shape(_ afterimage: Afterimage, size: PixelSize, sixtieths: Float) -> Float {
        let corners = afterimage.grid
        let places = windows.places
        let rows = (watched.firstIndex { !$0.isEmpty } ?? 0)..<(watched.lastIndex { !$0.isEmpty } ?? -1) + 1
        var held = 0
        for column in 0..<corners.width {
            let reach = Reach(
                corner: column, pixels: size.width, cells: windows.grid.width, window: windows.cells.width)
            for row in rows {
                spread[row * corners.width + column] = reach.firmest(among: watched[row]) {
                    grips[row * places.width + $0]
                }
            }
        }
        for row in 0..<corners.height {
            let reach = Reach(
                corner: row, pixels: size.height, cells: windows.grid.height, window: windows.cells.height)
            for column in 0..<corners.width {
                let grip = reach.firmest(among: rows) { spread[$0 * corners.width + column] }
                let free = 1 - grip.x
                var corner = Afterimage.Corner()
                // Cubed, because a picture looks held only when very little of each new frame gets through.
                let kept = 1 - free * free * free
                corner.kept = kept / (kept + (1 - kept) * sixtieths)
                corner.isWatched = grip.y > 0
                afterimage.corners[row * afterimage.cornersPerRow + column] = corner
                if corner.kept > 0 { held += 1 }
            }
        }
        return Float(held) / Float(corners.width * corners.height)
    }

    /// The places of a window, along one axis, that bear on one corner.
    private struct Reach {
        private let places: Range<Int>
        /// The place of the window that is centred on the corner, and how far from it a hold is whole, and gone.
        private let center: Float
        private let whole: Float
        private let gone: Float

        init(corner: Int, pixels: Int, cells: Int, window: Int) {
            let cellsPerSquare = Float(Afterimage.side * cells) / Float(pixels)
            center = Float(corner) * cellsPerSquare - Float(window) / 2
            // A square more than the window, because the hold slopes from corner to corner.
            whole = Float(window) / 2 + cellsPerSquare
            gone = whole + FlashHold.softEdge * Float(window)
            places = (Int(center - gone)..<Int(center + gone) + 1).clamped(to: 0..<cells - window + 1)
        }

        @inline(__always) func firmest(among watched: Range<Int>, _ grip: (Int) -> SIMD2<Float>) -> SIMD2<Float> {
            var most = SIMD2<Float>.zero
            for place in places.clamped(to: watched) {
                let share = min(1, (gone - abs(Float(place) - center)) / (gone - whole))
                let weighed = grip(place) * share
                most = SIMD2(max(most.x, weighed.x), max(most.y, weighed.y))
            }
            return most
        }
    }
}
