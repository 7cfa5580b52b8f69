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
        /// As `worstArea`, in a window of a third of the picture each way, whichever was asked for.
        package var deskArea: Double = 0

        package var passes: Bool { worstArea <= FlashMeter.limit }
    }

    package static let framesPerSecond: Int = 60
    package static let limit: Double = 0.25

    package let size: PixelSize
    /// The side of the squares over which light is averaged, in pixels.
    package let cellSide: Int
    package private(set) var reading: Reading = Reading()
    private let grid: PixelSize
    private let deskCells: PixelSize
    private var cells: [FlashCell]
    private var columnLight: [UInt64]
    private var rowLight: [Tone]
    /// The flashing cells: of either kind, general and red.
    private var windows: FlashWindows
    private var frame: Int = 0

    /// `window` is the side of a square, in pixels. Without it, a window is a third of the picture wide and high.
    package init(size: PixelSize, window: Int? = nil) {
        let side = Self.cellSide(of: size)
        func cellCount(window: Int?) -> PixelSize {
            func count(_ pixels: Int) -> Int { max(1, (min(pixels, window ?? pixels / 3) + side / 2) / side) }
            return PixelSize(width: count(size.width), height: count(size.height))
        }
        (self.size, cellSide) = (size, side)
        grid = PixelSize(width: (size.width + side - 1) / side, height: (size.height + side - 1) / side)
        deskCells = cellCount(window: nil)
        cells = [FlashCell](repeating: FlashCell(), count: grid.width * grid.height)
        columnLight = [UInt64](repeating: 0, count: size.width)
        rowLight = [Tone](repeating: .zero, count: grid.width)
        windows = FlashWindows(grid: grid, window: cellCount(window: window))
    }

    static func cellSide(of size: PixelSize) -> Int { max(1, (max(size.width, size.height) + 160) / 320) }

    /// The window in pixels, after rounding to whole cells.
    package var window: PixelSize {
        PixelSize(
            width: min(size.width, windows.window.width * cellSide),
            height: min(size.height, windows.window.height * cellSide))
    }

    package mutating func add(_ picture: Picture) {
        precondition(picture.size == size)
        for row in 0..<grid.height {
            let rows: Range<Int> = row * cellSide..<min(size.height, (row + 1) * cellSide)
            sumLight(of: picture, rows: rows)
            windows.setRow(row) { [grid, cellSide, size] column in
                let pixels = rows.count * min(cellSide, size.width - column * cellSide)
                cells[row * grid.width + column].add(rowLight[column] / Float(pixels * 65535), after: 1)
                let kinds = cells[row * grid.width + column].flashesTooOften
                return SIMD4(kinds.general || kinds.red ? 1 : 0, kinds.general ? 1 : 0, kinds.red ? 1 : 0, 0)
            }
        }
        if windows.total.x > 0 { searchWindows() }
        frame += 1
    }

    private mutating func sumLight(of picture: Picture, rows: Range<Int>) {
        let (light, pixels): ([UInt64], [UInt32]) = (linearLight, picture.pixels)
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
        let most = windows.most
        let area = Double(windows.area)
        if Double(most.x) / area > reading.worstArea {
            reading.worstArea = Double(most.x) / area
            reading.worstTime = Double(frame) / Double(Self.framesPerSecond)
        }
        let desk = windows.with(window: deskCells)
        reading.deskArea = max(reading.deskArea, Double(desk.most.x) / Double(desk.area))
        reading.generalArea = max(reading.generalArea, Double(most.y) / area)
        reading.redArea = max(reading.redArea, Double(most.z) / area)
    }
}
