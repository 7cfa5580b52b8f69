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
        /// Each channel's level, and apart from it the 128ths, because a slow change is less than a level a frame.
        /// Only a square that lags has any of those, and the system gives no memory until a part is used.
        let levels: UnsafeMutableRawPointer
        let fractions: UnsafeMutableRawPointer

        init(squares: Int) {
            memories = .allocate(capacity: squares)
            memories.initialize(repeating: .none)
            levels = .allocate(byteCount: 2 * squares * Afterimage.bytesPerSquare, alignment: 64)
            fractions = levels + squares * Afterimage.bytesPerSquare
        }

        deinit {
            memories.deallocate()
            levels.deallocate()
        }

        /// Where a pixel's three bytes are, as `bytePairs` lays out a row.
        static func offsets(square: Int, x: Int, y: Int) -> SIMD3<Int> {
            let half = x >> 4 & 1
            let first = square &* Afterimage.bytesPerSquare &+ (y & 31) &* 96 &+ (x & 15) &* 2
            return first &+ SIMD3(32 &* half, 32 &* half &+ 1, 64 &+ half)
        }
    }

    package static let side: Int = Band.height
    private static let bytesPerSquare: Int = side * side * 3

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
                let from = Store.offsets(square: source, x: oldX, y: oldY)
                let to = Store.offsets(square: square, x: x, y: y)
                let lags = spare.memories[source] == .lagging
                for channel in 0..<3 {
                    let level = spare.levels.load(fromByteOffset: from[channel], as: UInt8.self)
                    let fraction = lags ? spare.fractions.load(fromByteOffset: from[channel], as: UInt8.self) : 0
                    store.levels.storeBytes(of: level, toByteOffset: to[channel], as: UInt8.self)
                    store.fractions.storeBytes(of: fraction, toByteOffset: to[channel], as: UInt8.self)
                }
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
                let offset = square * Self.bytesPerSquare
                if kept != .zero && store.memories[square] == .exact {
                    (store.fractions + offset).initializeMemory(
                        as: UInt8.self, repeating: 0, count: Self.bytesPerSquare)
                }
                kernel.mix(store.levels + offset, fractions: store.fractions + offset, kept: kept, into: lines, at: x)
                store.memories[square] = kept == .zero ? .exact : .lagging
            }
        }
    }
}

extension VectorKernel {
    /// `kept` is the old picture's share at the square's corners, in reading order.
    @inlinable package func mix(
        _ levels: UnsafeMutableRawPointer, fractions: UnsafeMutableRawPointer, kept: SIMD4<Float>, into lines: Lines,
        at x: Int
    ) {
        guard kept != .zero else { return remember(lines, at: x, in: levels) }
        let level = Shorts(255 * 128)
        let fraction = Shorts(127)
        for y in lines.top..<lines.bottom {
            let down = Float(y &- lines.top) / 32
            let left = kept.x + (kept.z - kept.x) * down
            let right = kept.y + (kept.w - kept.y) * down
            @inline(__always) func share(from column: Int16) -> Shorts {
                let across = (Shorts.laneNumbers + Shorts(column)) * Shorts(1024)
                let rise = Shorts(Int16((right - left) * 32767)).scaled(by: across)
                return Shorts(Int16(left * 32767)).addingSaturated(rise).atLeast(Shorts(0))
            }
            @inline(__always) func mixed(_ new: Shorts, _ shares: (Shorts, Shorts), at place: Int) -> (Shorts, Shorts) {
                let offset = (y &- lines.top) &* 96 &+ place
                let whole = Shorts(loading: levels + offset)
                let part = Shorts(loading: fractions + offset)
                let low = (new * Shorts(128) & level)
                    .mixed(with: whole * Shorts(128) & level | part & fraction, by: shares.0)
                let high = (new.shiftedDown(by: 1) & level)
                    .mixed(with: whole.shiftedDown(by: 1) & level | part.shiftedDown(by: 8), by: shares.1)
                (low.shiftedDown(by: 7) | (high & level) * Shorts(2)).store(to: levels + offset)
                (low & fraction | (high & fraction).shiftedUpOneByte).store(to: fractions + offset)
                return (low, high)
            }
            let row = lines.pixel(x: x, y: y)
            let new = bytePairs(of: row)
            let shares = (share(from: 0), share(from: 16))
            let reds = mixed(new.reds, shares, at: 64)
            let first = mixed(new.first, (shares.0, shares.0), at: 0)
            Shorts.storeRow(red: reds.0, green: first.1, blue: first.0, to: row)
            let second = mixed(new.second, (shares.1, shares.1), at: 32)
            Shorts.storeRow(red: reds.1, green: second.1, blue: second.0, to: row + 64)
        }
    }

    /// Most squares are only watched, and then nothing need be read back.
    @inlinable @inline(__always) func remember(_ lines: Lines, at x: Int, in levels: UnsafeMutableRawPointer) {
        for y in lines.top..<lines.bottom {
            let new = bytePairs(of: lines.pixel(x: x, y: y))
            let row = levels + (y &- lines.top) &* 96
            new.first.store(to: row)
            new.second.store(to: row + 32)
            new.reds.store(to: row + 64)
        }
    }

    /// Of 32 pixels: the blue and green of the first sixteen, those of the second, and the reds of both.
    @inlinable @inline(__always) func bytePairs(of row: UnsafeRawPointer) -> (
        first: Shorts, second: Shorts, reds: Shorts
    ) {
        let first = Shorts.loadRow(row)
        let second = Shorts.loadRow(row + 64)
        return (first.low, second.low, first.high & Shorts(255) | second.high.shiftedUpOneByte)
    }
}
