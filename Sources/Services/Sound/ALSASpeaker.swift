import Devices
import Glibc
import Sound
import System
import Touch

/// Real cards. Each stream has a thread, which exists only while the card is open.
package final class ALSASpeaker: Speaker {
    /// Ahead of the drawing threads, where the unit allows it.
    private static let nice: CInt = -15

    private let work: BackgroundThread
    private let news: Mailbox<SpeakerNews>
    private var watch: EventLoop.Watch?
    private var report: ((SpeakerNews) -> Void)?

    package init(loop: EventLoop) throws(SystemError) {
        work = try BackgroundThread(loop: loop)
        news = try Mailbox(capacity: 2)
        watch = loop.watch(news.bell) { [unowned self] in passOnNews() }
    }

    package func findCards(then finish: @escaping ([SoundCard]) -> Void) { work.run({ SoundCard.all }, then: finish) }

    package func play(_ cues: CueRing, on outlet: Outlet, report: @escaping (SpeakerNews) -> Void) {
        self.report = report
        do {
            try detachThread(nice: Self.nice) { [news] in
                news.post(.ended(Self.perform(cues, on: outlet) { news.post(.opened) }))
            }
        } catch {
            news.post(.ended(error))
        }
    }

    package func finish() {
        for _ in 0..<2 where report != nil {
            news.wait(milliseconds: 1000)
            passOnNews()
        }
    }

    /// Plays on the calling thread until the ring is closed, and returns what went wrong, if anything did.
    package static func perform(_ cues: CueRing, on outlet: Outlet, onOpen: () -> Void = {}) -> SystemError? {
        var performance = Performance(cues: cues, buffer: outlet.buffer, seed: UInt64(Instant.now.nanoseconds))
        do {
            let device = try PlaybackDevice(name: outlet.alsaName, rate: Synthesizer.rate, buffer: outlet.buffer)
            onOpen()
            var due = Instant.now
            while performance.render(at: .now) {
                cues.underruns.value += try device.write(performance.samples)
                // A device such as `null` takes all at once, and would have this spin. No card gets so far ahead.
                due = max(due, .now) + Performance.period * 0.95
                if due - .now > outlet.buffer + .milliseconds(250) { usleep(5000) }
            }
            return nil
        } catch {
            return error
        }
    }

    private func passOnNews() {
        news.takeAll { item in
            let report = report
            if case .ended = item { self.report = nil }
            report?(item)
        }
    }
}
