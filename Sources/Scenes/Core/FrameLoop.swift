import Raster
import Touch

/// A picture that moves. A frame is `advance(to:)`, then `markChanges(in:)`, then `draw(on:)` for each band. Once
/// warm, none allocates.
package protocol Animation: Drawing {
    /// After a rest, `now` may be months on.
    func advance(to now: Instant)
    /// Adds what looks different since the last call.
    func markChanges(in damage: inout Damage)
    /// From 0 to 1, and it moves smoothly. A calmer picture lowers what flashes and keeps what does not.
    func setCalm(_ calm: Float)
    /// A smaller size at which this frame can be drawn, by giving it damage and bands of that size.
    var reducedSize: PixelSize? { get }
}

extension Animation {
    package func setCalm(_ calm: Float) {}
    package var reducedSize: PixelSize? { nil }
}

/// Draws an animation's frames into buffers, each only where it has fallen behind.
package struct FrameLoop {
    /// What differs from the last frame, besides what the animation marks.
    package var changes: Damage
    /// For each buffer, what has changed since it was last shown. Whoever shows one empties its entry.
    package var stale: [Damage]
    package let rotation: Rotation
    package var isMirrored: Bool = false {
        didSet { if isMirrored != oldValue { changes.addEverything() } }
    }
    package var flashGuard: FlashGuard?
    private let renderer: Renderer
    private var wasGuarded: Bool = false

    /// `size` is the upright picture.
    package init(size: PixelSize, rotation: Rotation, buffers: Int, kernel: any Kernel, workers: Workers) {
        self.rotation = rotation
        renderer = Renderer(size: size, kernel: kernel, workers: workers)
        changes = Damage(size: size, everything: true)
        stale = Array(repeating: changes, count: buffers)
    }

    package var size: PixelSize { renderer.size }

    /// False when nothing has changed, and so nothing was drawn. A frame that the screen `canEnlarge` is drawn in the
    /// buffer's top left corner, and `stale` then has its size.
    package mutating func draw(
        _ animation: any Animation, at now: Instant, buffer: Int, surface: @autoclosure () -> Surface,
        brightness: Float, canEnlarge: (PixelSize) -> Bool = { _ in false }
    ) -> Bool {
        if let flashGuard { flashGuard.calm(animation) } else if wasGuarded { animation.setCalm(0) }
        wasGuarded = flashGuard != nil
        animation.advance(to: now)
        let drawnSize = animation.reducedSize.flatMap { canEnlarge($0.turned(by: rotation)) ? $0 : nil } ?? size
        if drawnSize != changes.size {
            changes = Damage(size: drawnSize, everything: true)
            stale = Array(repeating: changes, count: stale.count)
        }
        animation.markChanges(in: &changes)
        flashGuard?.prepare(for: animation, at: now, changes: &changes)
        defer { flashGuard?.measure(at: now, brightness: brightness) }
        guard !changes.isEmpty else { return false }
        for index in stale.indices { stale[index].add(changes) }
        changes.removeAll()
        let corner = surface().corner(drawnSize.turned(by: rotation))
        renderer.draw(
            flashGuard ?? animation, damage: stale[buffer], to: isMirrored ? corner.upsideDown : corner,
            rotation: isMirrored ? rotation.forMirroring : rotation, brightness: brightness)
        // Whoever shows the buffer takes this for what has changed on the panel.
        if isMirrored { stale[buffer].addEverything() }
        return true
    }
}

/// A picture in memory that follows an animation.
package struct Canvas {
    package private(set) var picture: Picture
    private var loop: FrameLoop

    package init(_ stage: Stage, rotation: Rotation = .upright, flashGuard: FlashGuard? = nil) {
        picture = Picture(size: stage.size.turned(by: rotation))
        loop = FrameLoop(size: stage.size, rotation: rotation, buffers: 1, kernel: stage.kernel, workers: stage.workers)
        loop.flashGuard = flashGuard
    }

    package var flashGuard: FlashGuard? { loop.flashGuard }

    package mutating func draw(_ animation: any Animation, at now: Instant) {
        picture.withSurface { surface in _ = loop.draw(animation, at: now, buffer: 0, surface: surface, brightness: 1) }
        loop.stale[0].removeAll()
    }
}
