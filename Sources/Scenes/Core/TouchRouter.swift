import Raster
import Touch

/// The fingers that are down, as scenes should see them: each with its colour, and cobwebs left out.
package struct TouchRouter {
    private struct Finger {
        var latest: Touch
        let color: Color
        /// False for one on a neighbouring screen.
        let isOwn: Bool
        /// Where and when it last moved for real.
        var anchor: Touch
        var isStuck: Bool = false
    }

    /// A cobweb on an infrared frame jitters for ever within these points, so after this long it stops counting.
    private static let stuckRadius: Float = 3
    package static let stuckAfter: Interval = .seconds(60)

    private let stage: Stage
    private var colors: FingerColors
    private var down: [Finger] = []
    private var lastDropID: Int = 0
    /// No finger can be stuck before this, which spares each touch a look at all of them.
    private var nextStuck: Instant?
    private let onOwnTouch: (Touch, Color) -> Void

    /// `onOwnTouch` hears all that the scene does, except what came from a neighbour.
    package init(stage: Stage, settings: Settings, onOwnTouch: @escaping (Touch, Color) -> Void = { _, _ in }) {
        (self.stage, self.onOwnTouch) = (stage, onOwnTouch)
        colors = FingerColors(settings: settings)
        down.reserveCapacity(Touch.contactLimit)
    }

    package var activeCount: Int { down.reduce(0) { $0 + ($1.isStuck ? 0 : 1) } }
    package var isTouchedHere: Bool { down.contains { $0.isOwn && !$0.isStuck } }
    /// As fractions of this screen.
    package var stuckPositions: [Fraction] {
        down.filter { $0.isStuck && $0.isOwn }.map { finger in
            let point: PixelPoint = stage.pixel(at: finger.latest.position)
            return Fraction(
                x: Double(point.x) / Double(stage.size.width), y: Double(point.y) / Double(stage.size.height))
        }
    }

    package func isStuck(_ id: Int) -> Bool { down.contains { $0.isStuck && $0.latest.id == id } }

    /// Passes the touch on if it counts, and says whether it did. A finger that brings a `color` keeps that one.
    @discardableResult package mutating func receive(
        _ touch: Touch, color: Color? = nil, isOwn: Bool = true, for scene: any Scene
    ) -> Bool {
        liftStuck(at: touch.time, from: scene)
        if touch.phase == .began && down.count < Touch.contactLimit {
            down.append(Finger(latest: touch, color: color ?? colors.assign(touch.id), isOwn: isOwn, anchor: touch))
        }
        guard let index = down.firstIndex(where: { $0.latest.id == touch.id }) else { return false }
        var shown: Touch = touch
        down[index].latest = touch
        let travel: Float = stage.pixel(at: touch.position).distance(to: stage.pixel(at: down[index].anchor.position))
        if touch.phase == .moved && travel > Self.stuckRadius * stage.scale {
            if down[index].isStuck { shown.phase = .began }
            (down[index].anchor, down[index].isStuck) = (touch, false)
        }
        let counts: Bool = !down[index].isStuck
        if counts { nextStuck = .earliest(nextStuck, down[index].anchor.time + Self.stuckAfter) }
        if counts { pass(shown, of: down[index], to: scene) }
        if touch.phase == .ended {
            colors.release(touch.id)
            down.remove(at: index)
        }
        return counts
    }

    private func pass(_ touch: Touch, of finger: Finger, to scene: any Scene) {
        scene.receive(touch, color: finger.color)
        if finger.isOwn { onOwnTouch(touch, finger.color) }
    }

    /// Ends, for the scene, every finger that has stayed in place too long.
    package mutating func liftStuck(at now: Instant, from scene: any Scene) {
        guard let due = nextStuck, due <= now else { return }
        defer {
            nextStuck = down.reduce(nil) { $1.isStuck ? $0 : Instant.earliest($0, $1.anchor.time + Self.stuckAfter) }
        }
        for index in down.indices where !down[index].isStuck && now - down[index].anchor.time >= Self.stuckAfter {
            down[index].isStuck = true
            var lift: Touch = down[index].latest
            (lift.phase, lift.time) = (.ended, down[index].anchor.time + Self.stuckAfter)
            pass(lift, of: down[index], to: scene)
        }
    }

    /// Lifts every finger from one scene and lands it on the next. New fingers take their colours from `settings`.
    package mutating func move(from old: any Scene, to new: any Scene, settings: Settings, at now: Instant) {
        colors = FingerColors(settings: settings)
        for finger in down where !finger.isStuck {
            var touch: Touch = finger.latest
            (touch.time, touch.phase) = (now, .ended)
            old.receive(touch, color: finger.color)
            touch.phase = .began
            new.receive(touch, color: finger.color)
            if finger.isOwn { _ = colors.assign(touch.id) }
        }
    }

    /// A tap that nobody made.
    package mutating func drop(at position: Fraction, time: Instant, color: Color, into scene: any Scene) {
        lastDropID -= 1
        for phase in [Touch.Phase.began, .ended] {
            receive(Touch(time: time, phase: phase, id: lastDropID, position: position), color: color, for: scene)
        }
    }
}
