/// Where each pixel of a large picture looks in a small one, to enlarge it bilinearly.
@usableFromInline package final class Enlarger {
    @usableFromInline let source: PixelSize
    @usableFromInline let target: PixelSize
    /// For each column, the left one of its two pixels.
    @usableFromInline let lefts: UnsafeMutablePointer<UInt32>
    /// For each column, twice over, the right pixel's weight out of 128.
    @usableFromInline let weights: UnsafeMutablePointer<Int16>
    /// For each row, the upper one of its two, and the lower one's weight out of 128.
    @usableFromInline let rows: UnsafeMutablePointer<SIMD2<Int>>

    package convenience init(from source: PixelSize, to target: PixelSize) {
        let ratio = SIMD2(Float(target.width) / Float(source.width), Float(target.height) / Float(source.height))
        self.init(from: PixelRect(size: source), to: PixelRect(size: target), ratio: ratio)
    }

    /// Each picture lies at its own area of the screen. The target has `ratio` times the resolution, which may be less.
    init(from source: PixelRect, to target: PixelRect, ratio: SIMD2<Float>) {
        self.source = source.size
        self.target = target.size
        let columns = (target.x.count + 31) & ~31
        lefts = .allocate(capacity: columns)
        weights = .allocate(capacity: 2 * columns)
        rows = .allocate(capacity: target.y.count)
        let across = Resampling(target.x.lowerBound..<target.x.lowerBound + columns, from: source.x, ratio: ratio.x)
        for (x, tap) in across.taps.enumerated() {
            lefts[x] = UInt32(tap.index - source.x.lowerBound)
            (weights + 2 * x).update(repeating: Int16(tap.share * 128 + 0.5), count: 2)
        }
        for (y, tap) in Resampling(target.y, from: source.y, ratio: ratio.y).taps.enumerated() {
            rows[y] = SIMD2(tap.index - source.y.lowerBound, Int(tap.share * 128 + 0.5))
        }
    }

    deinit {
        lefts.deallocate()
        weights.deallocate()
        rows.deallocate()
    }

    /// Adds all that those changes to the small picture can reach in the large one.
    package func add(_ changes: Damage, to damage: inout Damage) {
        let across = Float(target.width) / Float(source.width)
        let down = Float(target.height) / Float(source.height)
        for band in 0..<changes.bandCount {
            let rows = changes.rows(ofBand: band)
            for run in changes.cells(inBand: band) {
                damage.add(
                    left: Float(run.lowerBound - 1) * across, top: Float(rows.lowerBound - 1) * down,
                    right: Float(run.upperBound + 1) * across, bottom: Float(rows.upperBound + 1) * down)
            }
        }
    }
}

extension VectorKernel {
    /// Widening is the costly step, so each row of the small picture is widened once, and then rows are mixed.
    @inlinable package func enlarge(_ texture: Texture, by enlarger: Enlarger, on lines: Lines) {
        let groups = (lines.right &- lines.left &+ 7) >> 3
        let lefts = enlarger.lefts + lines.left
        let weights = UnsafeRawPointer(enlarger.weights + 2 * lines.left)
        let pairs = lines.scratch

        // Gives each group's blue and red, and then its green and alpha, as levels × 128.
        @inline(__always) func widen(row y: Int, into wide: UnsafeMutableRawPointer) {
            let row = texture.row(near: y)
            for quad in 0..<2 &* groups {
                @inline(__always) func pair(_ lane: Int) -> UInt64 {
                    row.loadUnaligned(fromByteOffset: Int(lefts[4 &* quad &+ lane]) &* 4, as: UInt64.self)
                }
                let first = unsafeBitCast(SIMD2(pair(0), pair(1)), to: SIMD4<UInt32>.self)
                let second = unsafeBitCast(SIMD2(pair(2), pair(3)), to: SIMD4<UInt32>.self)
                let place = pairs.advanced(by: (quad >> 1) &* 64 &+ (quad & 1) &* 16)
                place.storeBytes(of: SIMD4(first.x, first.z, second.x, second.z), as: SIMD4<UInt32>.self)
                (place + 32).storeBytes(of: SIMD4(first.y, first.w, second.y, second.w), as: SIMD4<UInt32>.self)
            }
            for group in 0..<groups {
                let offset = group &* 64
                let left = Shorts(loading: pairs + offset)
                let right = Shorts(loading: pairs + offset + 32)
                let weight = Shorts(loading: weights.advanced(by: group &* 32))
                @inline(__always) func mixed(_ left: Shorts, _ right: Shorts) -> Shorts {
                    let low = left & Shorts(255)
                    let step = (right & Shorts(255)) - low
                    return low * Shorts(128) + step * weight
                }
                mixed(left, right).store(to: wide + offset)
                mixed(left.shiftedDown(by: 8), right.shiftedDown(by: 8)).store(to: wide + offset + 32)
            }
        }

        var upper = pairs.advanced(by: groups &* 64)
        var lower = upper.advanced(by: groups &* 64)
        var widened = -2
        for y in lines.top..<lines.bottom {
            let first = enlarger.rows[y].x
            if first != widened {
                if first == widened &+ 1 { swap(&upper, &lower) } else { widen(row: first, into: upper) }
                widen(row: first &+ 1, into: lower)
                widened = first
            }
            // A whole 1 fits in a 15-bit fraction only when it is negative.
            let down = Shorts(Int16(truncatingIfNeeded: -256 &* enlarger.rows[y].y))
            let out = lines.pixel(x: lines.left, y: y)
            for group in 0..<groups {
                @inline(__always) func level(at offset: Int) -> Shorts {
                    let above = Shorts(loading: upper + offset)
                    let rise = above - Shorts(loading: lower + offset)
                    return (above + rise.scaled(by: down)).scaled(by: Shorts(256))
                }
                let pixels = level(at: group &* 64) | level(at: group &* 64 &+ 32).shiftedUpOneByte
                pixels.store(to: out.advanced(by: group &* 32))
            }
        }
    }
}

extension Band {
    /// Covers whatever was there.
    package mutating func fill(_ picture: Picture, enlargedBy enlarger: Enlarger) {
        precondition(picture.size == enlarger.source && width == enlarger.target.width)
        picture.withTexture { texture in withLines(covers: true) { $0.enlarge(texture, by: enlarger, on: $1) } }
    }
}

extension Picture {
    private final class Resampled: Drawing {
        private let source: Picture
        private let enlarger: Enlarger

        init(_ source: Picture, by enlarger: Enlarger) {
            self.source = source
            self.enlarger = enlarger
        }

        func draw(on band: inout Band) { band.fill(source, enlargedBy: enlarger) }
    }

    /// Becomes `source` at `ratio` times its resolution, top bytes included. Each lies at its own area of the screen.
    package mutating func resample(
        _ source: Picture, at sourceArea: PixelRect, to area: PixelRect, ratio: SIMD2<Float>, kernel: any Kernel,
        workers: Workers
    ) {
        let drawing = Resampled(source, by: Enlarger(from: sourceArea, to: area, ratio: ratio))
        let renderer = Renderer(size: area.size, kernel: kernel, workers: workers)
        withSurface { renderer.draw(drawing, damage: Damage(size: area.size, everything: true), to: $0) }
    }
}
