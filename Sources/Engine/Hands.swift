import Config
import Glibc
import Raster
import Scenes
import Touch

/// Help for unsteady hands, between a screen's touches and its scene: it leaves out an arm that rests there, and
/// carries a small touch on into a swirl. It goes by movement alone, as most panels tell no size.
package struct Hands {
    private struct Contact {
        var latest: Touch
        let landing: Fraction
        /// Where and when it last moved for real.
        var anchor: Touch
        var isSmall: Bool = true
        var isResting: Bool
    }

    private struct Swirl {
        let lift: Touch
        var step: Int = 1

        var next: Instant { lift.time + Hands.swirlStep * Double(step) }
    }

    /// Lengths are in points. What stays within the first for this long is resting, until it has gone the second.
    private static let tremble: Float = 16
    private static let restAfter: Interval = .seconds(1.5)
    private static let armReach: Float = 90
    /// A panel loses and finds the parts of an arm again and again, so a place stays the arm's for this long.
    private static let armMemory: Interval = .seconds(2)
    private static let smallTouch: Float = 40
    private static let swirlRadius: Double = 130
    private static let swirlStep: Interval = .milliseconds(20)
    private static let swirlSteps: Int = 55
    private static let swirlLimit: Int = 10

    /// A touch on land gets no swirl, which would reach the water.
    var shore: Shore?
    private let size: PixelSize
    private let scale: Float
    private var ignoresArm: Bool = false
    private var enlarges: Bool = false
    private var contacts: [Contact] = []
    private var swirls: [Swirl] = []

    init(stage: Stage) {
        size = stage.size
        scale = stage.scale
        contacts.reserveCapacity(Touch.contactLimit)
        swirls.reserveCapacity(Self.swirlLimit)
    }

    mutating func apply(_ settings: Settings) {
        ignoresArm = settings[HandSettings.ignoreArm]
        enlarges = settings[HandSettings.enlarge]
    }

    mutating func forgetAll() {
        contacts.removeAll(keepingCapacity: true)
        swirls.removeAll(keepingCapacity: true)
    }

    var nextWake: Instant? {
        let swirl = swirls.reduce(nil) { Instant.earliest($0, $1.next) }
        guard ignoresArm else { return swirl }
        return contacts.reduce(swirl) { $1.isResting ? $0 : .earliest($0, $1.anchor.time + Self.restAfter) }
    }

    package mutating func receive(_ touch: Touch, emit: (Touch) -> Void) {
        guard ignoresArm || enlarges || !contacts.isEmpty else { return emit(touch) }
        advance(to: touch.time, emit: emit)
        let known = contacts.firstIndex { $0.latest.identity == touch.identity && $0.latest.phase != .ended }
        guard let index = known else { return touch.phase == .began ? land(touch, emit: emit) : emit(touch) }
        let travel = points(from: contacts[index].anchor.position, to: touch.position)
        contacts[index].latest = touch
        if points(from: contacts[index].landing, to: touch.position) > Self.smallTouch {
            contacts[index].isSmall = false
        }
        if contacts[index].isResting {
            guard touch.phase == .moved, travel > Self.armReach || !ignoresArm else { return }
            contacts[index].isResting = false
            contacts[index].anchor = touch
            emit(touch.becoming(.began, at: touch.time))
        } else if touch.phase == .ended {
            let swirls = contacts.remove(at: index).isSmall && enlarges && swirls.count < Self.swirlLimit
            if swirls && shore?.holds(touch.position) != false {
                self.swirls.append(Swirl(lift: touch))
            } else {
                emit(touch)
            }
        } else {
            if travel > Self.tremble { contacts[index].anchor = touch }
            emit(touch)
        }
    }

    package mutating func advance(to now: Instant, emit: (Touch) -> Void) {
        guard !contacts.isEmpty || !swirls.isEmpty else { return }
        contacts.removeAll { $0.latest.phase == .ended && now - $0.latest.time > Self.armMemory }
        for index in contacts.indices where ignoresArm && !contacts[index].isResting {
            let due = contacts[index].anchor.time + Self.restAfter
            guard due <= now else { continue }
            contacts[index].isResting = true
            emit(contacts[index].latest.becoming(.ended, at: due))
        }
        for index in swirls.indices {
            while swirls[index].step <= Self.swirlSteps, swirls[index].next <= now {
                emit(touch(of: swirls[index]))
                swirls[index].step += 1
            }
        }
        swirls.removeAll { $0.step > Self.swirlSteps }
    }

    private mutating func land(_ touch: Touch, emit: (Touch) -> Void) {
        guard ignoresArm || enlarges, contacts.count < Touch.contactLimit else { return emit(touch) }
        let isOfArm = contacts.contains {
            ignoresArm && $0.isResting && points(from: $0.latest.position, to: touch.position) < Self.armReach
        }
        contacts.append(Contact(latest: touch, landing: touch.position, anchor: touch, isResting: isOfArm))
        if !isOfArm { emit(touch) }
    }

    /// A spiral outwards, at an even speed.
    private func touch(of swirl: Swirl) -> Touch {
        let share = (Double(swirl.step) / Double(Self.swirlSteps)).squareRoot()
        let radius = Self.swirlRadius * Double(scale) * share
        let angle = 10 * share + Double(swirl.lift.id % 7)
        var touch = swirl.lift.becoming(swirl.step == Self.swirlSteps ? .ended : .moved, at: swirl.next)
        touch.position.x += radius * cos(angle) / Double(size.width)
        touch.position.y += radius * sin(angle) / Double(size.height)
        touch.position = touch.position.clamped
        return touch
    }

    private func points(from start: Fraction, to end: Fraction) -> Float {
        Float(hypot((end.x - start.x) * Double(size.width), (end.y - start.y) * Double(size.height))) / scale
    }
}
