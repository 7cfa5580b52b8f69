import Config
import Scenes
import Touch

/// Fixing a button, by having it pressed.
package enum SwitchLesson: Sendable {
    case asking(SwitchRole, during: Range<Instant>)
    /// Its place in the lists, and the ticket of the change that stores it.
    case learned(number: Int, ticket: Int)
    case refused(String)

    static let patience: Interval = .seconds(60)

    /// When it stops asking; nil if it has.
    package var deadline: Instant? { if case .asking(_, let time) = self { time.upperBound } else { nil } }

    /// False when the press is not for the lesson.
    mutating func take(_ button: SwitchName, settings: Settings, commands: CommandQueue) -> Bool {
        guard case .asking(let role, _) = self else { return false }
        if let (number, values) = settings.fixing(button, as: role) {
            self = .learned(number: number, ticket: commands.send(.change(.set(values))))
        } else {
            self = .refused("\(SwitchSettings.buttonLimit) switches are fixed already. Forget them, and start again.")
        }
        return true
    }

    mutating func attend(at now: Instant) {
        guard let deadline, now >= deadline else { return }
        self = .refused("no switch was pressed for a minute. Check its plug, and try again.")
    }
}
