import Config
import Devices
import Scenes
import System
import Touch

/// Takes the console for the pond, and lets an installer get past it.
final class ConsoleKeeper {
    private(set) var console: Console?
    private var chords: Chords = Chords()
    private var hasTried: Bool = false

    var isInFront: Bool { console?.isInFront ?? true }

    /// Without `canReadKeys`, muting the keyboard would leave no way out, so Ctrl+C stays with the kernel.
    func claim(canReadKeys: Bool) {
        guard !hasTried else { return }
        hasTried = true
        do {
            console = try Console()
            if canReadKeys || Systemd.isSupervising { console?.muteKeyboard() }
            if !Systemd.isSupervising { console?.guardAgainstKill() }
        } catch {
            Log.say(
                "cannot take the console: \(error). Keys typed at the screen reach it; the service, or sudo, stops that."
            )
        }
    }

    /// True when the keys ask the pond to quit.
    func receive(_ event: InputEvent, settings: Settings) -> Bool {
        guard let chord = chords.receive(event), let console, console.isInFront else { return false }
        if case .terminal(let number) = chord, settings[ConsoleSettings.switching] {
            console.switchTo(terminal: number)
        }
        return chord == .quit && !Systemd.isSupervising
    }

    /// A keyboard that has gone holds no keys.
    func forgetKeys() { chords = Chords() }

    func release() { console = nil }
}
