import Devices
import System
import Touch

/// The machine's sound cards, as the service sees them. No call waits, and answers come on the caller's thread.
package protocol Speaker: AnyObject {
    func findCards(then finish: @escaping ([SoundCard]) -> Void)
    /// Plays until the ring is closed or the card fails. The next may start once this one has `ended`.
    func play(_ cues: CueRing, on outlet: Outlet, report: @escaping (SpeakerNews) -> Void)
    /// Waits, for a moment at most, until a stream whose ring is closed has faded out.
    func finish()
}

package enum SpeakerNews: Sendable {
    case opened
    /// With nil, because it was asked to.
    case ended(SystemError?)
}

/// Where sound can go.
package struct Outlet: Equatable, Sendable {
    /// What a person calls it.
    package let name: String
    package let alsaName: String
    package let buffer: Interval

    package init(name: String, alsaName: String, buffer: Interval) {
        self.name = name
        self.alsaName = alsaName
        self.buffer = buffer
    }
}
