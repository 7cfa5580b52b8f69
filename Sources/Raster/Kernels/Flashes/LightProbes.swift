import Glibc

/// Linear light for each level of red, then green, then blue: 16 bits, placed 21 apart so that one addition sums all.
package let linearLight: [UInt64] = (0..<768).map { (index: Int) -> UInt64 in
    let level = Double(index % 256) / 255
    let linear = level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
    return UInt64((linear * 65535).rounded()) << UInt64(index / 256 * 21)
}

/// Small squares spread over a picture, whose light is read from each band while that is still in cache.
package final class LightProbes {
    private struct Probe {
        var x: Int16 = 0
        var y: Int16 = 0
        /// Its square of the grid.
        var cell: Int32 = 0

        var band: Int { Int(y) / Band.height }
    }

    /// A sum of up to 32 pixels fits in 21 bits.
    private static let mostSamples: Int = 32

    /// `linearLight` for a tile's channels, by half levels, so that the table does the rounding and the clamping.
    private static let tileLight: [UInt64] = (0..<3072).map { (index: Int) -> UInt64 in
        let halves = index % 1024
        return halves >= 512 ? 0 : linearLight[index / 1024 * 256 + min(255, (halves + 1) / 2)]
    }

    /// One probe lies in each square of this grid.
    package let grid: PixelSize
    /// Band by band, and from the left in each, which is the order of the pixels in memory.
    private let probes: UnsafeMutableBufferPointer<Probe>
    /// Where each band's probes start, and then where the last one's end.
    private var starts: [Int] = []
    private let lights: UnsafeMutableBufferPointer<UInt64>
    /// The pixels of a probe that are read: those of one colour of a chessboard.
    private var samples: [SIMD2<Int>] = []
    private var size: PixelSize?

    package init(grid: PixelSize) {
        self.grid = grid
        probes = .allocate(capacity: grid.width * grid.height)
        probes.initialize(repeating: Probe())
        lights = .allocate(capacity: probes.count)
        lights.initialize(repeating: 0)
        samples.reserveCapacity(Self.mostSamples)
    }

    deinit {
        probes.deallocate()
        lights.deallocate()
    }

    /// Before the first frame, and before one of another size. `side` is a probe's, in pixels.
    package func layOut(on size: PixelSize, side: Int) {
        guard size != self.size else { return }
        self.size = size
        let side = min(side, size.width, size.height)
        let step = (side + 7) / 8
        samples.removeAll(keepingCapacity: true)
        for y in 0..<(side + step - 1) / step {
            for x in stride(from: y & 1, to: (side + step - 1) / step, by: 2) { samples.append(SIMD2(x, y) &* step) }
        }
        func place(_ cell: Int, of count: Int, jitter: UInt32, in length: Int) -> Int16 {
            let wanted = ((cell << 8 + Int(jitter & 255)) * length) / (count << 8) - side / 2
            let start = wanted.clamped(to: 0...length - side)
            // Within one cell of the damage, so that it is drawn whole or not at all.
            return Int16(min(start, (start | 31) + 1 - side))
        }
        for index in probes.indices {
            // Out of line with each other, so that no pattern of stripes can hide between them.
            var hash = UInt32(index + 1) &* 0x9E37_79B1
            hash = (hash ^ hash >> 15) &* 0x85EB_CA77
            probes[index].x = place(index % grid.width, of: grid.width, jitter: hash >> 24, in: size.width)
            probes[index].y = place(index / grid.width, of: grid.height, jitter: hash >> 16, in: size.height)
            probes[index].cell = Int32(index)
        }
        var sorted = probes
        sorted.sort { $0.band == $1.band ? $0.x < $1.x : $0.band < $1.band }
        starts = Array(repeating: 0, count: size.height / Band.height + 2)
        for probe in probes { starts[probe.band + 1] += 1 }
        for band in starts.indices.dropFirst() { starts[band] += starts[band - 1] }
    }

    /// The mean red, green and blue of a probe when it was last drawn, from 0 to 1.
    package func forEachLight(_ body: (_ index: Int, _ light: SIMD3<Float>) -> Void) {
        let scale = 1 / Float(samples.count * 65535)
        for index in probes.indices {
            let sum = Int(truncatingIfNeeded: lights[index])
            body(index, SIMD3(Float(sum & 0x1FFFFF), Float(sum >> 21 & 0x1FFFFF), Float(sum >> 42)) * scale)
        }
    }

    /// Each probe lies in one band, so several threads may call this at once.
    package func read(_ band: Band) {
        guard size != nil else { return }
        // Where a probe's pixels lie from its corner: in rows, or in tiles for each place of the corner within one.
        let offsets = band.tiles.scratch.bindMemory(to: Int.self, capacity: 16 * Self.mostSamples)
        let count = samples.count
        for phase in 0..<(band.isTiled ? 16 : 1) {
            for (index, sample) in samples.enumerated() {
                let channels = band.tiles.channels(x: phase & 3 + sample.x, y: phase >> 2 + sample.y)
                offsets[phase * count + index] =
                    band.isTiled
                    ? UnsafeMutableRawPointer(channels) - band.tiles.address : sample.y * band.linePitch + sample.x * 4
            }
        }
        let number = band.rows.lowerBound / Band.height
        let own = starts[number]..<starts[number + 1]
        (band.isTiled ? Self.tileLight : linearLight).withUnsafeBufferPointer { [probes, lights] light in
            for index in own {
                let x = Int(probes[index].x)
                let y = Int(probes[index].y) &- band.rows.lowerBound
                guard band.cells.bits &>> (x &>> band.cells.shift) & 1 == 1 else { continue }
                var sum: UInt64 = 0
                if band.isTiled {
                    // A band's tiles outgrow the nearest cache, and one probe is too long for the CPU to see past.
                    let coming = probes[min(index &+ 2, own.upperBound &- 1)]
                    for row in 0..<3 {
                        let tile = band.tiles.tile(column: Int(coming.x) >> 2, row: (Int(coming.y) & 31) >> 2 &+ row)
                        for line in 0..<4 { prefetch(tile + 64 &* line) }
                    }
                    let corner = band.tiles.tile(column: x >> 2, row: y >> 2)
                    let places = offsets.advanced(by: ((y & 3) << 2 | x & 3) &* count)
                    for sample in 0..<count {
                        let channels = (corner + places[sample]).assumingMemoryBound(to: UInt16.self)
                        sum &+= light[Int(channels[0] >> 6)] &+ light[1024 &+ Int(channels[16] >> 6)]
                        sum &+= light[2048 &+ Int(channels[32] >> 6)]
                    }
                } else {
                    let corner = band.lines.advanced(by: y &* band.linePitch &+ x &* 4)
                    for sample in 0..<count {
                        let pixel = (corner + offsets[sample]).assumingMemoryBound(to: UInt8.self)
                        sum &+= light[Int(pixel[2])] &+ light[256 &+ Int(pixel[1])] &+ light[512 &+ Int(pixel[0])]
                    }
                }
                lights[Int(probes[index].cell)] = sum
            }
        }
    }
}
