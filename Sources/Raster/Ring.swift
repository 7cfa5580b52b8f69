/// A circle's outline: coverage = clamp(width/2 + 0.5 − |distance − radius|, 0, 1), in pixels.
@usableFromInline package struct Ring: Sendable {
    /// Floats place a ring to a small part of a pixel up to here; one further out is not drawn.
    static let farthest: Float = 200_000

    @usableFromInline let x: Float
    @usableFromInline let y: Float
    @usableFromInline let radius: Float
    /// The distance from the radius at which coverage ends.
    @usableFromInline let reach: Float
    /// (distance − radius) × `fullCoverage` ≈ (distance² − `bentRadius`²) × `slope`. 0 asks for the exact form.
    @usableFromInline let slope: Float
    @usableFromInline let bentRadius: Float
    @usableFromInline let paint: Paint
    /// One pixel of distance, in the kernel's fixed point. Times `gain`, it is the opacity as a 15-bit fraction.
    @usableFromInline let fullCoverage: Int16
    @usableFromInline let gain: Int16
    @usableFromInline let fixedReach: Int16

    package init(center: PixelPoint, radius: Float, width: Float, color: Color, opacity: Float) {
        let isDrawable: Bool =
            abs(center.x) < Self.farthest && abs(center.y) < Self.farthest && radius >= 0 && radius < Self.farthest
        let halfWidth: Float = width.clamped(to: 0...800) / 2
        (x, y, self.radius) = isDrawable ? (center.x, center.y, radius) : (0, -Self.farthest, 0)
        reach = halfWidth + 0.5
        paint = Paint(color)
        // A tile that the ring crosses reaches 5 pixels further, and that distance has to fit in 16 bits.
        gain = 1 << (Int.bitWidth - Int(1.25 * (reach + 5)).leadingZeroBitCount)
        fullCoverage = Int16(opacity.clamped(to: 0...1) * 32767 / Float(gain))
        fixedReach = Int16(reach * Float(fullCoverage) + 0.5)
        // Bending the radius makes the approximation exact halfway down each edge, and within 1/48 on the rest.
        bentRadius = (self.radius * self.radius + halfWidth * halfWidth).squareRoot()
        slope = self.radius >= max(16, 24 * (halfWidth + 0.25)) ? Float(fullCoverage) / (2 * self.radius) : 0
    }
}

extension Damage {
    package mutating func add(_ ring: Ring) {
        add(around: PixelPoint(x: ring.x, y: ring.y), from: ring.radius - ring.reach, to: ring.radius + ring.reach)
    }
}
