import Touch

/// Fades the brightness, slowly enough that no sequence of requests can flash.
package struct Dimmer: Sendable {
    /// Shares of the whole range a second. Waking is quicker, because somebody is waiting.
    private static let rising: Float = 1
    private static let falling: Float = 1 / 3

    /// The brightness while lit, which a backlight can give.
    package private(set) var lamp: Float = 1
    /// 1 while lit and 0 when dark, which is always done in the pixels.
    package private(set) var curtain: Float = 1
    private var target: Float = 1
    private var time: Instant?

    package var isDark: Bool { curtain == 0 && target == 0 }
    var isFading: Bool { target == 0 ? curtain > 0 : curtain < 1 || lamp != target }

    /// The first call does not fade: a wall that starts at night starts dark.
    mutating func aim(at brightness: Float, now: Instant) {
        let elapsed: Float = time.map { isFading ? Float((now - $0).seconds) : 0 } ?? 1000
        (target, time) = (brightness, now)
        func approach(_ value: Float, _ goal: Float) -> Float {
            value < goal ? min(goal, value + Self.rising * elapsed) : max(goal, value - Self.falling * elapsed)
        }
        if target > 0 { lamp = curtain == 0 ? target : approach(lamp, target) }
        curtain = approach(curtain, target > 0 ? 1 : 0)
        // What would round to black is the black frame, so that there is only one.
        if target == 0 && curtain < 0.005 { curtain = 0 }
    }
}
