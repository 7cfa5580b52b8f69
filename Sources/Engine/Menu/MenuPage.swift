import Config
import Raster
import Scenes

package struct MenuButton {
    enum Action {
        /// The panel stays open, so that the change can be seen and undone.
        case change([(key: String, text: String)])
        case sendAndClose(Command)
        case open(MenuPage)
        case type(Character)
        case nextSheet
    }

    package let title: String
    let action: Action
    var isChosen: Bool = false
    /// A finger on the panel makes no sound, so a drop follows to let the new volume be heard.
    var isHeard: Bool = false
    /// The title is a user's words, which are set off the frame thread.
    var isName: Bool = false
    /// Shown in place of the title.
    var swatch: Color?
    package var frame: PixelRect = PixelRect(x: 0..<0, y: 0..<0)
}

struct MenuSection {
    let heading: String
    /// The most in a row, and the least width of each, in the layout's units.
    let columns: Int
    let narrowest: Float
    let buttons: [MenuButton]
    /// Whether a short row's buttons keep the width of a full row's.
    var isGrid: Bool = false
}

/// What the panel can show.
enum MenuPage: Equatable {
    case pin(prompt: String)
    case main
    case more
    case profiles
    case forgetPhones
    case askForSwitch(prompt: String)
    /// By its place in the lists.
    case switchRole(Int)
}

/// The buttons of each page, for what is chosen now.
struct MenuContent {
    private static let swatches: [UInt32] = [0xFF4545, 0xFF9F1C, 0xFFE03D, 0x3DD66B, 0x2E9BFF, 0xB467FF]

    var settings: Settings
    var profileNames: [String] = []
    var profileInUse: String?

    func sections(of page: MenuPage) -> [MenuSection] {
        switch page {
        case .pin(let prompt):
            let digits = "1234567890".map { MenuButton(title: String($0), action: .type($0)) }
            return [MenuSection(heading: prompt, columns: 5, narrowest: 58, buttons: digits, isGrid: true)]
        case .main: return mainSections + volumeSections
        case .more: return moreSections
        case .profiles:
            let buttons = profileNames.map {
                MenuButton(
                    title: $0, action: .sendAndClose(.change(.profile(.use($0)))), isChosen: $0 == profileInUse,
                    isName: true)
            }
            return [MenuSection(heading: "Profile", columns: 3, narrowest: 180, buttons: buttons, isGrid: true)]
        case .forgetPhones:
            let forget = MenuButton(title: "Forget all phones", action: .sendAndClose(.phone(.forgetAll)))
            return [MenuSection(heading: "Each will need a new code", columns: 1, narrowest: 200, buttons: [forget])]
        case .askForSwitch(let prompt):
            let forget = MenuButton(title: "Forget all switches", action: .change(SwitchSettings.forgetting))
            let buttons = settings[SwitchSettings.buttons] == nil ? [] : [forget]
            return [MenuSection(heading: prompt, columns: 1, narrowest: 200, buttons: buttons)]
        case .switchRole(let number): return roleSections(ofSwitch: number)
        }
    }

    /// What is on every sheet of the page.
    func footer(of page: MenuPage) -> [MenuButton] {
        let close = MenuButton(title: "Close", action: .sendAndClose(.keepAwake))
        switch page {
        case .pin: return [close]
        case .main:
            let profiles = profileNames.isEmpty ? [] : [MenuButton(title: "Profiles", action: .open(.profiles))]
            return profiles + [
                MenuButton(title: "Go dark", action: .sendAndClose(.goDark)),
                MenuButton(title: "Use a phone", action: .sendAndClose(.phone(.invite))),
                MenuButton(title: "More", action: .open(.more)), close,
            ]
        case .switchRole: return [MenuButton(title: "Another switch", action: .open(Self.askForSwitch)), close]
        case .more, .profiles, .forgetPhones, .askForSwitch:
            return [MenuButton(title: "Back", action: .open(.main)), close]
        }
    }

    private static let askForSwitch: MenuPage = .askForSwitch(prompt: "Press the switch that you want to set up")

    private func choice<Value: Equatable>(_ word: String, _ setting: Setting<Value>, _ value: Value) -> MenuButton {
        MenuButton(
            title: word.asTitle, action: .change([(setting.key, setting.format.spell(value))]),
            isChosen: settings[setting] == value)
    }

    private func toggle(_ title: String, _ setting: any AnySetting, isOn: Bool) -> MenuButton {
        MenuButton(title: title, action: .change([(setting.key, isOn ? "off" : "on")]), isChosen: isOn)
    }

    private var mainSections: [MenuSection] {
        let scenes = SceneList.all.map { choice($0.name, GeneralSettings.scene, $0.name) }
        let moods = Preset.allCases.map { choice($0 == .none ? "plain" : $0.rawValue, GeneralSettings.preset, $0) }
        let nearest = max(1, Int((settings[DisplaySettings.brightness] * 5).rounded()))
        let levels = (1...5).map { level in
            var button = choice("\(level * 20)%", DisplaySettings.brightness, Double(level) / 5)
            button.isChosen = level == nearest
            return button
        }
        return [
            MenuSection(heading: "Scene", columns: 4, narrowest: 92, buttons: scenes),
            MenuSection(heading: "Mood", columns: 5, narrowest: 100, buttons: moods),
            MenuSection(heading: "Brightness", columns: 5, narrowest: 66, buttons: levels),
        ]
    }

    private var volumeSections: [MenuSection] {
        guard settings[SoundSettings.enabled] else { return [] }
        let percent = settings.volumePercent
        var mute = toggle("Mute", SoundSettings.muted, isOn: settings[SoundSettings.muted])
        mute.isHeard = mute.isChosen
        func step(_ title: String, to level: Int) -> MenuButton {
            let values = [(SoundSettings.volume.key, (Double(level) / 100).spelled), (SoundSettings.muted.key, "off")]
            return MenuButton(title: title, action: .change(values), isHeard: true)
        }
        let buttons = [
            mute, step("Quieter", to: max(min(percent, 10), percent - 10)), step("Louder", to: min(100, percent + 10)),
        ]
        return [MenuSection(heading: "Volume \(percent)%", columns: 3, narrowest: 92, buttons: buttons)]
    }

    private var moreSections: [MenuSection] {
        let times = [5, 10, 20, 30].map { choice("\($0) min", WallSettings.visit, Double($0 * 60)) }
        let hands = [
            toggle("Ignore a resting arm", HandSettings.ignoreArm, isOn: settings[HandSettings.ignoreArm]),
            toggle("Larger answer", HandSettings.enlarge, isOn: settings[HandSettings.enlarge]),
        ]
        var wall = [
            toggle("Ambient", WallSettings.ambient, isOn: settings.isAmbientOn),
            MenuButton(title: "Clean screen", action: .sendAndClose(.pauseForCleaning)),
            MenuButton(title: "Switches", action: .open(Self.askForSwitch)),
            MenuButton(title: "Forget phones", action: .open(.forgetPhones)),
        ]
        if settings[TUIOSettings.enabled] {
            wall.append(MenuButton(title: "Calibrate", action: .sendAndClose(.startCalibration)))
        }
        return [
            MenuSection(
                heading: "Wind down after", columns: 5, narrowest: 84,
                buttons: [choice("Never", WallSettings.visit, nil)] + times),
            MenuSection(heading: "Unsteady hands", columns: 2, narrowest: 230, buttons: hands),
            MenuSection(heading: "Wall", columns: 4, narrowest: 146, buttons: wall),
        ]
    }

    private func roleSections(ofSwitch number: Int) -> [MenuSection] {
        guard let name = settings[SwitchSettings.buttons]?.dropFirst(number).first else { return [] }
        let role = settings.role(ofSwitch: number)
        func button(_ word: String, _ wish: SwitchRole, isChosen: Bool) -> MenuButton {
            let values = settings.fixing(name, as: wish)?.values ?? []
            return MenuButton(title: word.asTitle, action: .change(values), isChosen: isChosen)
        }
        let colors = Self.swatches.map(Color.init(rgb:)).map { color in
            var swatch = button(color.hex, SwitchRole(color: color), isChosen: role.color?.rgb == color.rgb)
            swatch.swatch = color
            return swatch
        }
        let places = SwitchPlace.named.prefix(5).map {
            button($0.name, SwitchRole(place: $0.place), isChosen: role.place == $0.place)
        }
        let actions = SwitchAction.allCases.map {
            button($0.rawValue, SwitchRole(action: $0), isChosen: role.action ?? .path == $0)
        }
        let titles: [(SwitchMode, String)] = [(.momentary, "While held"), (.timed, "Timed"), (.latched, "On and off")]
        let modes = titles.map { mode, title in
            button(title, SwitchRole(mode: mode), isChosen: role.mode ?? settings[SwitchSettings.mode] == mode)
        }
        return [
            MenuSection(heading: "Colour of switch \(number + 1)", columns: 6, narrowest: 58, buttons: colors),
            MenuSection(heading: "Place", columns: 5, narrowest: 92, buttons: places),
            MenuSection(heading: "Action", columns: 4, narrowest: 124, buttons: actions),
            MenuSection(heading: "Acts", columns: 3, narrowest: 120, buttons: modes),
        ]
    }
}

extension String {
    var asTitle: String { prefix(1).uppercased() + dropFirst().map { $0 == "_" ? " " : $0 } }
}
