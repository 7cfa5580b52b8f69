/// Caustics: one ray of the sun for each entry of the light, bent by the surface, and counted where it lands.
@usableFromInline package struct RayPass {
    @usableFromInline let bends: Plane
    /// 1 if the light has twice the resolution of the waves, else 0.
    @usableFromInline let doubling: Int
    /// The furthest that a ray is bent, in entries; at most 31.
    @usableFromInline let reach: Int
    /// Half the strength of the caustics, as a 15-bit fraction.
    @usableFromInline let strength: Int16
    /// For each 1/32 down and across, a ray's shares of four entries, packed so that one addition lands it.
    @usableFromInline let shares: UnsafePointer<UInt64>
    /// Gets how much brighter than usual the sunlight looks, with 16384 for twice.
    @usableFromInline let light: Plane
    @usableFromInline let columns: Range<Int>

    @inlinable static func linePitch(columnCount: Int, reach: Int) -> Int { (columnCount &+ 4 &* reach &+ 111) & ~15 }

    static func scratchBytes(columnCount: Int, reach: Int) -> Int {
        512 + linePitch(columnCount: columnCount, reach: reach) * (16 * reach + 28)
    }

    static func makeShares() -> Storage {
        let storage: Storage = Storage(byteCount: 1024 * 8)
        for index in 0..<1024 {
            let (right, lower): (Int, Int) = (index & 31 * 8, index >> 5 * 8)
            let both: Int = (right * lower + 128) / 256
            let packed: Int = (256 - right - lower + both) | (right - both) << 16 | (lower - both) << 32 | both << 48
            storage.address.storeBytes(of: UInt64(packed), toByteOffset: index * 8, as: UInt64.self)
        }
        return storage
    }
}

extension VectorKernel {
    /// The rays land in a ring of rows that stays in cache. Sums of whole numbers do not depend on their order,
    /// so any division into `rows` gives the same light.
    @inlinable package func focus(_ rays: RayPass, rows: Range<Int>, scratch: UnsafeMutableRawPointer) {
        let (reach, columns): (Int, Range<Int>) = (rays.reach, rays.columns)
        let pitch: Int = RayPass.linePitch(columnCount: columns.upperBound &- columns.lowerBound, reach: reach)
        let left: Int = columns.lowerBound &- 2 &* reach &- 16
        let ring: UnsafeMutableRawPointer = scratch + 512
        let lines: Plane = Plane(origin: ring + 16 &* reach &* pitch - left &* 2, pitch: pitch &* 2, layerPitch: 0)
        ring.initializeMemory(as: UInt8.self, repeating: 0, count: 16 &* reach &* pitch)
        var oldest = 0
        for y in rows.widened(by: reach &+ 2) {
            cast(rays, row: y, left: left, lines: lines, ring: ring, pitch: pitch, oldest: oldest, places: scratch)
            let finished = (ring + oldest &* pitch &* 8).assumingMemoryBound(to: UInt64.self)
            oldest = oldest &+ 1 == 2 &* reach ? 0 : oldest &+ 1
            gather(finished - left, row: y &- reach, columns: columns, lines: lines)
            let done: Int = y &- reach &- 1
            if done >= rows.lowerBound && done < rows.upperBound { develop(rays, row: done, lines: lines) }
        }
    }

    /// `oldest` is the row of the ring that the rays bent furthest up land in. `places` has room for 256 bytes.
    @inlinable @inline(never) func cast(
        _ rays: RayPass, row y: Int, left: Int, lines: Plane, ring: UnsafeMutableRawPointer, pitch: Int, oldest: Int,
        places: UnsafeMutableRawPointer
    ) {
        let sources = rays.columns.widened(by: rays.reach &+ 2)
        // Rays go sixteen at a time. The spare ones land beyond the columns that are gathered.
        let whole = Range(uncheckedBounds: (sources.lowerBound, sources.upperBound &+ 15))
        let shares = UnsafeRawPointer(rays.shares)
        let across = lines.shorts(0)
        let down = lines.shorts(1)
        resample(rays.bends, layer: 0, row: y, doubling: rays.doubling, into: across, columns: whole)
        resample(rays.bends, layer: 1, row: y, doubling: rays.doubling, into: down, columns: whole)
        let toSteps = Shorts(Int16(truncatingIfNeeded: rays.reach &* 64 &- 2))
        let middle = Shorts(Int16(truncatingIfNeeded: (rays.reach &+ oldest) &* 32))
        let rowCount = Shorts(Int16(truncatingIfNeeded: 2 &* rays.reach))
        @inline(__always) func aim(from x: Int, into place: UnsafeMutableRawPointer) {
            let dx = Shorts(loading: across + x).scaled(by: toSteps)
            let dy = Shorts(loading: down + x).scaled(by: toSteps) + middle
            let column = Shorts(Int16(truncatingIfNeeded: x &- left)) + .laneNumbers + dx.shiftedDown(by: 5)
            let wrapped = dy.shiftedDown(by: 5) - rowCount
            let row = wrapped + (wrapped.shiftedDown(by: 15) & rowCount)
            // An entry is as wide as two pixels.
            Shorts.storeIndices(x: column + column, y: row, stride: Int16(truncatingIfNeeded: 2 &* pitch), to: place)
            Shorts.storeIndices(x: (dx + dx) & Shorts(62), y: dy & Shorts(31), stride: 64, to: place + 64)
        }
        // Each group is aimed a turn before it lands, or the compiler would pull the indices out of their vectors.
        var (place, next) = (places, places + 128)
        var x = sources.lowerBound
        aim(from: x, into: place)
        while x < sources.upperBound {
            x &+= 16
            aim(from: x, into: next)
            for ray in 0..<16 {
                let entry = ring + UnsafeRawPointer(place).index(ray) &* Shorts.indexUnit
                let share = shares + UnsafeRawPointer(place).index(ray &+ 16) &* Shorts.indexUnit
                entry.assumingMemoryBound(to: UInt64.self).pointee &+= share.load(as: UInt64.self)
            }
            (place, next) = (next, place)
        }
    }

    /// Unpacks and empties a finished row of landings, and blurs it across into one of lines 10 to 13.
    @inlinable @inline(__always) func gather(
        _ landed: UnsafeMutablePointer<UInt64>, row y: Int, columns: Range<Int>, lines: Plane
    ) {
        let (first, end): (Int, Int) = (columns.lowerBound &- 2, columns.upperBound &+ 1)
        let (own, passed): (Line, Line) = (lines.shorts(2) + first, lines.shorts(4) + first)
        let (carried, density, blurred): (Line, Line, Line) = (
            lines.shorts(6), lines.shorts(7), lines.shorts(10 &+ y & 3)
        )
        var x: Int = first
        while x < end {
            let (low, high): (Shorts, Shorts) = Shorts.loadRow(landed + x)
            low.store(to: own + 2 &* (x &- first))
            high.store(to: passed + 2 &* (x &- first))
            Shorts(0).store(to: landed + x)
            Shorts(0).store(to: landed + x + 4)
            x &+= 8
        }
        x = first &+ 1
        while x < end {
            let (here, below): (Shorts, Shorts) = Shorts.loadRow(own + 2 &* (x &- first))
            let (fromLeft, belowFromLeft): (Shorts, Shorts) = Shorts.loadRow(passed + 2 &* (x &- first &- 1))
            let sum: Shorts = here + fromLeft + Shorts(loading: carried + x)
            (sum - sum.reduced(by: Shorts(8191))).store(to: density + x)
            (below + belowFromLeft).store(to: carried + x)
            x &+= 16
        }
        x = columns.lowerBound
        while x < columns.upperBound {
            let here: Shorts = Shorts(loading: density + x)
            let sum: Shorts = Shorts(loading: density + x - 1) + here + here + Shorts(loading: density + x + 1)
            sum.atMost(Shorts(16383)).store(to: blurred + x)
            x &+= 16
        }
    }

    /// Blurs down, and bends the density of rays to how bright it looks, by three straight lines.
    @inlinable @inline(__always) func develop(_ rays: RayPass, row y: Int, lines: Plane) {
        let (above, below): (Line, Line) = (lines.shorts(10 &+ (y &- 1) & 3), lines.shorts(10 &+ (y &+ 1) & 3))
        let (middle, light, strength): (Line, Line, Shorts) = (
            lines.shorts(10 &+ y & 3), rays.light.shorts(y), Shorts(rays.strength)
        )
        let (last, spare): (Int, Line) = (rays.columns.upperBound, lines.shorts(8))
        var x: Int = rays.columns.lowerBound
        while x < last {
            let here: Shorts = Shorts(loading: middle + x)
            let sum: Shorts = (Shorts(loading: above + x) + Shorts(loading: below + x)).addingSaturated(here + here)
            let excess: Shorts = sum - Shorts(4096)
            let gentle: Shorts = excess.scaled(by: Shorts(18000))
            let middling: Shorts = excess.scaled(by: Shorts(11500)) + Shorts(350)
            let bright: Shorts = excess.scaled(by: Shorts(6600)) + Shorts(1900)
            let tone: Shorts = gentle.atMost(middling).atMost(bright).scaled(by: strength)
            (tone.atMost(Shorts(4095)) * Shorts(4)).store(to: spare + x)
            x &+= 16
        }
        // Entries past the last column may be right already, and have to stay so.
        UnsafeMutableRawPointer(light + rays.columns.lowerBound).copyMemory(
            from: spare + rays.columns.lowerBound, byteCount: (last &- rays.columns.lowerBound) &* 2)
    }
}
