/// Keeps out the contacts that are where they should not be. One that leaves is lifted, and one that comes in lands.
package struct Gate: Sendable {
    private var outside: [Touch.Identity] = []

    package init() { outside.reserveCapacity(Touch.contactLimit) }

    package mutating func forgetAll() { outside.removeAll(keepingCapacity: true) }

    /// The touch as it counts, if it does.
    package mutating func pass(_ touch: Touch, isInside: Bool) -> Touch? {
        guard !isInside || !outside.isEmpty else { return touch }
        let index = outside.firstIndex(of: touch.identity)
        if let index { outside.remove(at: index) }
        let wasInside = index == nil && touch.phase != .began
        if touch.phase == .ended { return wasInside ? touch : nil }
        if isInside { return wasInside ? touch : touch.becoming(.began, at: touch.time) }
        if outside.count == Touch.contactLimit { outside.removeFirst() }
        outside.append(touch.identity)
        return wasInside ? touch.becoming(.ended, at: touch.time) : nil
    }
}
