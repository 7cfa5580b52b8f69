/// The chosen cells of one band, as runs of pixel columns from left to right.
package struct Cells: Sequence, IteratorProtocol, Sendable {
    var bits: UInt64
    let shift: Int
    let width: Int

    package var isEmpty: Bool { bits == 0 }

    /// From the first chosen column to the last.
    package var extent: Range<Int> {
        isEmpty
            ? 0..<0 : bits.trailingZeroBitCount << shift..<Swift.min(width, (64 - bits.leadingZeroBitCount) << shift)
    }

    package mutating func next() -> Range<Int>? {
        guard bits != 0 else { return nil }
        let first: Int = bits.trailingZeroBitCount
        let end: Int = first + (~(bits >> first)).trailingZeroBitCount
        bits &= UInt64.max << end
        return first << shift..<Swift.min(width, end << shift)
    }
}

/// The parts of a picture that need drawing: for each band, one bit for each of up to 64 cells across.
package struct Damage: Equatable, Sendable {
    package let size: PixelSize
    private let shift: Int
    private var bands: [UInt64]

    package init(size: PixelSize, everything: Bool = false) {
        self.size = size
        // A picture that reaches over onto the next screen can be wider than any screen.
        shift = size.width <= 2048 ? 5 : size.width <= 4096 ? 6 : size.width <= 8192 ? 7 : 8
        bands = [UInt64](repeating: 0, count: (size.height + Band.height - 1) / Band.height)
        if everything { addEverything() }
    }

    package var bandCount: Int { bands.count }
    package var isEmpty: Bool { bands.allSatisfy { $0 == 0 } }

    package var pixelCount: Int {
        bands.indices.reduce(0) { sum, band in
            cells(inBand: band).reduce(sum) { $0 + $1.count * rows(ofBand: band).count }
        }
    }

    package func cells(inBand band: Int) -> Cells { Cells(bits: bands[band], shift: shift, width: size.width) }

    package func rows(ofBand band: Int) -> Range<Int> {
        band * Band.height..<min(size.height, (band + 1) * Band.height)
    }

    package mutating func removeAll() {
        for band in bands.indices { bands[band] = 0 }
    }

    /// Leaves only the bands that reach below `row`.
    package mutating func remove(above row: Int) {
        for band in 0..<(row / Band.height).clamped(to: 0...bands.count) { bands[band] = 0 }
    }

    package mutating func addEverything() {
        add(left: 0, top: 0, right: Float(size.width), bottom: Float(size.height))
    }

    package mutating func add(_ other: Damage) {
        for band in bands.indices { bands[band] |= other.bands[band] }
    }

    /// Any part outside the picture is ignored.
    package mutating func add(left: Float, top: Float, right: Float, bottom: Float) {
        let cells: UInt64 = bits(from: left, to: right)
        for band in bandRange(from: top, to: bottom) { bands[band] |= cells }
    }

    /// Adds what lies between two circles.
    package mutating func add(around center: PixelPoint, from inner: Float, to outer: Float) {
        let box: UInt64 = bits(from: center.x - outer, to: center.x + outer)
        let halfHeight: Float = Float(Band.height) / 2
        for band in bandRange(from: center.y - outer, to: center.y + outer) where bands[band] & box != box {
            let offset: Float = abs(Float(band * Band.height) + halfHeight - center.y)
            let wide: Float = halfChord(radius: outer, at: max(0, offset - halfHeight))
            let narrow: Float = halfChord(radius: inner, at: offset + halfHeight)
            bands[band] |= bits(from: center.x - wide, to: center.x - narrow)
            bands[band] |= bits(from: center.x + narrow, to: center.x + wide)
        }
    }

    private func bandRange(from top: Float, to bottom: Float) -> Range<Int> {
        guard bottom > 0, top < Float(size.height), top <= bottom else { return 0..<0 }
        return Int(max(0, top)) / Band.height..<Int(min(Float(size.height - 1), bottom)) / Band.height + 1
    }

    private func bits(from left: Float, to right: Float) -> UInt64 {
        guard right > 0, left < Float(size.width), left <= right else { return 0 }
        let first: Int = Int(max(0, left)) &>> shift
        let last: Int = Int(min(Float(size.width - 1), right)) &>> shift
        return UInt64.max &<< first & UInt64.max &>> (63 - last)
    }
}

/// Half the length of the chord that passes `offset` from a circle's centre, or 0 if it misses.
@inlinable @inline(__always) func halfChord(radius: Float, at offset: Float) -> Float {
    radius > offset ? ((radius - offset) * (radius + offset)).squareRoot() : 0
}

/// For things that move over a still backdrop: what changes is where they are now and where they last were.
package struct InkTrail: Sendable {
    private var ink: Damage

    package init(size: PixelSize) { ink = Damage(size: size) }

    package mutating func markChanges(in damage: inout Damage, addInk: (inout Damage) -> Void) {
        damage.add(ink)
        ink.removeAll()
        addInk(&ink)
        damage.add(ink)
    }
}
