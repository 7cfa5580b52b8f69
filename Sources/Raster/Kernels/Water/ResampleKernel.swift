/// Reads one picture bilinearly into another of a different resolution, top bytes included.
@usableFromInline package struct ResamplePass {
    @usableFromInline let source: Texture
    /// For each group of sixteen columns, where it starts in the source, and each lane's offset in 64ths.
    @usableFromInline let groups: [(start: Int, offsets: SIMD16<Int16>)]
    /// The same for each row.
    @usableFromInline let rows: [(start: Int, offset: Int16)]
    @usableFromInline let pixels: UnsafeMutableRawPointer
    @usableFromInline let width: Int
}

extension VectorKernel {
    @inlinable package func resample(_ pass: ResamplePass, rows: Range<Int>) {
        let source = pass.source
        let placeBytes = pass.groups.count &* Texture.bytesPerPlace
        let places = UnsafeMutableRawPointer.allocate(byteCount: placeBytes &+ pass.groups.count &* 64, alignment: 64)
        defer { places.deallocate() }
        let line = places + placeBytes
        @inline(__always) func level(_ channel: Shorts) -> Shorts { (channel + Shorts(64)).shiftedDown(by: 7) }
        for y in rows {
            let row = pass.rows[y]
            for index in pass.groups.indices {
                var group = pass.groups[index]
                source.locate(
                    x: group.start, y: row.start, dx: Shorts(loading: &group.offsets), dy: Shorts(row.offset),
                    into: places + index &* Texture.bytesPerPlace)
            }
            for index in pass.groups.indices {
                let seen: Channels<Shorts> = source.sample(at: places + index &* Texture.bytesPerPlace)
                let low = level(seen.blue) | level(seen.green).shiftedUpOneByte
                let both = low.interleaved(with: level(seen.red) | level(seen.alpha).shiftedUpOneByte)
                both.first.store(to: line + index &* 64)
                both.second.store(to: line + index &* 64 + 32)
            }
            (pass.pixels + y &* pass.width &* 4).copyMemory(from: line, byteCount: pass.width &* 4)
        }
    }
}

private final class ResampleJob: Job {
    private let pass: ResamplePass
    private let kernel: any WaterKernel
    private let pieces: Int

    init(pass: ResamplePass, kernel: any WaterKernel, pieces: Int) {
        self.pass = pass
        self.kernel = kernel
        self.pieces = pieces
    }

    func perform(piece: Int, worker: Int) { kernel.resample(pass, rows: pass.rows.indices.piece(piece, of: pieces)) }
}

extension Picture {
    /// Becomes `source` at `ratio` times its resolution. Each picture lies at its own area of the screen.
    package mutating func resample(
        _ source: Picture, at sourceArea: PixelRect, to area: PixelRect, ratio: SIMD2<Float>, kernel: any Kernel,
        workers: Workers
    ) {
        precondition(area.size == size && sourceArea.size == source.size)
        func places(_ entries: Range<Int>, in sources: Range<Int>, ratio: Float) -> [Int] {
            Resampling(entries, from: sources, ratio: ratio).taps.map {
                ($0.index - sources.lowerBound) * 64 + Int($0.share * 64 + 0.5)
            }
        }
        let columns = places(area.x, in: sourceArea.x, ratio: ratio.x)
        let groups = stride(from: 0, to: columns.count, by: 16).map { first in
            let start = columns[first] / 64
            var offsets = SIMD16<Int16>.zero
            for lane in 0..<min(16, columns.count - first) {
                offsets[lane] = Int16(clamping: columns[first + lane] - (start + lane) * 64)
            }
            return (start: start, offsets: offsets)
        }
        let rows = places(area.y, in: sourceArea.y, ratio: ratio.y).map { (start: $0 / 64, offset: Int16($0 % 64)) }
        pixels.withUnsafeMutableBytes { bytes in
            guard let address = bytes.baseAddress else { return }
            source.withTexture { texture in
                let pass = ResamplePass(
                    source: texture, groups: groups, rows: rows, pixels: address, width: columns.count)
                workers.run(ResampleJob(pass: pass, kernel: kernel.water, pieces: workers.count), pieces: workers.count)
            }
        }
    }
}
