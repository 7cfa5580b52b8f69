/// A paint in every lane.
@usableFromInline struct VectorPaint<Shorts: ShortVector> {
    @usableFromInline let red: Shorts
    @usableFromInline let green: Shorts
    @usableFromInline let blue: Shorts

    @inlinable @inline(__always) init(_ paint: Paint) {
        red = Shorts(paint.red)
        green = Shorts(paint.green)
        blue = Shorts(paint.blue)
    }

    /// `opacity` is a 15-bit fraction for each pixel.
    @inlinable @inline(__always) func blend(into tile: UnsafeMutableRawPointer, opacity: Shorts) {
        let oldRed: Shorts = Shorts(loading: tile)
        let oldGreen: Shorts = Shorts(loading: tile + 32)
        let oldBlue: Shorts = Shorts(loading: tile + 64)
        (oldRed + (red - oldRed).scaled(by: opacity)).store(to: tile)
        (oldGreen + (green - oldGreen).scaled(by: opacity)).store(to: tile + 32)
        (oldBlue + (blue - oldBlue).scaled(by: opacity)).store(to: tile + 64)
    }
}

extension VectorKernel {
    @inlinable package func fill(_ tiles: UnsafeMutableRawPointer, count: Int, with paint: Paint) {
        let paint: VectorPaint<Shorts> = VectorPaint(paint)
        for index in 0..<count {
            let tile: UnsafeMutableRawPointer = tiles + index &* Tiles.bytesPerTile
            paint.red.store(to: tile)
            paint.green.store(to: tile + 32)
            paint.blue.store(to: tile + 64)
        }
    }

    @inlinable package func pack(_ tiles: UnsafeRawPointer, count: Int, into rows: UnsafeMutableRawPointer, pitch: Int)
    {
        let toLevel: Shorts = Shorts(256)
        // Light that adds up stops a little above white.
        let white: Shorts = Shorts(255 * 128)
        let opaque: Shorts = Shorts(-256)
        for index in 0..<count {
            let tile: UnsafeRawPointer = tiles + index &* Tiles.bytesPerTile
            let red: Shorts = Shorts(loading: tile).atMost(white).scaled(by: toLevel)
            let green: Shorts = Shorts(loading: tile + 32).atMost(white).scaled(by: toLevel)
            let blue: Shorts = Shorts(loading: tile + 64).atMost(white).scaled(by: toLevel)
            Shorts.storeTile(
                low: blue | green.shiftedUpOneByte, high: red | opaque, to: rows + index &* 16, pitch: pitch)
        }
    }
}
