import Config
import Raster
import Scenes
import Touch

/// All that reaches the engine, whether from the menu, the socket, MQTT or a device.
package enum Command: Sendable {
    /// What is saved.
    package enum Change: Sendable {
        case set([(key: String, text: String)])
        case reset
        case calibrate(DeviceIdentity, TouchMatrix)
        case calibrateTracker(name: String, Homography)
        case forgetCalibrations
        /// One that `Configuration.make` refuses changes nothing.
        case profile(ProfileChange)
        case restore(Configuration.Choices)
    }

    case change(Change)
    /// As a touch would, but also when the wall is locked.
    case wake
    /// Somebody is at the menu.
    case keepAwake
    /// Until the next touch.
    case goDark
    case dropRipple
    case pauseForCleaning
    case startCalibration
    case stopCalibration
    /// Gives the next button that is pressed that role, for good.
    case learnSwitch(SwitchRole)
    case stopLearningSwitch
    case phone(PhoneCommand)
    /// Has the next frame written there too, if it is still kept and of the screen's size.
    case copyScreen(ScreenCopy)
    case reload
    case quit

    /// A neighbour's is placed in the whole pond, and any other on this screen. Only one from a `device` can calibrate.
    case touch(Touch, color: Color? = nil, device: DeviceIdentity? = nil)
    case button(InputEvent, device: String, model: DeviceIdentity = DeviceIdentity(name: ""))
    case releaseButtons(device: String)
    case point(Fraction)
    /// Its time is on this screen's clock.
    case koi(KoiReport)
    /// Nil means that the sensor has gone.
    case tilt(Tilt?, at: Instant)

    /// Why no panel could be calibrated now; nil when one could.
    case notePanels(absence: String?)
    /// With a backlight to do the dimming, the pixels only fade to black and back.
    case noteBacklight(canDim: Bool)
    /// Why the screen is somebody else's for now; nil when it is the pond's again.
    case noteScreenTaken(reason: String?)
    case noteSave(SaveReport)
    case noteProblems([String])

    package static func set<Value>(_ setting: Setting<Value>, to value: Value) -> Command {
        .change(.set([(setting.key, setting.format.spell(value))]))
    }
}

/// How the saving of the state went.
package struct SaveReport: Sendable {
    /// The ticket of the last change that is in it.
    package let upTo: Int
    /// Why it will not outlast a reboot.
    package var warning: String?
    package var isWritten: Bool = false

    package init(upTo: Int) { self.upTo = upTo }
}

/// Commands wait here for the daemon's next turn, so that none runs in the middle of another.
package final class CommandQueue {
    private var waiting: [Command] = []
    private var taken: [Command] = []
    private var lastTicket: Int = 0

    package init() {
        waiting.reserveCapacity(1024)
        taken.reserveCapacity(1024)
    }

    package var isEmpty: Bool { waiting.isEmpty }

    /// Returns its ticket, by which a snapshot tells how far it has come.
    @discardableResult package func send(_ command: Command) -> Int {
        waiting.append(command)
        lastTicket += 1
        return lastTicket
    }

    package func takeAll(_ obey: (Command, _ ticket: Int) -> Void) {
        swap(&waiting, &taken)
        for (ticket, command) in zip((lastTicket - taken.count + 1)..., taken) { obey(command, ticket) }
        taken.removeAll(keepingCapacity: true)
    }
}
