import Raster
import Touch

/// Fingers that stay down, and count again after each `gap`.
struct Holds {
    private let gap: Interval
    private let leash: Double
    /// Each finger's latest report, at the time when it next counts, and where it began to wait.
    private var fingers: [(touch: Touch, color: Color, anchor: Fraction)] = []

    /// Nil if `seconds` is 0. A finger that strays by more than `leash`, as a share of the screen, waits afresh.
    init?(every seconds: Double, leash: Double = .infinity) {
        guard seconds > 0 else { return nil }
        self.leash = leash
        gap = .seconds(max(0.1, seconds))
        fingers.reserveCapacity(Touch.contactLimit)
    }

    var isEmpty: Bool { fingers.isEmpty }

    mutating func receive(_ touch: Touch, color: Color) {
        guard let index = fingers.firstIndex(where: { $0.touch.id == touch.id }) else {
            guard touch.phase == .began, fingers.count < Touch.contactLimit else { return }
            return fingers.append((touch.becoming(.moved, at: touch.time + gap), color, touch.position))
        }
        let anchor = fingers[index].anchor
        if touch.phase == .ended {
            fingers.remove(at: index)
        } else if max(abs(touch.position.x - anchor.x), abs(touch.position.y - anchor.y)) > leash {
            fingers[index].touch = touch.becoming(.moved, at: touch.time + gap)
            fingers[index].anchor = touch.position
        } else {
            fingers[index].touch = touch.becoming(.moved, at: fingers[index].touch.time)
        }
    }

    /// The next finger that counts by `end`, in order of time. What is over a minute old is passed over.
    mutating func take(by end: Instant) -> (touch: Touch, color: Color)? {
        var first: Int?
        for index in fingers.indices {
            let missed = (end - fingers[index].touch.time - .seconds(60)).nanoseconds / gap.nanoseconds
            if missed > 0 {
                fingers[index].touch.time = fingers[index].touch.time + Interval(nanoseconds: missed * gap.nanoseconds)
            }
            if fingers[index].touch.time <= fingers[first ?? index].touch.time { first = index }
        }
        guard let first, fingers[first].touch.time <= end else { return nil }
        defer { fingers[first].touch.time = fingers[first].touch.time + gap }
        return (fingers[first].touch, fingers[first].color)
    }
}
