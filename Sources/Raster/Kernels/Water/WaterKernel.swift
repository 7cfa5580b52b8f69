/// The loops of the water, for one kind of CPU. Each is written once, in an extension of `VectorKernel`.
@usableFromInline package protocol WaterKernel: Kernel {
    func strain(_ waves: WavePass, rows: Range<Int>)
    func move(_ waves: WavePass, rows: Range<Int>)
    func stir(_ dye: DyePass, rows: Range<Int>)
    func measure(_ slopes: SlopePass, rows: Range<Int>, scratch: UnsafeMutableRawPointer)
    func focus(_ rays: RayPass, rows: Range<Int>, scratch: UnsafeMutableRawPointer)
    func shade(_ view: ViewPass, into lines: Lines, workspace: UnsafeMutableRawPointer)
    func draw(_ figures: UnsafeBufferPointer<Figure>, over lines: Lines)
}

extension PortableKernel: WaterKernel {}

#if arch(arm64)
    extension NEONKernel: WaterKernel {}
#endif

extension Kernel {
    /// Every kernel of Pond's has the water's loops; any other borrows the portable ones.
    var water: any WaterKernel { self as? any WaterKernel ?? PortableKernel() }
}

/// A row of 16-bit values, indexed by column. Columns left of the picture are negative.
@usableFromInline typealias Line = UnsafeMutablePointer<Int16>

extension VectorKernel {
    /// Makes `columns` of one row at twice the resolution, from the nearer and the further of two coarse rows.
    /// The weights are 3:1 each way, so that doubling twice leaves no trace of the grid. It may write 31 more.
    @inlinable @inline(__always) func double(near: Line, far: Line, into line: Line, columns: Range<Int>) {
        let quarter: Shorts = Shorts(8192)
        var index: Int = (columns.lowerBound &- 1) >> 1
        while index < columns.upperBound >> 1 {
            let (here, next): (Shorts, Shorts) = (Shorts(loading: near + index), Shorts(loading: near + index + 1))
            let left: Shorts = here + (Shorts(loading: far + index) - here).scaled(by: quarter)
            let right: Shorts = next + (Shorts(loading: far + index + 1) - next).scaled(by: quarter)
            let step: Shorts = (right - left).scaled(by: quarter)
            let (first, second): (Shorts, Shorts) = (left + step).interleaved(with: right - step)
            first.store(to: line + (2 &* index &+ 1))
            second.store(to: line + (2 &* index &+ 17))
            index &+= 16
        }
    }

    /// Makes row `y` of a layer at the plane's own resolution, or if `doubling` is 1, at twice that.
    @inlinable @inline(__always) func resample(
        _ plane: Plane, layer: Int, row y: Int, doubling: Int, into line: Line, columns: Range<Int>
    ) {
        if doubling == 0 {
            UnsafeMutableRawPointer(line + columns.lowerBound).copyMemory(
                from: plane.shorts(y, layer) + columns.lowerBound,
                byteCount: (columns.upperBound &- columns.lowerBound) &* 2)
        } else {
            let far: Int = y >> 1 &+ (y & 1) &* 2 &- 1
            double(near: plane.shorts(y >> 1, layer), far: plane.shorts(far, layer), into: line, columns: columns)
        }
    }
}

extension Range<Int> {
    @inlinable @inline(__always) func widened(by more: Int) -> Range<Int> {
        Range(uncheckedBounds: (lowerBound &- more, upperBound &+ more))
    }

    /// The coarse entries that these are made from, at `doubling` 0 or 1.
    @inlinable @inline(__always) func sources(doubling: Int) -> Range<Int> {
        doubling == 0 ? self : Range(uncheckedBounds: ((lowerBound &- 1) >> 1, upperBound >> 1 &+ 1))
    }

    /// One of `parts` nearly equal pieces.
    func piece(_ index: Int, of parts: Int) -> Range<Int> {
        lowerBound + count * index / parts..<lowerBound + count * (index + 1) / parts
    }
}

extension Float {
    /// As a 15-bit fraction, held within ±1.
    @inlinable @inline(__always) var fraction: Int16 { Int16((self * 32768).clamped(to: -32767...32767)) }
}
