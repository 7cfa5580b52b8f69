import Glibc
import Raster
import Touch

/// Keeps what is shown within the flash limits. It measures each frame as it is drawn, asks the picture to be calmer
/// when that nears the limit, and holds pixels back where that is not enough.
package final class FlashGuard: Drawing {
    package struct Report: Equatable, Sendable {
        package var calm: Float = 0
        /// The share of the picture whose pixels are held back.
        package var heldArea: Float = 0
        /// How long each has gone on, in all.
        package var calmedFor: Interval = .zero
        package var heldFor: Interval = .zero

        package init() {}
    }

    /// A cell fails at its seventh turn within a second. Each lane is for those with at least 3, 4, 5 and 6.
    private static let turns: SIMD4<Int32> = SIMD4(3, 4, 5, 6)
    /// Shares of a window at which calm starts to rise, and at which pixels are remembered.
    private static let restless: SIMD4<Float> = SIMD4(0.62, 0.34, 0.18, 0.09)
    private static let near: SIMD4<Float> = SIMD4(0.9, 0.4, 0.2, 0.1)
    /// At the end of the second, nothing in the window changes, so no cell gets its seventh turn.
    private static let slowing: (five: ClosedRange<Float>, six: ClosedRange<Float>) = (0.36...0.6, 0.17...0.25)
    /// Calm a second.
    private static let calming: Float = 5
    private static let relaxing: Float = 0.2
    private static let probesPerWindow: Float = 8

    package private(set) var report: Report = Report()
    private let probes: LightProbes
    private let afterimage: Afterimage
    private var cells: [FlashCell]
    private var turnCounts: [Int32]
    private var windows: FlashWindows
    private var hold: FlashHold
    private var subject: (any Drawing)?
    private var lastTime: Instant?
    private var toldCalm: Float = 0
    private var isRemembering: Bool = false

    /// `window` is the side of 10° of view, in pixels.
    package init(size: PixelSize, window: Int) {
        let long = Float(max(size.width, size.height))
        let pitch = max(3, long / 240, min(Float(window) / Self.probesPerWindow, long / 110))
        func cellCount(across pixels: Int) -> Int { max(1, Int(Float(pixels) / pitch + 0.5)) }
        let grid = PixelSize(width: cellCount(across: size.width), height: cellCount(across: size.height))
        let side = min(cellCount(across: window), grid.width, grid.height)
        probes = LightProbes(grid: grid)
        afterimage = Afterimage(size: size)
        cells = Array(repeating: FlashCell(), count: grid.width * grid.height)
        turnCounts = Array(repeating: 0, count: cells.count)
        windows = FlashWindows(grid: grid, window: PixelSize(width: side, height: side))
        hold = FlashHold(windows, cornersPerRow: afterimage.cornersPerRow)
    }

    /// False until the picture is its own again.
    package var isAtRest: Bool { report.calm == 0 && toldCalm == 0 && !hold.isWatching && !isRemembering }
    private var isHolding: Bool { hold.firmest > 0 }

    func calm(_ animation: any Animation) {
        toldCalm = report.calm
        animation.setCalm(toldCalm)
    }

    /// Before a frame. The guard is then drawn in place of `drawing`.
    func prepare(for drawing: any Drawing, at now: Instant, changes: inout Damage) {
        subject = drawing
        probes.layOut(on: changes.size, side: FlashMeter.cellSide(of: changes.size))
        guard hold.isWatching || isRemembering else { return }
        let sixtieths = Float(60 * (now - (lastTime ?? now)).seconds).clamped(to: 0.1...60)
        afterimage.layOut(on: changes.size)
        report.heldArea = hold.shape(afterimage, size: changes.size, sixtieths: sixtieths)
        afterimage.markChanges(in: &changes)
        isRemembering = hold.isWatching
    }

    package func draw(on band: inout Band) {
        subject?.draw(on: &band)
        if isRemembering { afterimage.apply(to: &band) }
        probes.read(band)
    }

    /// After a frame, drawn or not. `brightness` is what the pixels were then dimmed to.
    func measure(at now: Instant, brightness: Float) {
        subject = nil
        let elapsed = max(.zero, now - (lastTime ?? now))
        count(frames: Self.frameNumber(at: now) - Self.frameNumber(at: now - elapsed), gain: powf(brightness, 2.2))
        lastTime = now
        let seconds = Float(elapsed.seconds)
        let area = Float(windows.area)
        let isQuiet = all(SIMD4<Float>(windows.total) .< Self.restless * (area / 2))
        let worst = isQuiet ? .zero : SIMD4<Float>(windows.most) / area
        if report.calm > 0 { report.calmedFor += elapsed }
        if isHolding { report.heldFor += elapsed }

        let pressure = isHolding ? 2 : (worst / Self.restless).max()
        let rise = Self.calming * min(1, pressure - 1) * min(0.1, seconds)
        let fall = Self.relaxing * min(1, 2 * (1 - pressure)) * seconds
        report.calm = (report.calm + (pressure > 1 ? rise : -fall)).clamped(to: 0...1)

        guard hold.isWatching || any(worst .>= Self.near) else { return }
        hold.update(seconds: seconds) { [windows] column, row in
            let shares = SIMD4<Float>(windows.count(column: column, row: row)) / area
            let five = shares.z.ramp(Self.slowing.five.lowerBound, Self.slowing.five.upperBound)
            let six = shares.w.ramp(Self.slowing.six.lowerBound, Self.slowing.six.upperBound)
            return (max(0.7 * five, six), any(shares .>= Self.near))
        }
    }

    private static func frameNumber(at time: Instant) -> Int {
        Int((time.secondsSinceStart * Double(FlashMeter.framesPerSecond)).rounded())
    }

    private func count(frames: Int, gain: Float) {
        // Held in locals, which spares each cell a check that nobody else is using the arrays.
        var cells: [FlashCell] = []
        var turnCounts: [Int32] = []
        swap(&cells, &self.cells)
        swap(&turnCounts, &self.turnCounts)
        probes.forEachLight { index, light in
            cells[index].add(light * gain, after: frames)
            turnCounts[index] = Int32(truncatingIfNeeded: cells[index].mostTurns)
        }
        let width = windows.grid.width
        for row in 0..<windows.grid.height {
            windows.setRow(row) {
                SIMD4<Int32>.zero.replacing(with: 1, where: Self.turns .<= turnCounts[row &* width &+ $0])
            }
        }
        swap(&cells, &self.cells)
        swap(&turnCounts, &self.turnCounts)
    }
}

extension FlashGuard {
    package static let setting: Setting<Bool?> = Setting(
        "general.flash_guard", ValueFormat.toggle.or("auto"), default: nil,
        "Keeps flashing within WCAG 2.3.1's limits, as measured. auto is on for a screen, and off in render and bench.")

    /// For a picture in memory, where `auto` is off.
    package convenience init?(askedBy settings: Settings, size: PixelSize) {
        guard settings[Self.setting] == true else { return nil }
        self.init(size: size, window: Self.window(on: size, longSide: nil))
    }

    /// 10° of view at arm's length is 88 mm, and no more than a third of the screen. One whose width in millimetres is
    /// not known counts as 55 inches.
    package static func window(on size: PixelSize, longSide millimetres: Int?) -> Int {
        let pixels = 88 * Double(max(size.width, size.height)) / Double(millimetres ?? 1207)
        return max(1, min(Int(pixels + 0.5), min(size.width, size.height) / 3))
    }
}
