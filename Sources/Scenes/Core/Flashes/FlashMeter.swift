import Glibc
import Raster

/// Measures a film against WCAG 2.3.1's general and red flash thresholds. Give it 60 pictures a second, in order.
package struct FlashMeter {
    package struct Reading: Equatable, Sendable {
        /// The largest share of any window that flashed more than three times within a second.
        package var worstArea: Double = 0
        /// The same, counting only changes of luminance, and only changes to and from red.
        package var generalArea: Double = 0
        package var redArea: Double = 0
        /// When `worstArea` was first reached, in seconds from the first picture.
        package var worstTime: Double = 0

        package var passes: Bool { worstArea <= FlashMeter.limit }
    }

    package static let framesPerSecond: Int = 60
    package static let limit: Double = 0.25

    /// Linear light for each level of red, then green, then blue, placed so that one addition sums all three.
    private static let light: [UInt64] = (0..<768).map { (index: Int) -> UInt64 in
        let level: Double = Double(index % 256) / 255
        let linear: Double = level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
        return UInt64((linear * 65535).rounded()) << UInt64(index / 256 * 21)
    }

    package let size: PixelSize
    /// The side of the squares over which light is averaged, in pixels.
    package let cellSide: Int
    package private(set) var reading: Reading = Reading()
    private let grid: PixelSize
    private let windowCells: PixelSize
    private var cells: [FlashCell]
    private var columnLight: [UInt64]
    private var rowLight: [Tone]
    /// For each corner of the grid, the flashing cells above and left of it: of either kind, general and red.
    private var totals: [SIMD4<Int32>]
    private var frame: Int = 0

    /// `window` is the side of a square, in pixels. Without it, a window is a third of the picture wide and high.
    package init(size: PixelSize, window: Int? = nil) {
        let side: Int = max(1, (max(size.width, size.height) + 160) / 320)
        func cellCount(across pixels: Int) -> Int { max(1, (min(pixels, window ?? pixels / 3) + side / 2) / side) }
        (self.size, cellSide) = (size, side)
        grid = PixelSize(width: (size.width + side - 1) / side, height: (size.height + side - 1) / side)
        windowCells = PixelSize(width: cellCount(across: size.width), height: cellCount(across: size.height))
        cells = [FlashCell](repeating: FlashCell(), count: grid.width * grid.height)
        columnLight = [UInt64](repeating: 0, count: size.width)
        rowLight = [Tone](repeating: .zero, count: grid.width)
        totals = [SIMD4<Int32>](repeating: .zero, count: (grid.width + 1) * (grid.height + 1))
    }

    /// The window in pixels, after rounding to whole cells.
    package var window: PixelSize {
        PixelSize(
            width: min(size.width, windowCells.width * cellSide),
            height: min(size.height, windowCells.height * cellSide))
    }

    package mutating func add(_ picture: Picture) {
        precondition(picture.size == size)
        for row in 0..<grid.height {
            let rows: Range<Int> = row * cellSide..<min(size.height, (row + 1) * cellSide)
            sumLight(of: picture, rows: rows)
            var flashing: SIMD4<Int32> = .zero
            for column in 0..<grid.width {
                let pixels: Int = rows.count * min(cellSide, size.width - column * cellSide)
                let kinds: (general: Bool, red: Bool) = cells[row * grid.width + column]
                    .add(rowLight[column] / Float(pixels * 65535))
                flashing &+= SIMD4(kinds.general || kinds.red ? 1 : 0, kinds.general ? 1 : 0, kinds.red ? 1 : 0, 0)
                let above: Int = row * (grid.width + 1) + column + 1
                totals[above + grid.width + 1] = totals[above] &+ flashing
            }
        }
        if totals[totals.count - 1].x > 0 { searchWindows() }
        frame += 1
    }

    private mutating func sumLight(of picture: Picture, rows: Range<Int>) {
        let (light, pixels): ([UInt64], [UInt32]) = (Self.light, picture.pixels)
        // Knowing the count here spares a check at every look-up.
        precondition(light.count == 768)
        var sums: [UInt64] = []
        swap(&sums, &columnLight)
        defer { swap(&sums, &columnLight) }
        for x in sums.indices { sums[x] = 0 }
        for y in rows {
            let start: Int = y * size.width
            for x in sums.indices {
                let pixel: Int = Int(pixels[start &+ x])
                sums[x] &+= light[pixel >> 16 & 255] &+ light[256 &+ pixel >> 8 & 255] &+ light[512 &+ pixel & 255]
            }
        }
        for column in 0..<grid.width {
            var total: (x: UInt64, y: UInt64, z: UInt64) = (0, 0, 0)
            for x in column * cellSide..<min(size.width, (column + 1) * cellSide) {
                total = (total.x &+ sums[x] & 0x1FFFFF, total.y &+ sums[x] >> 21 & 0x1FFFFF, total.z &+ sums[x] >> 42)
            }
            rowLight[column] = Tone(Float(total.x), Float(total.y), Float(total.z))
        }
    }

    private mutating func searchWindows() {
        var most: SIMD4<Int32> = .zero
        let down: Int = windowCells.height * (grid.width + 1)
        for row in 0...grid.height - windowCells.height {
            for column in 0...grid.width - windowCells.width {
                let left: Int = row * (grid.width + 1) + column
                let right: Int = left + windowCells.width
                let count: SIMD4<Int32> = totals[right + down] &- totals[left + down] &- totals[right] &+ totals[left]
                most.replace(with: count, where: count .> most)
            }
        }
        let area: Double = Double(windowCells.width * windowCells.height)
        if Double(most.x) / area > reading.worstArea {
            reading.worstArea = Double(most.x) / area
            reading.worstTime = Double(frame) / Double(Self.framesPerSecond)
        }
        reading.generalArea = max(reading.generalArea, Double(most.y) / area)
        reading.redArea = max(reading.redArea, Double(most.z) / area)
    }
}
