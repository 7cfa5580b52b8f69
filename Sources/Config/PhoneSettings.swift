import Scenes

/// What a phone may change. A new key is left out unless it is in a section about the look or the routine, and its
/// values are numbers, colours or fixed words: any other text could be a path, a host or a secret.
package enum PhoneSettings {
    private static let sections: [String] =
        ["general", "wall", "overlay", "switches", "hands", "sound"] + SceneList.all.map { $0.name }
    private static let alsoAllowed: [any AnySetting] = [
        DisplaySettings.brightness, DisplaySettings.rotation, DisplaySettings.scale, DisplaySettings.powerOff,
        TouchSettings.swapXY, TouchSettings.invertX, TouchSettings.invertY, WallSettings.night, WallSettings.hours,
        WallSettings.closedDates, WallSettings.timeZone, OverlaySettings.text, OverlaySettings.clock,
        SwitchSettings.buttons, SwitchSettings.places, DisplaySettings.mirror,
    ]

    /// A phone gives these only a built-in picture, or one that it has sent.
    package static let pictures: [any AnySetting] = SceneList.all.compactMap { $0.picture } + [OverlaySettings.logo]

    package static let all: [any AnySetting] = Catalog.all.filter(allows)

    package static func allows(_ setting: any AnySetting) -> Bool {
        if (alsoAllowed + pictures).contains(where: { $0.key == setting.key }) { return true }
        return sections.contains(setting.section) && setting.shape.kind != .text
            && setting.key != FlashGuard.setting.key
    }

    /// Whether a phone is refused that key, however it is spelled. One that is merely unknown is not.
    package static func forbids(key typed: String) -> Bool {
        if let setting = Catalog.setting(for: typed) { return !allows(setting) }
        let section = String(typed.prefix { $0 != "." }).folded
        return Catalog.sections.contains(section) && !all.contains { $0.section == section }
    }

    package static func picture(for typed: String) -> (any AnySetting)? {
        Catalog.setting(for: typed).flatMap { setting in pictures.first { $0.key == setting.key } }
    }
}

/// The names under which pictures from a phone are kept, beside the saved state.
package enum StoredPicture: String, CaseIterable, Sendable {
    case photo
    case logo

    /// Stands for all the photos, in turn.
    package static let album: String = "photos"

    /// Nil unless it is a name that Pond makes, such as `photo-0012-9f3a61c0.jpg`.
    package init?(name: String) {
        let parts = name.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "." }
        guard parts.count == 4, name.count < 40, ["jpg", "png"].contains(parts[3]), name.hasSuffix("." + parts[3]),
            name.filter({ $0 == "." }).count == 1,
            parts[1...2].allSatisfy({ !$0.isEmpty && $0.allSatisfy("0123456789abcdef".contains) })
        else { return nil }
        self.init(rawValue: String(parts[0]))
    }

    package func folder(in state: String) -> String { "\(state)/\(rawValue)s" }

    package static func path(of name: String, in state: String) -> String? {
        name == album ? photo.folder(in: state) : StoredPicture(name: name).map { $0.folder(in: state) + "/" + name }
    }
}
