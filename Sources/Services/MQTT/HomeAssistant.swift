import Config
import Engine
import Network
import Scenes
import System

/// The wall as a Home Assistant device: its topics, its states and the commands that it takes.
package struct HomeAssistant: Sendable {
    package enum Meaning {
        /// A setting is always one of a few keys, with a value that has been checked, so no message can name a file.
        case command(Command)
        case homeAssistantStarted
        /// The broker sends nobody their own messages, so another wall has said that it is online under this ID.
        case twinArrived
        /// A will has taken this wall's place: an earlier connection's, or a twin's.
        case markedOffline
    }

    package struct State: Equatable {
        let isLit: Bool
        let isTouched: Bool
        let percent: Int
        let scene: String
        let preset: String
        let isAmbient: Bool
        let volume: Int
        let isMuted: Bool
        let profile: String?
        let vitals: Vitals
    }

    /// Listened to even while sound is off, so that switching it on needs no new connection.
    private static let soundCommands: [String] = ["volume", "mute"]
    private static let commands: [String] =
        ["light", "brightness", "scene", "preset", "ambient", "ripple", "profile"] + soundCommands

    let id: String
    let name: String
    let prefix: String?
    let hasSound: Bool
    var profileNames: [String] = []
    var hasThermometer: Bool = false

    package init(settings: Settings, automaticID: String) {
        id = settings[MQTTSettings.id] ?? automaticID
        (name, prefix) = (settings[MQTTSettings.name], settings[MQTTSettings.discovery])
        hasSound = settings[SoundSettings.enabled]
    }

    func topic(_ name: String) -> String { "pond/\(id)/\(name)" }

    package var will: Message { Message(topic: topic("availability"), text: "offline", isRetained: true) }

    package var subscriptions: [Subscription] {
        let topics: [String] =
            Self.commands.map { topic($0 + "/set") } + [will.topic] + (prefix.map { [$0 + "/status"] } ?? [])
        return topics.map { Subscription(topic: $0, perSecond: 5, sizeLimit: $0 == topic("profile/set") ? 256 : 64) }
    }

    package func meaning(of message: Message) -> Meaning? {
        // A retained command was meant for some other moment.
        guard !message.isRetained else { return nil }
        let text = message.text.trimmed.lowercased()
        func set(_ setting: any AnySetting, _ value: String) -> Meaning? {
            (try? setting.canonical(value)).map { .command(.change(.set([(setting.key, $0)]))) }
        }
        switch message.topic {
        case topic("light/set"): return ["on": .wake, "off": .goDark][text].map(Meaning.command)
        case topic("brightness/set"):
            return text == "0" ? .command(.goDark) : set(DisplaySettings.brightness, text + "%")
        case topic("scene/set"): return set(GeneralSettings.scene, text)
        case topic("preset/set"): return set(GeneralSettings.preset, text == Self.noPreset ? "none" : text)
        case topic("ambient/set"): return set(WallSettings.ambient, text)
        case topic("volume/set") where hasSound: return set(SoundSettings.volume, text + "%")
        case topic("mute/set") where hasSound: return set(SoundSettings.muted, text)
        case topic("profile/set"):
            return profileNames.first { $0 == message.text.trimmed }.map { .command(.change(.profile(.use($0)))) }
        case topic("ripple/set"): return .command(.dropRipple)
        case will.topic: return ["offline": .markedOffline, "online": .twinArrived][text]
        default: return message.topic == prefix.map { $0 + "/status" } && text == "online" ? .homeAssistantStarted : nil
        }
    }

    /// Why a message that held no command was ignored. It leaves out the text, so that a flood makes one line of log.
    package func complaint(about message: Message) -> String? {
        guard let name = Self.commands.first(where: { topic($0 + "/set") == message.topic }) else { return nil }
        if message.isRetained { return "ignored a retained command at \(message.topic). Send it without retain." }
        if Self.soundCommands.contains(name) && !hasSound {
            return "ignored a command at \(message.topic), as sound is off. Set sound.enabled = on."
        }
        let choices: [String: String] = [
            "brightness": "a number from 1 to 100", "scene": Self.scenes.listed, "preset": Self.presets.listed,
            "volume": "a number from 0 to 100", "profile": "a name that 'pond profile list' prints",
        ]
        return "ignored a command at \(message.topic). Send \(choices[name] ?? "ON or OFF")."
    }

    static let scenes: [String] = SceneList.all.map { $0.name }
    static let presets: [String] = Preset.allCases.map { option($0.rawValue) }

    /// Home Assistant reads "none" as "no option is chosen".
    private static let noPreset: String = "plain"

    private static func option(_ preset: String) -> String { preset == Preset.none.rawValue ? noPreset : preset }

    /// What differs from the `old` state; everything, with none.
    func messages(for state: State, since old: State?) -> [Message] {
        func texts(_ state: State) -> [(name: String, text: String)] {
            let sound = [("volume", String(state.volume)), ("mute", state.isMuted ? "ON" : "OFF")]
            let profile = profileNames.isEmpty ? [] : [("profile", state.profile ?? "None")]
            let own = [
                ("light", state.isLit ? "ON" : "OFF"), ("brightness", String(state.percent)), ("scene", state.scene),
                ("preset", Self.option(state.preset)), ("ambient", state.isAmbient ? "ON" : "OFF"),
                ("touching", state.isTouched ? "ON" : "OFF"),
            ]
            return Array([own, hasSound ? sound : [], profile, state.vitals.texts].joined())
        }
        let before: [(name: String, text: String)] = old.map(texts) ?? []
        return texts(state).filter { fresh in !before.contains { $0 == fresh } }
            .map { Message(topic: topic($0.name), text: $0.text, isRetained: true) }
    }

    var online: Message { Message(topic: will.topic, text: "online", isRetained: true) }
}
