/// An anti-aliased mark. Its coverage is clamp(reach − distance, 0, 1), in pixels.
@usableFromInline package struct Shape: Sendable {
    @usableFromInline let x: Float
    @usableFromInline let y: Float
    /// From (`x`, `y`) to a capsule's other end. For a square, both are its radius.
    @usableFromInline let dx: Float
    @usableFromInline let dy: Float
    /// The distance from the capsule's spine, or the square's outline, at which coverage ends.
    @usableFromInline let reach: Float
    @usableFromInline let opacity: Float
    @usableFromInline let paint: Paint
    @usableFromInline let isSquare: Bool
    @usableFromInline let top: Float
    @usableFromInline let bottom: Float

    private init(at place: PixelPoint, dx: Float, dy: Float, reach: Float, color: Color, opacity: Float, isSquare: Bool)
    {
        let isDrawable: Bool = abs(place.x) + abs(place.y) + abs(dx) + abs(dy) + abs(reach) < 4 * Ring.farthest
        (x, y, self.dx, self.dy) = isDrawable ? (place.x, place.y, dx, dy) : (0, -Ring.farthest, 0, 0)
        self.reach = isDrawable ? max(0, reach) : 0
        (self.opacity, paint, self.isSquare) = (opacity.clamped(to: 0...1), Paint(color), isSquare)
        top = y + (isSquare ? -self.dy : min(0, self.dy)) - self.reach
        bottom = y + max(0, self.dy) + self.reach
    }

    /// Everything within `radius` of the line from `start` to `end`.
    package static func capsule(from start: PixelPoint, to end: PixelPoint, radius: Float, color: Color, opacity: Float)
        -> Shape
    {
        Shape(
            at: start, dx: end.x - start.x, dy: end.y - start.y, reach: radius + 0.5, color: color, opacity: opacity,
            isSquare: false)
    }

    package static func disc(center: PixelPoint, radius: Float, color: Color, opacity: Float) -> Shape {
        capsule(from: center, to: center, radius: radius, color: color, opacity: opacity)
    }

    /// An outline, as a ring's, but with the distance from the centre taken as max(|dx|, |dy|).
    package static func square(center: PixelPoint, radius: Float, width: Float, color: Color, opacity: Float) -> Shape {
        Shape(
            at: center, dx: max(0, radius), dy: max(0, radius), reach: width / 2 + 0.5, color: color, opacity: opacity,
            isSquare: true)
    }
}

extension Band {
    /// Draws the shapes in order, over what is there.
    package mutating func draw(_ shapes: [Shape]) {
        makeTiled()
        shapes.withUnsafeBufferPointer { kernel.draw($0, on: tiles) }
    }
}

extension Damage {
    package mutating func add(_ shape: Shape) {
        guard shape.isSquare else {
            return add(
                left: shape.x + min(0, shape.dx) - shape.reach, top: shape.top,
                right: shape.x + max(0, shape.dx) + shape.reach, bottom: shape.bottom)
        }
        let (left, right): (Float, Float) = (shape.x - shape.dx - shape.reach, shape.x + shape.dx + shape.reach)
        let line: Float = 2 * shape.reach
        add(left: left, top: shape.top, right: right, bottom: shape.top + line)
        add(left: left, top: shape.bottom - line, right: right, bottom: shape.bottom)
        add(left: left, top: shape.top, right: left + line, bottom: shape.bottom)
        add(left: right - line, top: shape.top, right: right, bottom: shape.bottom)
    }
}
