import Glibc
import Raster
import System
import Touch

/// Gets frames onto one screen: which buffer needs what, when to draw, and what to do when a flip fails.
package final class Output {
    package enum State: Equatable {
        case ready
        case waitingForFlip(deadline: Instant)
        /// The frame is drawn, but the kernel said `EBUSY`.
        case busy(retry: Instant, deadline: Instant)
        case failed(SystemError)
    }

    private static let patience: Interval = .seconds(1)
    /// After this many lost flips in a row, setting the mode is no cure and the card is opened afresh.
    private static let recoveryLimit: Int = 3

    package private(set) var state: State = .ready
    package private(set) var record: FrameRecord = FrameRecord()
    package private(set) var rotation: Rotation
    /// What differs from the last frame. The wall adds to it, and `draw` takes it.
    package var changes: Damage
    package var pacer: Pacer
    package let screen: any Screen
    private let context: RenderContext
    private var renderer: Renderer
    /// For each buffer, what has changed since it was last drawn.
    private var stale: [Damage]
    private var recoveries: Int = 0
    private var touchInFlight: Instant?

    package init(screen: any Screen, rotation: Rotation, maxFPS: Int, context: RenderContext) {
        (self.screen, self.rotation, self.context) = (screen, rotation, context)
        pacer = Pacer(refreshPeriod: screen.refreshPeriod, maxFPS: maxFPS)
        renderer = context.renderer(size: screen.size.turned(by: rotation))
        changes = Damage(size: renderer.size, everything: true)
        stale = [Damage](repeating: changes, count: screen.bufferCount)
    }

    /// The upright picture.
    package var size: PixelSize { renderer.size }
    package var failure: SystemError? { if case .failed(let error) = state { error } else { nil } }

    package func turn(to rotation: Rotation) {
        self.rotation = rotation
        renderer = context.renderer(size: screen.size.turned(by: rotation))
        changes = Damage(size: size, everything: true)
        stale = stale.map { _ in changes }
    }

    /// When to be called next, given when the picture wants to change. Nil is sleep.
    package func nextWake(wanted: Instant?) -> Instant? {
        switch state {
        case .ready: wanted.map { max($0, pacer.earliestStart) }
        case .waitingForFlip(let deadline): deadline
        case .busy(let retry, _): retry
        case .failed: .zero
        }
    }

    /// Deals with a flip that is overdue or has to be tried again.
    package func attend(at now: Instant) {
        switch state {
        case .waitingForFlip(let deadline) where now >= deadline:
            setModeAgain(at: now)
        case .busy(_, let deadline) where now >= deadline:
            setModeAgain(at: now)
        case .busy(let retry, let deadline) where now >= retry:
            present(at: now, deadline: deadline)
        default:
            break
        }
    }

    /// Draws `changes` and shows them. Returns the share of its time that the frame took.
    package func draw(_ drawing: any Drawing, brightness: Float, start: Instant, touch: Instant?, clock: () -> Instant)
        -> Double
    {
        let hasChanges: Bool = !changes.isEmpty
        if hasChanges {
            for index in stale.indices { stale[index].add(changes) }
            changes.removeAll()
            renderer.draw(
                drawing, damage: stale[screen.backIndex], to: screen.backBuffer, rotation: rotation,
                brightness: brightness)
        }
        let end: Instant = clock()
        pacer.noteFrame(from: start, to: end)
        if hasChanges {
            record.noteFrame(taking: end - start)
            touchInFlight = touch
            present(at: end, deadline: end + Self.patience)
        } else {
            pacer.noteShown(at: end)
        }
        return (end - start).seconds / pacer.interval.seconds
    }

    /// For a frame that follows another with no rest between them.
    func noteGap(_ gap: Interval) { record.noteGap(intervals: gap.seconds / pacer.interval.seconds) }

    package func flipCompleted(at time: Instant) {
        guard case .waitingForFlip = state else { return }
        recoveries = 0
        noteShown(at: time)
    }

    package func setModeAgain(at now: Instant) {
        recoveries += 1
        do throws(SystemError) {
            guard recoveries <= Self.recoveryLimit else { throw SystemError(ETIMEDOUT) }
            try screen.setModeAgain()
            state = .ready
            // The frame that was on its way may never have arrived.
            changes.addEverything()
        } catch {
            state = .failed(error)
        }
    }

    private func present(at now: Instant, deadline: Instant) {
        let drawn: Int = screen.backIndex
        do {
            let result: Presented = try screen.present(stale[drawn], rotation: rotation)
            stale[drawn].removeAll()
            if result == .modeSet { changes.addEverything() }
            if result == .queued { state = .waitingForFlip(deadline: now + Self.patience) } else { noteShown(at: now) }
        } catch {
            state = error.code == EBUSY ? .busy(retry: now + .milliseconds(4), deadline: deadline) : .failed(error)
        }
    }

    private func noteShown(at time: Instant) {
        state = .ready
        pacer.noteShown(at: time)
        record.noteShown(latency: touchInFlight.take().map { time - $0 })
    }
}
