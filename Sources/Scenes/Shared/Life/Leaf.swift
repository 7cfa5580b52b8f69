import Glibc
import Raster

/// A floating leaf. Lengths are pixels, and times the pond's seconds.
struct Leaf {
    struct Pose {
        var position: Vector
        var angle: Float
        /// The slope of the water under it, which rocks it.
        var tilt: Vector = .zero

        func mixed(with next: Pose, by share: Float) -> Pose {
            Pose(
                position: position.mixed(with: next.position, by: share),
                angle: angle + remainderf(next.angle - angle, 2 * .pi) * share,
                tilt: tilt.mixed(with: next.tilt, by: share))
        }
    }

    let radius: Float
    private(set) var pose: Pose
    private var lastPose: Pose
    private var velocity: Vector = .zero
    private var spin: Float = 0

    init(radius: Float, position: Vector, angle: Float) {
        (self.radius, pose) = (radius, Pose(position: position, angle: angle))
        lastPose = pose
    }

    /// `water` is felt at three points of the rim, so an uneven push turns it. `freedom` falls to 0 as the pond rests.
    /// A stem of some `stiffness` turns it back.
    mutating func float(
        pull: Vector, stiffness: Float = 0, freedom: Float, seconds: Float, water: (Vector) -> WaterMotion
    ) {
        lastPose = pose
        var (push, twist, tilt): (Vector, Float, Vector) = (pull, 0, .zero)
        for corner in 0..<3 {
            let arm: Vector = Vector(angle: pose.angle + Float(corner) * 2 * .pi / 3)
            let motion: WaterMotion = water(pose.position + arm * (0.6 * radius))
            (push, tilt) = (push + motion.push / 3, tilt + motion.slope / 3)
            twist += motion.push.dot(arm.square) * (0.3 + 0.3 * Float(corner)) / radius
        }
        velocity += (push - velocity * 0.9) * seconds
        spin += (twist + pull.x * 0.3 / radius - spin * 0.9 - stiffness * pose.angle) * seconds
        pose.position += velocity * (seconds * freedom)
        pose.angle = remainderf(pose.angle + spin * seconds * freedom, 2 * .pi)
        pose.tilt += (tilt - pose.tilt) * (seconds * 12 * freedom)
    }

    /// Between the last two steps.
    func pose(share: Float) -> Pose { lastPose.mixed(with: pose, by: share) }

    mutating func carryOn(from old: Leaf, ratio: Vector) {
        pose = old.pose
        pose.position *= ratio
        lastPose = old.lastPose
        lastPose.position *= ratio
        velocity = old.velocity * ratio
        spin = old.spin
    }

    mutating func stop() { (velocity, spin, lastPose) = (.zero, 0, pose) }
}

/// What the water does at one place.
struct WaterMotion {
    /// Pixels a second, each second.
    var push: Vector = .zero
    /// Up to 1.
    var slope: Vector = .zero
}
