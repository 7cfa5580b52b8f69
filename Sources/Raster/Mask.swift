/// A small picture of coverage, such as a glyph, that can be drawn in any colour.
package struct Mask: Sendable {
    package let size: PixelSize
    /// From 0 to 255, row by row.
    package let coverage: [UInt8]

    package init(size: PixelSize, coverage: [UInt8]) { (self.size, self.coverage) = (size, coverage) }

    /// A filled rectangle with round corners.
    package init(roundedRectangle size: PixelSize, radius: Float) {
        let (halfWidth, halfHeight): (Float, Float) = (Float(size.width) / 2, Float(size.height) / 2)
        let corner: Float = min(radius, halfWidth, halfHeight)
        self.size = size
        func beyondCorner(_ pixel: Int, _ half: Float) -> Float {
            let offset: Float = abs(Float(pixel) + 0.5 - half)
            return max(0, offset - half + corner)
        }
        coverage = (0..<size.width * size.height).map { (index: Int) -> UInt8 in
            let dx: Float = beyondCorner(index % size.width, halfWidth)
            let dy: Float = beyondCorner(index / size.width, halfHeight)
            let inside: Float = corner + 0.5 - (dx * dx + dy * dy).squareRoot()
            return UInt8(inside.clamped(to: 0...1) * 255)
        }
    }
}

extension Band {
    /// Masks cover little of a frame, so this plain loop is all there is.
    package mutating func draw(_ mask: Mask, left: Int, top: Int, color: Color, opacity: Float) {
        let shownRows: Range<Int> = (top..<top + mask.size.height).clamped(to: rows)
        guard !shownRows.isEmpty else { return }
        makeTiled()
        let paint: Paint = Paint(color)
        let strength: Int = Int(opacity.clamped(to: 0...1) * 257)
        for y in shownRows {
            for x in (left..<left + mask.size.width).clamped(to: cells.extent) {
                let share: Int = Int(mask.coverage[(y - top) * mask.size.width + x - left]) * strength
                let channels: UnsafeMutablePointer<Int16> = tiles.channels(x: x, y: y - rows.lowerBound)
                func blend(_ index: Int, _ level: Int16) {
                    channels[index] &+= Int16(truncatingIfNeeded: ((Int(level) - Int(channels[index])) * share) >> 16)
                }
                blend(0, paint.red)
                blend(16, paint.green)
                blend(32, paint.blue)
            }
        }
    }
}
