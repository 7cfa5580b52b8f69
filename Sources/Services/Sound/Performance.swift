import Sound
import Touch

/// The audio thread's work on one stream, a period at a time: it takes the cues that have come, and renders.
package struct Performance {
    package static let frames: Int = 256
    package static let period: Interval = .seconds(Double(frames) / Double(Synthesizer.rate))

    /// Left and right in turn.
    package private(set) var samples: [Int16] = Array(repeating: 0, count: 2 * frames)
    private let cues: CueRing
    private var synthesizer: Synthesizer
    /// Closing a card drops what it still holds, so this much silence goes last.
    private var silenceOwed: Interval

    package init(cues: CueRing, buffer: Interval, seed: UInt64) {
        self.cues = cues
        synthesizer = Synthesizer(seed: seed, dithers: true)
        silenceOwed = buffer
    }

    /// Fills `samples`. False once the ring has been closed and the sound has faded out.
    package mutating func render(at now: Instant) -> Bool {
        if cues.isClosed {
            synthesizer.receive(.mix(.silent), at: now)
            if synthesizer.isSilent { silenceOwed -= Self.period }
        } else {
            cues.takeAll { synthesizer.receive($0, at: now) }
        }
        synthesizer.render(into: &samples)
        return silenceOwed >= .zero
    }
}
