import Services
import Touch

/// The touches of a film, from a recording or the demonstration. Its soundtrack gets each one too, as a recording on
/// standard input can be read only once.
package struct FilmTouches: TouchSource {
    private var playback: Playback
    private var demonstration: Demonstration?
    private let soundtrack: Soundtrack?

    package init(playback: Playback, demonstration: Demonstration?, soundtrack: Soundtrack?) {
        self.playback = playback
        self.demonstration = demonstration
        self.soundtrack = soundtrack
    }

    package var nextTime: Instant? { .earliest(demonstration?.nextTime, playback.nextTime) }

    package mutating func play(until end: Instant, _ receive: (Touch) throws -> Void) throws {
        try play(until: end, receive) { _, _ in }
    }

    package mutating func play(until end: Instant, _ receive: (Touch) throws -> Void, tilts: (Tilt?, Instant) -> Void)
        throws
    {
        let soundtrack = soundtrack
        func share(_ touch: Touch) throws {
            try receive(touch)
            try soundtrack?.receive(touch)
        }
        try demonstration?.play(until: end, share)
        try playback.play(until: end, share, tilts: tilts)
        try soundtrack?.advance(to: end)
    }

    /// After the last frame. The sound goes on while that is shown, and a recording that breaks later is still broken.
    package mutating func finish() throws {
        if let soundtrack {
            try play(until: soundtrack.end) { _ in }
            try soundtrack.finish()
        }
        try playback.finish()
    }
}
