/// A line of light that grows from nothing at its tail to its strength at its head, and ends `radius` beyond that.
/// Across the line it falls as (1 − distance² / radius²)². It raises each channel towards its colour's.
@usableFromInline package struct Streak: Sendable {
    /// The tail.
    @usableFromInline let x: Float
    @usableFromInline let y: Float
    /// The way to the head, of length 1.
    @usableFromInline let dx: Float
    @usableFromInline let dy: Float
    @usableFromInline let length: Float
    @usableFromInline let radius: Float
    @usableFromInline let strength: Float
    @usableFromInline let paint: Paint
    @usableFromInline let top: Float
    @usableFromInline let bottom: Float

    package init(from tail: PixelPoint, to head: PixelPoint, radius: Float, color: Color, strength: Float) {
        let distance = tail.distance(to: head)
        let isDrawable = abs(tail.x) + abs(tail.y) + distance < Ring.farthest && distance > 0.01
        x = isDrawable ? tail.x : 0
        y = isDrawable ? tail.y : -Ring.farthest
        dx = isDrawable ? (head.x - tail.x) / distance : 0
        dy = isDrawable ? (head.y - tail.y) / distance : 1
        length = isDrawable ? distance : 1
        self.radius = radius.clamped(to: 0.25...1024)
        self.strength = strength.clamped(to: 0...1)
        paint = Paint(color)
        top = y + min(0, dy * (length + self.radius)) - self.radius
        bottom = y + max(0, dy * (length + self.radius)) + self.radius
    }
}

extension Band {
    package mutating func draw(_ streaks: [Streak]) {
        makeTiled()
        streaks.withUnsafeBufferPointer { kernel.draw($0, on: tiles) }
    }
}

extension Damage {
    package mutating func add(_ streak: Streak) {
        let across = streak.dx * (streak.length + streak.radius)
        add(
            left: streak.x + min(0, across) - streak.radius, top: streak.top,
            right: streak.x + max(0, across) + streak.radius, bottom: streak.bottom)
    }
}
