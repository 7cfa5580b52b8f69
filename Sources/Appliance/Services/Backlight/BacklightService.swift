import Config
import Devices
import Scenes
import System

/// Keeps the panel's backlight, if it has one, at the wall's brightness.
final class BacklightService {
    /// The keys that `choose` depends on.
    static let settings: [any AnySetting] = [
        DisplaySettings.backlight, DisplaySettings.brightness, WallSettings.night, WallSettings.darkAfter,
    ]

    private(set) var problems: [String] = []
    private let wall: Engine
    private let errands: BackgroundThread
    private var hotplug: Hotplug?
    private var backlight: Backlight?
    private var step: Int?
    private var screen: DisplayChoice.Target?

    init(wall: Engine, loop: EventLoop) throws(SystemError) {
        self.wall = wall
        errands = try BackgroundThread(loop: loop)
        // Each of the pond's own writes is announced as a change.
        hotplug = Hotplug(subsystems: ["backlight"], hearsChanges: false, loop: loop) { [unowned self] in
            choose(for: screen)
        }
    }

    /// A backlight belongs to a built-in panel, never to a screen on a cable.
    func choose(for screen: DisplayChoice.Target?) {
        self.screen = screen
        let isOnCable: Bool = ["HDMI", "DP-", "VGA", "DVI", "Composite"].contains { screen?.name.hasPrefix($0) ?? true }
        let found: Backlight? = wall.settings[DisplaySettings.backlight] && !isOnCable ? Backlight.find() : nil
        let usable: Backlight? = found?.isWritable == true ? found : nil
        let wantsDimming: Bool =
            wall.settings[DisplaySettings.brightness] < 1 || wall.settings[WallSettings.night] != nil
            || wall.settings[WallSettings.darkAfter] != nil
        problems =
            usable == found || !wantsDimming
            ? []
            : [
                "cannot write the backlight, so the pixels are dimmed instead. Install pond.rules in /etc/udev/rules.d, and reboot."
            ]
        guard usable != backlight else { return }
        release()
        (backlight, wall.hasBacklight) = (usable, usable?.canDim ?? false)
    }

    func attend() {
        let isDark: Bool = wall.dimmer.curtain == 0
        if wall.show != nil { set(isDark ? 0 : wall.dimmer.lamp) }
    }

    /// Leaves it lit, for the console or whoever comes next.
    func release() {
        if step != nil { set(Float(wall.settings[DisplaySettings.brightness])) }
        errands.finishAll()
        (backlight, step, wall.hasBacklight) = (nil, nil, false)
    }

    private func set(_ level: Float) {
        guard let backlight, case let wanted = backlight.step(for: level), wanted != step else { return }
        step = wanted
        errands.run {
            try? backlight.set(step: wanted)
            return {}
        }
    }
}
