/// A soft round light that adds to what is there: colour × strength × (1 − distance² / radius²)⁴, in pixels.
@usableFromInline package struct Glow: Sendable {
    @usableFromInline let x: Float
    @usableFromInline let y: Float
    @usableFromInline let radius: Float
    @usableFromInline let paint: Paint

    package init(center: PixelPoint, radius: Float, color: Color, strength: Float) {
        let isDrawable: Bool = abs(center.x) < Ring.farthest && abs(center.y) < Ring.farthest
        (x, y) = isDrawable ? (center.x, center.y) : (0, -Ring.farthest)
        self.radius = radius.clamped(to: 0.25...16384)
        paint = Paint(Color.black.mixed(with: color, by: strength))
    }
}

extension Band {
    package mutating func draw(_ glows: [Glow]) {
        makeTiled()
        glows.withUnsafeBufferPointer { kernel.draw($0, on: tiles) }
    }
}

extension Damage {
    package mutating func add(_ glow: Glow) {
        add(
            left: glow.x - glow.radius, top: glow.y - glow.radius, right: glow.x + glow.radius,
            bottom: glow.y + glow.radius)
    }
}
