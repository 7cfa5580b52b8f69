/// Slows how fast pixels change, by mixing into each frame a share of the last. The share is given at the corners of
/// squares of 32 pixels, and runs smoothly between them.
package final class Afterimage {
    package struct Corner: Equatable {
        /// 0 shows the new frame, and 1 keeps the old.
        package var kept: Float = 0
        /// Whether the picture around it is remembered, so that it can be kept from the next frame on.
        package var isWatched: Bool = false

        package init() {}
    }

    private enum Memory: UInt8 {
        case none
        case exact
        case lagging
    }

    private final class Store {
        let memories: UnsafeMutableBufferPointer<Memory>
        /// Never cleared, so that the system gives it no memory until a part is used.
        let pixels: UnsafeMutableRawPointer

        init(squares: Int) {
            memories = .allocate(capacity: squares)
            memories.initialize(repeating: .none)
            pixels = .allocate(byteCount: squares * Afterimage.bytesPerSquare, alignment: 64)
        }

        deinit {
            memories.deallocate()
            pixels.deallocate()
        }

        /// A pixel's red; its green is 16 entries on and its blue 32.
        func channels(square: Int, x: Int, y: Int) -> UnsafeMutablePointer<Int16> {
            let group = (y & 31) * 2 + (x & 31) >> 4
            return pixels.advanced(by: square * Afterimage.bytesPerSquare + group * 96 + (x & 15) * 2)
                .assumingMemoryBound(to: Int16.self)
        }
    }

    package static let side: Int = Band.height
    /// Three channels of 16 bits, because a slow change is less than a level a frame.
    private static let bytesPerSquare: Int = side * side * 6

    /// Row by row. Its owner sets them between frames.
    package var corners: [Corner]
    /// The corners across and down that the picture reaches.
    package private(set) var grid: PixelSize
    package let cornersPerRow: Int
    private var store: Store
    private var spare: Store
    private var size: PixelSize

    /// For pictures up to that size.
    package init(size: PixelSize) {
        self.size = size
        grid = Self.grid(of: size)
        cornersPerRow = grid.width
        corners = Array(repeating: Corner(), count: grid.width * grid.height)
        store = Store(squares: corners.count)
        spare = Store(squares: corners.count)
    }

    private static func grid(of size: PixelSize) -> PixelSize {
        PixelSize(width: (size.width + side - 1) / side + 1, height: (size.height + side - 1) / side + 1)
    }

    /// What is remembered moves to the new size, since one frame that slipped through could be the flash too many.
    package func layOut(on new: PixelSize) {
        guard new != size else { return }
        let old = size
        size = new
        grid = Self.grid(of: new)
        swap(&store, &spare)
        store.memories.update(repeating: .none)
        for row in 0..<grid.height - 1 {
            for column in 0..<grid.width - 1 { carry(row: row, column: column, from: old) }
        }
    }

    /// Fills a square from the nearest pixels of the spare store, if all of those are remembered.
    private func carry(row: Int, column: Int, from old: PixelSize) {
        let square = row * cornersPerRow + column
        let step = SIMD2(old.width << 16 / size.width, old.height << 16 / size.height)
        for y in 0..<Self.side {
            let oldY = min(old.height - 1, ((row * Self.side + y) * step.y) >> 16)
            for x in 0..<Self.side {
                let oldX = min(old.width &- 1, ((column &* Self.side &+ x) &* step.x) >> 16)
                let source = (oldY >> 5) &* cornersPerRow &+ oldX >> 5
                guard spare.memories[source] != .none else { return }
                let from = spare.channels(square: source, x: oldX, y: oldY)
                let to = store.channels(square: square, x: x, y: y)
                for channel in 0..<3 { to[16 &* channel] = from[16 &* channel] }
            }
        }
        store.memories[square] = .lagging
    }

    /// A square is known by its top left corner.
    private func isWatched(_ square: Int) -> Bool {
        let below = square + cornersPerRow
        return corners[square].isWatched || corners[square + 1].isWatched || corners[below].isWatched
            || corners[below + 1].isWatched
    }

    /// Adds the squares that have to catch up with the picture, or to be remembered for the first time.
    package func markChanges(in damage: inout Damage) {
        for row in 0..<grid.height - 1 {
            for column in 0..<grid.width - 1 {
                let square = row * cornersPerRow + column
                let isWatched = isWatched(square)
                if store.memories[square] == .lagging || (isWatched && store.memories[square] == .none) {
                    let x = Float(column * Self.side + 1)
                    let y = Float(row * Self.side + 1)
                    damage.add(left: x - 0.5, top: y - 0.5, right: x, bottom: y)
                }
                if !isWatched { store.memories[square] = .none }
            }
        }
    }

    /// Each square lies in one band, so several threads may call this at once.
    package func apply(to band: inout Band) {
        let first = band.rows.lowerBound / Self.side * cornersPerRow
        guard (first..<first + grid.width - 1).contains(where: isWatched) else { return }
        band.withLines(covers: false) { kernel, lines in
            for x in stride(from: lines.left, to: lines.right, by: Self.side) {
                let square = first + x / Self.side
                guard isWatched(square) else { continue }
                let below = square + cornersPerRow
                var kept = SIMD4(
                    corners[square].kept, corners[square + 1].kept, corners[below].kept, corners[below + 1].kept)
                if store.memories[square] == .none { kept = .zero }
                kernel.mix(store.pixels + square * Self.bytesPerSquare, kept: kept, into: lines, at: x)
                store.memories[square] = kept == .zero ? .exact : .lagging
            }
        }
    }
}

extension VectorKernel {
    /// `kept` is the old picture's share at the square's corners, in reading order.
    @inlinable package func mix(_ memory: UnsafeMutableRawPointer, kept: SIMD4<Float>, into lines: Lines, at x: Int) {
        guard kept != .zero else { return remember(lines, at: x, in: memory) }
        for y in lines.top..<lines.bottom {
            let down = Float(y &- lines.top) / 32
            let left = kept.x + (kept.z - kept.x) * down
            let right = kept.y + (kept.w - kept.y) * down
            let start = Shorts(Int16(left * 32767))
            let rise = Shorts(Int16((right - left) * 32767))
            for half in 0..<2 {
                let across = (Shorts.laneNumbers + Shorts(Int16(16 &* half))) * Shorts(1024)
                let share = start.addingSaturated(rise.scaled(by: across)).atLeast(Shorts(0))
                let row = lines.pixel(x: x &+ 16 &* half, y: y)
                let remembered = memory.advanced(by: (2 &* (y &- lines.top) &+ half) &* 96)
                @inline(__always) func mixed(_ new: Shorts, at offset: Int) -> Shorts {
                    let level = new + (Shorts(loading: remembered + offset) - new).scaled(by: share)
                    level.store(to: remembered + offset)
                    return level
                }
                let new = Channels<Shorts>(loading: row)
                Shorts.storeRow(
                    red: mixed(new.red, at: 0), green: mixed(new.green, at: 32), blue: mixed(new.blue, at: 64), to: row)
            }
        }
    }

    /// Most squares are only watched, and then nothing need be read back.
    @inlinable @inline(__always) func remember(_ lines: Lines, at x: Int, in memory: UnsafeMutableRawPointer) {
        for group in 0..<2 &* (lines.bottom &- lines.top) {
            let new = Channels<Shorts>(loading: lines.pixel(x: x &+ 16 &* (group & 1), y: lines.top &+ group >> 1))
            let remembered = memory.advanced(by: group &* 96)
            new.red.store(to: remembered)
            new.green.store(to: remembered + 32)
            new.blue.store(to: remembered + 64)
        }
    }
}
