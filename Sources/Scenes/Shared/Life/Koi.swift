import Glibc
import Raster

/// One fish's body and will. Lengths are pixels, and times the pond's seconds.
struct Koi {
    struct Pose {
        /// The point a third of the way from its nose, about which it turns.
        var position: Vector
        var heading: Float
        /// How sharply its body is curved into a turn, about −1 to 1.
        var curl: Float = 0
        /// Where the tail is in its beat, in radians, and how hard it beats.
        var stroke: Float
        var effort: Float = 0.5
        /// 1 with its fins spread and 0 with them folded.
        var fins: Float = 0.6
        /// 0 at the surface and 1 near the floor.
        var depth: Float

        func mixed(with next: Pose, by share: Float) -> Pose {
            func turned(_ from: Float, _ to: Float) -> Float { from + remainderf(to - from, 4 * .pi) * share }
            return Pose(
                position: position.mixed(with: next.position, by: share), heading: turned(heading, next.heading),
                curl: curl.mixed(with: next.curl, by: share), stroke: turned(stroke, next.stroke),
                effort: effort.mixed(with: next.effort, by: share), fins: fins.mixed(with: next.fins, by: share),
                depth: depth.mixed(with: next.depth, by: share))
        }
    }

    /// What sets one fish apart from the others, for life.
    struct Temper: Equatable {
        /// From 0 to 1. A bold fish is hard to frighten and first at the food.
        var boldness: Float = 0.5
        /// Multiplies the speed at which it wanders.
        var pace: Float = 1
    }

    /// What the pond asks of a fish in one step.
    struct Urge {
        /// Added to its own wish to swim on, which is 1 long.
        var pull: Vector = .zero
        /// Its speed in lengths a second, if it is not to choose.
        var pace: Float?
        /// A drift in any direction, in lengths a second.
        var sidle: Vector = .zero
        var rises: Bool = false
        /// Right up to the surface.
        var feeds: Bool = false
    }

    static let pivot: Float = 0.33

    let temper: Temper
    private(set) var length: Float
    private(set) var pose: Pose
    private var lastPose: Pose
    /// Out of view, where it costs nothing.
    var isAway: Bool = false
    /// On its way up to the surface.
    var isSurfacing: Bool = false
    /// Seconds until it wants its next bite.
    private(set) var chewing: Float = 0
    /// From 1 at a splash down to 0.
    private(set) var fright: Float = 0
    /// Grows with each fright, so that busy hands do not empty the pond.
    private var habit: Float = 0
    private var escape: Vector = .zero
    private var speed: Float = 0.2
    private var sidling: Vector = .zero
    private var turning: Float = 0
    private let usualDepth: Float
    private let whim: Noise
    /// Wraps where the noise repeats.
    private var mood: Float = 0
    /// How far it is from where another screen has it. Each step makes good a little of this.
    private var lag: (position: Vector, angles: SIMD2<Float>) = (.zero, .zero)

    init(length: Float, temper: Temper, position: Vector, heading: Float, depth: Float, random: inout SeededRandom) {
        self.temper = temper
        (self.length, usualDepth, whim) = (length, depth, Noise(&random))
        pose = Pose(position: position, heading: heading, stroke: random.float(in: 0...6), depth: depth)
        lastPose = pose
    }

    /// Between the last two steps.
    func pose(share: Float) -> Pose { lastPose.mixed(with: pose, by: share) }

    var forward: Vector { Vector(angle: pose.heading) }
    var nose: Vector { pose.position + forward * (length * Self.pivot) }

    mutating func startle(from splash: Vector, strength: Float) {
        let away: Vector = pose.position - splash
        let nerves = strength * min(1, 1.4 - 0.8 * temper.boldness)
        let alarm: Float =
            nerves * (1 - 0.8 * habit) * min(away.length, (nose - splash).length).ramp(1.25 * length, 0.4 * length)
        if alarm > fright { (fright, escape) = (alarm, (away.direction + 0.5 * forward).direction) }
    }

    mutating func swallow() { chewing = 3.2 - 2.2 * temper.boldness }

    mutating func place(at position: Vector, heading: Float) {
        (pose.position, pose.heading, fright, turning) = (position, heading, 0, 0)
        lastPose = pose
        lag = (.zero, .zero)
    }

    mutating func nudge(by step: Vector) { pose.position += step }

    /// All that another screen needs to move it alike, but its place.
    var bearing: [Float] {
        [
            pose.heading, pose.stroke, pose.curl, pose.effort, pose.fins, pose.depth, speed, turning, fright, mood,
            sidling.x, sidling.y, atan2f(escape.y, escape.x),
        ]
    }

    /// This fish as it is `seconds` after it had that bearing, whatever numbers that holds.
    func with(_ bearing: [Float], at position: Vector, after seconds: Float) -> Koi {
        var fish = self
        fish.isAway = false
        fish.speed = bearing[6].clamped(to: -0.5...8)
        fish.turning = bearing[7].clamped(to: -5...5)
        fish.fright = bearing[8].clamped(to: 0...1)
        fish.mood = bearing[9].clamped(to: 0...64)
        fish.sidling = Vector(bearing[10].clamped(to: -1...1), bearing[11].clamped(to: -1...1))
        fish.escape = Vector(angle: bearing[12].clamped(to: -4...4))
        fish.pose.curl = bearing[2].clamped(to: -1...1)
        fish.pose.effort = bearing[3].clamped(to: 0...1.2)
        fish.pose.fins = bearing[4].clamped(to: 0...1)
        fish.pose.depth = bearing[5].clamped(to: -0.1...1.3)
        fish.pose.heading = bearing[0].clamped(to: -7...7) + fish.turning * seconds
        fish.pose.stroke = bearing[1].clamped(to: -7...7) + fish.beat * seconds
        fish.pose.position = position + (fish.forward * fish.speed + fish.sidling) * (length * seconds)
        fish.lastPose = fish.pose
        fish.lag = (.zero, .zero)
        return fish
    }

    /// Takes on that fish's will at once, and its place and beat little by little.
    mutating func follow(_ truth: Koi) {
        let own = self
        self = truth
        lastPose = own.lastPose
        pose = own.pose.mixed(with: truth.pose, by: 0.3)
        pose.position = own.pose.position
        pose.heading = own.pose.heading
        pose.stroke = own.pose.stroke
        let turn = remainderf(truth.pose.heading - pose.heading, 2 * .pi)
        lag = (truth.pose.position - pose.position, SIMD2(turn, remainderf(truth.pose.stroke - pose.stroke, 2 * .pi)))
    }

    /// The tail's radians a second.
    private var beat: Float { 2 * .pi * (0.42 + 1.3 * speed + 0.25 * pose.effort) }

    private mutating func catchUp() {
        guard lag.position != .zero || lag.angles != .zero else { return }
        let step = lag.position * min(0.4, 0.006 * length / (lag.position.length + 1e-6))
        let turns = (lag.angles * 0.4).clamped(lowerBound: SIMD2(-0.02, -0.1), upperBound: SIMD2(0.02, 0.1))
        pose.position += step
        pose.heading += turns.x
        pose.stroke += turns.y
        lag =
            lag.position.length + lag.angles.length < 0.001 ? (.zero, .zero) : (lag.position - step, lag.angles - turns)
    }

    /// The same fish in a picture of another resolution.
    func scaled(by ratio: Vector, length: Float) -> Koi {
        var fish = self
        fish.length = length
        fish.pose.position *= ratio
        fish.lastPose.position *= ratio
        return fish
    }

    mutating func swim(_ urge: Urge, seconds: Float) {
        func whim(_ rate: Float, _ row: Float) -> Float { self.whim.value(mood * rate, row, mask: 63) }
        func ease(_ value: inout Float, to goal: Float, within time: Float) { value += (goal - value) * seconds / time }
        lastPose = pose
        catchUp()
        mood = (mood + seconds / 8).truncatingRemainder(dividingBy: 64)
        let wish: Vector = forward + forward.square * (0.7 * whim(2, 0)) + urge.pull + escape * (5 * fright)
        let error: Float = atan2f(wish.dot(forward.square), wish.dot(forward))
        let agility: Float = (urge.feeds ? 1.1 : 0.6) + 0.8 * min(1, speed) + 3 * fright
        ease(&turning, to: (error * (0.9 + 4 * fright)).clamped(to: -agility...agility), within: 0.45 - 0.35 * fright)
        // Koi swim in a few beats and a glide.
        let pace: Float = (urge.pace ?? (0.25 + 0.15 * whim(3, 9)) * temper.pace) + 1.35 * fright
        let effort: Float = (0.42 + 0.6 * speed + 3 * (pace - speed) + 0.3 * abs(turning)).clamped(to: 0.25...1.15)
        ease(&speed, to: pace, within: pace > speed ? 0.9 - 0.72 * fright : urge.rises ? 0.3 : 1.1)
        ease(&pose.effort, to: effort, within: 0.25)
        ease(&pose.curl, to: (turning / (0.45 + speed)).clamped(to: -1...1), within: 0.22)
        ease(&pose.fins, to: speed.ramp(0.75, 0.1), within: 0.3)
        let depth = urge.rises ? usualDepth * 0.55 : usualDepth + 0.1 * whim(1, 20) + 0.3 * fright
        ease(&pose.depth, to: urge.feeds ? -0.05 : isSurfacing ? -0.1 : depth, within: urge.feeds ? 0.7 : 1.6)
        pose.heading = remainderf(pose.heading + turning * seconds, 4 * .pi)
        pose.stroke = remainderf(pose.stroke + beat * seconds, 4 * .pi)
        sidling += (urge.sidle / max(1, 5 * urge.sidle.length) - sidling) * (2 * seconds)
        pose.position += (forward * speed + sidling) * (length * seconds)
        habit = (habit + seconds * (0.6 * fright - 0.05)).clamped(to: 0...1)
        chewing = max(0, chewing - seconds)
        fright = max(0, fright - seconds * (0.25 + 1.1 * fright))
    }
}

extension Koi.Pose {
    /// How far the spine lies to the fish's left at `t` from nose to tail, in lengths: a wave that grows as it runs back.
    func bend(at t: Float) -> Float {
        let behind: Float = t - Koi.pivot
        let swing: Float = 0.024 - 0.06 * t + 0.165 * t * t
        return effort * swing * sinf(5.4 * t - stroke) - curl * 0.55 * behind * behind
    }
}
