/// Where the entries of a row or a column look in one of another resolution.
struct Resampling {
    /// For each entry, the source before its centre, and the share of the one after.
    let taps: [(index: Int, share: Float)]

    /// Both ranges count from the picture's corner. `ratio` is entries for each source. Edges are clamped.
    init(_ entries: Range<Int>, from sources: Range<Int>, ratio: Float) {
        let limits = Float(sources.lowerBound)...Float(sources.upperBound - 1)
        taps = entries.map { entry in
            let place = ((Float(entry) + 0.5) / ratio - 0.5).clamped(to: limits)
            let index = min(Int(place.rounded(.down)), sources.upperBound - 2)
            return (index, place - Float(index))
        }
    }
}

extension Grid {
    /// Hands over a value for each cell, read bilinearly from a grid of another resolution.
    @inline(__always) func resample(
        from old: Grid, ratio: SIMD2<Float>, read: (_ x: Int, _ y: Int) -> Float,
        write: (_ x: Int, _ y: Int, _ value: Float) -> Void
    ) {
        let columns = Resampling(area.x, from: old.area.x, ratio: ratio.x).taps
        for (y, row) in zip(area.y, Resampling(area.y, from: old.area.y, ratio: ratio.y).taps) {
            @inline(__always) func between(_ x: Int) -> Float {
                read(x, row.index) + (read(x, row.index &+ 1) - read(x, row.index)) * row.share
            }
            for (x, column) in zip(area.x, columns) {
                let left = between(column.index)
                write(x, y, left + (between(column.index &+ 1) - left) * column.share)
            }
        }
    }
}

extension Picture {
    /// Becomes another picture at this one's resolution, top bytes included. Each lies at its own `area`.
    package mutating func resample(
        _ source: Picture, at sourceArea: PixelRect, to area: PixelRect, ratio: SIMD2<Float>, workers: Workers
    ) {
        precondition(area.size == size && sourceArea.size == source.size)
        let columns = Resampling(area.x, from: sourceArea.x, ratio: ratio.x)
        let rows = Resampling(area.y, from: sourceArea.y, ratio: ratio.y)
        pixels.withUnsafeMutableBufferPointer { pixels in
            let job = PictureResampling(
                source: source, corner: SIMD2(sourceArea.x.lowerBound, sourceArea.y.lowerBound), columns: columns,
                rows: rows, pixels: pixels, pieces: workers.count)
            workers.run(job, pieces: workers.count)
        }
    }
}

private final class PictureResampling: Job {
    private let source: Picture
    private let top: Int
    /// The shares are 256ths.
    private let columns: [(index: Int, share: UInt64)]
    private let rows: Resampling
    private let pixels: UnsafeMutableBufferPointer<UInt32>
    private let pieces: Int

    init(
        source: Picture, corner: SIMD2<Int>, columns: Resampling, rows: Resampling,
        pixels: UnsafeMutableBufferPointer<UInt32>, pieces: Int
    ) {
        self.source = source
        top = corner.y
        self.columns = columns.taps.map { ($0.index - corner.x, UInt64($0.share * 256 + 0.5)) }
        self.rows = rows
        self.pixels = pixels
        self.pieces = pieces
    }

    func perform(piece: Int, worker: Int) {
        // Four bytes with room above each are mixed by one multiplication.
        let bytes: UInt64 = 0x00FF_00FF_00FF_00FF
        @inline(__always) func mix(_ first: UInt64, _ second: UInt64, _ share: UInt64) -> UInt64 {
            (first &* (256 &- share) &+ second &* share &+ 0x0080_0080_0080_0080) >> 8 & bytes
        }
        let pitch = source.size.width * 4
        source.pixels.withUnsafeBytes { source in
            for y in rows.taps.indices.piece(piece, of: pieces) {
                let start = (rows.taps[y].index - top) * pitch
                let down = UInt64(rows.taps[y].share * 256 + 0.5)
                let target = UnsafeMutableBufferPointer(rebasing: pixels[(y * columns.count)...])
                for (x, column) in columns.enumerated() {
                    let upper = source.loadUnaligned(fromByteOffset: start &+ column.index &* 4, as: UInt64.self)
                    let lower = source.loadUnaligned(
                        fromByteOffset: start &+ pitch &+ column.index &* 4, as: UInt64.self)
                    let even = mix(upper & bytes, lower & bytes, down)
                    let odd = mix(upper >> 8 & bytes, lower >> 8 & bytes, down)
                    let both = mix(even & 0xFFFF_FFFF | odd << 32, even >> 32 | odd & ~0xFFFF_FFFF, column.share)
                    target[x] = UInt32(truncatingIfNeeded: both | both >> 24)
                }
            }
        }
    }
}
