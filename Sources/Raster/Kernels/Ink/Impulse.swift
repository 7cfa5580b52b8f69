/// What sets the water moving for one step. Lengths are pixels, and times seconds.
package struct Impulse: Sendable {
    package enum Kind: Sendable {
        /// Draws the water by a share towards a velocity.
        case drag(velocity: SIMD2<Float>, grip: Float)
        /// Adds a curl, clockwise on the screen, which is twice the radians a second at its middle.
        case eddy(curl: Float)
        /// Wells up within `core`, runs outwards at about `speed` there, and sinks again towards the rim.
        case spring(speed: Float, core: Float)
    }

    let kind: Kind
    let place: SIMD2<Float>
    let radius: Float

    package init(_ kind: Kind, at place: SIMD2<Float>, radius: Float) {
        self.kind = kind
        self.place = (place - 1) / Flow.spacing
        self.radius = max(2, radius / Flow.spacing)
    }

    /// Hands over each node in reach, its offset, and a bell that falls from 1 to 0 at the radius.
    @inline(__always) func forEachNode(in area: PixelRect, _ body: (Int, Int, SIMD2<Float>, Float) -> Void) {
        func span(_ middle: Float) -> Range<Int> {
            let held = middle.clamped(to: -1e5...1e5)
            return Int(held - radius) - 1..<Int(held + radius) + 2
        }
        let columns = span(place.x).clamped(to: area.x)
        let narrowness = 1 / (radius * radius)
        for y in span(place.y).clamped(to: area.y) {
            let down = Float(y) - place.y
            for x in columns {
                let across = Float(Int32(truncatingIfNeeded: x)) - place.x
                let inside = 1 - (across * across + down * down) * narrowness
                body(x, y, SIMD2(across, down), inside > 0 ? inside * inside * inside : 0)
            }
        }
    }
}
