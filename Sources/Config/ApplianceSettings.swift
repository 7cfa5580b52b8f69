import Raster
import Scenes
import System
import Touch

/// The `display` section.
package enum DisplaySettings {
    package static let device: Setting<String?> = Setting(
        "display.device", ValueFormat.text("a path such as /dev/dri/card1 or /dev/fb0").or("auto"), default: nil,
        "The graphics card or framebuffer.")
    package static let connector: Setting<String?> = Setting(
        "display.connector", ValueFormat.connector.or("auto"), default: nil,
        "The output to drive. auto is a built-in panel, or else the first that is connected.")
    package static let mode: Setting<ModeWish?> = Setting(
        "display.mode", ValueFormat.mode.or("auto"), default: nil,
        "The signal that the screen gets. auto is the screen's preferred one, or 1080p on a 4K screen.")
    package static let resolution: Setting<Resolution> = Setting(
        "display.resolution", .resolution, default: .auto,
        "The size that scenes are drawn at, to be enlarged. auto shrinks a scene when frames run late.")
    package static let rotation: Setting<Rotation?> = Setting(
        "display.rotation", ValueFormat.rotation.or("auto"), default: nil,
        "Turns the picture clockwise; touch follows. auto is the screen’s own way up.", scope: .wall,
        tier: .everyday("Turn the picture"))
    package static let mirror: Setting<Bool> = Setting(
        "display.mirror", .toggle, default: false,
        "Mirrors the picture left to right, for projecting from behind. Touch stays as the viewer sees it.",
        scope: .wall)
    package static let scale: Setting<Double?> = Setting(
        "display.scale", ValueFormat.number(0.25...8).or("auto"), default: nil,
        "How many pixels make a point, the unit of all lengths. auto is the short side / 800, and at least 1.",
        scope: .wall)
    package static let maxFPS: Setting<Int> = Setting(
        "display.max_fps", .count(1...1000), default: 120, "The most frames a second; never above the screen's rate.")
    package static let atomic: Setting<Bool> = Setting(
        "display.atomic", .toggle, default: true,
        "Uses atomic mode setting where the driver offers it. off forces legacy.")

    package static let brightness: Setting<Double> = Setting(
        "display.brightness", .share(from: 0.01), default: 1,
        "Set with the backlight where there is one, and in the pixels otherwise.", scope: .person,
        tier: .everyday("Brightness"))
    package static let backlight: Setting<Bool> = Setting(
        "display.backlight", .toggle, default: true, "Lets Pond set a built-in panel's backlight.")
    package static let powerOff: Setting<Bool> = Setting(
        "display.power_off", .toggle, default: false,
        "Switches the output off when dark. Some screens then lose touch, or say \"no signal\".", scope: .wall)

    /// The keys that decide which screen is opened, and how.
    package static let choice: [any AnySetting] = [device, connector, mode, atomic]
    package static let all: [any AnySetting] =
        choice + [resolution, rotation, mirror, scale, maxFPS, brightness, backlight, powerOff]
}

/// The `touch` section.
package enum TouchSettings {
    package static let device: Setting<String?> = Setting(
        "touch.device", ValueFormat.text("a path under /dev/input, or part of a device's name").or("auto"),
        default: nil,
        "Uses this device alone, even one that does not look like a touchscreen. auto is all touchscreens.")
    package static let swapXY: Setting<Bool> = Setting(
        "touch.swap_xy", .toggle, default: false, "Swaps the panel's axes. Applied first.", scope: .wall)
    package static let invertX: Setting<Bool> = Setting(
        "touch.invert_x", .toggle, default: false, "Mirrors touch left to right. Applied second.", scope: .wall)
    package static let invertY: Setting<Bool> = Setting(
        "touch.invert_y", .toggle, default: false, "Mirrors touch top to bottom. Applied third.", scope: .wall)
    package static let matrix: Setting<TouchMatrix?> = Setting(
        "touch.matrix", ValueFormat.matrix.or("off"), default: nil,
        "A calibration matrix in libinput's order, which replaces udev's. Applied last, before rotation.")
    package static let mouse: Setting<Bool?> = Setting(
        "touch.mouse", ValueFormat.toggle.or("auto"), default: nil,
        "Whether a mouse is a finger. auto is while there is no touchscreen.")

    /// The keys that a stored calibration replaces.
    static let mounting: [any AnySetting] = [swapXY, invertX, invertY, matrix]
    package static let all: [any AnySetting] = [device, mouse] + mounting
}

/// The `console` section.
package enum ConsoleSettings {
    package static let switching: Setting<Bool> = Setting(
        "console.switching", .toggle, default: true, "Lets Ctrl+Alt+F2 leave the pond for a login prompt.")

    package static let all: [any AnySetting] = [switching]
}

extension ValueFormat where Value == Rotation {
    fileprivate static var rotation: Self {
        Self(
            allowed: "0, 90, 180 or 270",
            read: { try Double(typed: $0).flatMap(Int.init(exactly:)).flatMap(Rotation.init) },
            spell: { String($0.rawValue) }, shape: ValueShape(.word, words: ["0", "90", "180", "270"]))
    }
}

extension ValueFormat where Value == String {
    fileprivate static var connector: Self {
        Self(
            allowed: "a name that 'pond doctor' lists, such as HDMI-A-1",
            read: { text in
                let parts: [Substring] = text.folded.split(separator: "_")
                guard parts.count > 1, Int(parts[parts.count - 1]) != nil, text.utf8.count < 32,
                    parts.joined().allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) })
                else { return nil }
                return parts.joined(separator: "-").uppercased()
            }, spell: { $0 })
    }
}

extension ValueFormat where Value == ModeWish {
    fileprivate static var mode: Self {
        Self(
            allowed: "a mode such as 1280x720 or 1920x1080@50",
            read: { text in
                let parts: [String] = text.split(separator: "@", omittingEmptySubsequences: false).map(\.trimmed)
                guard parts.count <= 2, let size = PixelSize(parts[0]), size.isDrawable else { return nil }
                guard parts.count == 2 else { return ModeWish(size: size, refreshRate: nil) }
                return try ValueFormat<Double>.number(1...1000).read(parts[1]).map {
                    ModeWish(size: size, refreshRate: $0)
                }
            }, spell: \.description)
    }
}

extension ValueFormat where Value == TouchMatrix {
    package static var matrix: Self {
        let numbers: ValueFormat<[Double]> = ValueFormat<Double>.number(-1000...1000).list(6...9)
        return Self(
            allowed: "six numbers that do not flatten the panel to a line, such as 1 0 0 0 1 0, or nine that end 0 0 1",
            read: { text in
                guard let all = try numbers.read(text), all.count == 6 || all[6...] == [0, 0, 1] else { return nil }
                return TouchMatrix(numbers: Array(all[..<6]))
            }, spell: { numbers.spell($0.numbers) })
    }
}

/// A mode that the settings ask for.
package struct ModeWish: Equatable, Sendable, CustomStringConvertible {
    package let size: PixelSize
    package let refreshRate: Double?

    package init(size: PixelSize, refreshRate: Double?) { (self.size, self.refreshRate) = (size, refreshRate) }

    package var description: String { "\(size)" + (refreshRate.map { "@\($0.spelled)" } ?? "") }
}
