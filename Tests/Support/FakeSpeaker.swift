import Devices
import Glibc
import Services
import System
import Touch

/// Cards that a test controls. The audio thread's own work is done as virtual time passes, and what it plays is kept.
package final class FakeSpeaker: Speaker {
    private struct Stream {
        let card: String
        let report: (SpeakerNews) -> Void
        var performance: Performance
        var time: Instant
    }

    package var cards: [SoundCard] = [] {
        didSet { if !cards.contains(where: { $0.id == stream?.card }) { end(SystemError(ENODEV)) } }
    }
    /// The error with which a card refuses to open, by its name.
    package var refusals: [String: CInt] = [:]
    /// The ALSA name of every attempt to open one.
    package private(set) var attempts: [String] = []
    package private(set) var surveys: Int = 0
    private unowned let clock: TestClock
    private var stream: Stream?
    private var played: [Int16] = []

    init(clock: TestClock) {
        self.clock = clock
        clock.onSpend = { [weak self] in self?.catchUp() }
    }

    package var openCard: String? { stream?.card }

    /// What has been played since the last call.
    package func listen() -> Heard {
        defer { played = [] }
        return Heard(played)
    }

    package func findCards(then finish: @escaping ([SoundCard]) -> Void) {
        surveys += 1
        finish(cards)
    }

    package func play(_ cues: CueRing, on outlet: Outlet, report: @escaping (SpeakerNews) -> Void) {
        attempts.append(outlet.alsaName)
        let absence = cards.contains { $0.id == outlet.name } ? nil : ENOENT
        if let code = stream == nil ? refusals[outlet.name] ?? absence : EBUSY {
            return report(.ended(SystemError(code)))
        }
        let performance = Performance(cues: cues, buffer: outlet.buffer, seed: 1)
        stream = Stream(card: outlet.name, report: report, performance: performance, time: clock.now)
        report(.opened)
    }

    package func finish() { clock.spend(.seconds(1)) }

    private func end(_ error: SystemError?) { stream.take()?.report(.ended(error)) }

    private func catchUp() {
        while let time = stream?.time, time + Performance.period <= clock.now {
            guard stream?.performance.render(at: time) == true else { return end(nil) }
            played += stream?.performance.samples ?? []
            stream?.time = time + Performance.period
        }
    }
}
