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
