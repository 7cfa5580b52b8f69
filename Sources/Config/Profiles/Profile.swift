import Scenes
import System

/// One person's or one occasion's look, sound and switches, under a name.
package struct Profile: Equatable, Sendable {
    package static let countLimit: Int = 48
    package static let nameLimit: Int = 240

    /// What belongs to the wall or its wiring stays out, and so does the flash guard.
    package static let keys: [any AnySetting] = {
        let wiring: [any AnySetting] = [
            FlashGuard.setting, GeneralSettings.metrics, SoundSettings.device, SoundSettings.keepOpen,
            SoundSettings.buffer,
        ]
        let sections = ["general", "sound", "switches", "hands"] + SceneList.all.map { $0.name }
        return Catalog.all.filter { setting in
            sections.contains(setting.section) && !wiring.contains { $0.key == setting.key }
        }
    }()

    package let name: String
    /// The scene, the mood, and what differs from that mood, each in its one spelling.
    package let values: [String: String]

    package init(name: String, values: [(key: String, text: String)]) throws(Failure) {
        self.name = try Self.checked(name: name)
        if let stranger = values.first(where: { !Self.holds($0.key) }) {
            throw Failure(badInput: Self.refusal(of: stranger.key))
        }
        self.values = Dictionary(values.map { ($0.key, $0.text) }) { $1 }
    }

    init(name: String, of settings: Settings) throws(Failure) {
        var mood = Settings()
        mood[GeneralSettings.preset] = settings[GeneralSettings.preset]
        mood.applyPreset()
        let always = [GeneralSettings.scene.key, GeneralSettings.preset.key]
        let own = Self.keys.filter { always.contains($0.key) || settings.text(of: $0) != mood.text(of: $0) }
        try self.init(name: name, values: own.map { ($0.key, settings.text(of: $0)) })
    }

    static func holds(_ key: String) -> Bool { keys.contains { $0.key == key } }

    static func refusal(of key: String) -> String {
        "\(key) is no part of a profile, which holds the look, the sound and the switches. Take that line out."
    }

    private static func checked(name: String) throws(Failure) -> String {
        guard !name.trimmed.isEmpty, name.utf8.count <= nameLimit, !name.unicodeScalars.contains(where: \.isControl)
        else {
            throw Failure(
                badInput: "a profile cannot be named \(name.quoted). Use one line of text, of 1 to \(nameLimit) bytes.")
        }
        return name.trimmed
    }

    /// With the defaults for all that it does not name.
    var settings: Settings {
        var settings = Settings()
        for (key, text) in values { try? Catalog.setting(for: key)?.assign(text, in: &settings) }
        settings.applyPreset()
        return settings
    }

    package func isInForce(in current: Settings) -> Bool {
        let own = settings
        return Self.keys.allSatisfy { own.text(of: $0) == current.text(of: $0) }
    }
}

/// The saved profiles, in the order of their names, and the one that was last used or saved.
package struct Profiles: Equatable, Sendable {
    package private(set) var all: [Profile] = []
    package internal(set) var inUse: String?

    package var names: [String] { all.map(\.name) }

    package func profile(named typed: String) throws(Failure) -> Profile {
        if let profile = all.first(where: { $0.name == typed.trimmed }) { return profile }
        let guess = names.first { $0.lowercased() == typed.lowercased() } ?? names.nearest(to: typed)
        let cure = guess.map { "Did you mean \($0.quoted)?" } ?? "'pond profile list' has the names."
        throw Failure(badInput: "there is no profile \(typed.quoted). \(cure)")
    }

    mutating func store(_ profile: Profile) {
        all.removeAll { $0.name == profile.name }
        all.append(profile)
        all.sort { ($0.name.lowercased(), $0.name) < ($1.name.lowercased(), $1.name) }
    }

    mutating func remove(_ profile: Profile) {
        all.removeAll { $0.name == profile.name }
        if inUse == profile.name { inUse = nil }
    }
}

package enum ProfileChange: Sendable {
    /// The settings in force, under that name.
    case save(String)
    case use(String)
    case delete(String)
    /// One from elsewhere, which is stored and not used.
    case add(Profile)
}
