import Sound
import System

/// Carries cues from one thread to one other. Neither waits, takes a lock or allocates.
package final class CueRing: @unchecked Sendable {
    private static let capacity: Int = 512

    /// Counted by the reader, for the writer to tell.
    package let underruns: SharedCount = SharedCount()
    private let slots: UnsafeMutablePointer<Cue> = .allocate(capacity: capacity)
    private let written: SharedCount = SharedCount()
    private let taken: SharedCount = SharedCount()
    private let closed: SharedCount = SharedCount()

    package init() {}

    deinit { slots.deallocate() }

    package var isClosed: Bool { closed.value != 0 }

    /// Asks the reader to fade out and end.
    package func close() { closed.value = 1 }

    /// False when there is no room. Notes get only half of it, so that a flood of them cannot keep out a mute.
    @discardableResult package func post(_ cue: Cue) -> Bool {
        let room = if case .note = cue { Self.capacity / 2 } else { Self.capacity }
        let count = written.value
        guard count - taken.value < room else { return false }
        (slots + count % Self.capacity).initialize(to: cue)
        written.value = count + 1
        return true
    }

    // It returns no `Cue?`, as Swift 6.0 allocates at the first use of that type.
    package func takeAll(_ receive: (Cue) -> Void) {
        for count in taken.value..<written.value {
            receive(slots[count % Self.capacity])
            taken.value = count + 1
        }
    }
}
