import Raster
import Touch

/// A picture that moves. A frame is `advance(to:)`, then `markChanges(in:)`, then `draw(on:)` for each band. Once
/// warm, none allocates.
package protocol Animation: Drawing {
    /// After a rest, `now` may be months on.
    func advance(to now: Instant)
    /// Adds what looks different since the last call.
    func markChanges(in damage: inout Damage)
}

/// Draws an animation's frames into buffers, each only where it has fallen behind.
package struct FrameLoop {
    /// What differs from the last frame, besides what the animation marks.
    package var changes: Damage
    /// For each buffer, what has changed since it was last shown. Whoever shows one empties its entry.
    package var stale: [Damage]
    package let rotation: Rotation
    private let renderer: Renderer

    /// `size` is the upright picture.
    package init(size: PixelSize, rotation: Rotation, buffers: Int, kernel: any Kernel, workers: Workers) {
        self.rotation = rotation
        renderer = Renderer(size: size, kernel: kernel, workers: workers)
        changes = Damage(size: size, everything: true)
        stale = Array(repeating: changes, count: buffers)
    }

    /// False when nothing has changed, and so nothing was drawn.
    package mutating func draw(
        _ animation: any Animation, at now: Instant, buffer: Int, surface: @autoclosure () -> Surface,
        brightness: Float
    ) -> Bool {
        animation.advance(to: now)
        animation.markChanges(in: &changes)
        guard !changes.isEmpty else { return false }
        for index in stale.indices { stale[index].add(changes) }
        changes.removeAll()
        renderer.draw(animation, damage: stale[buffer], to: surface(), rotation: rotation, brightness: brightness)
        return true
    }
}

/// A picture in memory that follows an animation.
package struct Canvas {
    package private(set) var picture: Picture
    private var loop: FrameLoop

    package init(_ stage: Stage, rotation: Rotation = .upright) {
        picture = Picture(size: stage.size.turned(by: rotation))
        loop = FrameLoop(size: stage.size, rotation: rotation, buffers: 1, kernel: stage.kernel, workers: stage.workers)
    }

    package mutating func draw(_ animation: any Animation, at now: Instant) {
        picture.withSurface { surface in _ = loop.draw(animation, at: now, buffer: 0, surface: surface, brightness: 1) }
        loop.stale[0].removeAll()
    }
}
