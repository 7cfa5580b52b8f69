import Config
import Media
import Raster
import Scenes

/// The panel of settings: where its buttons are, and what it looks like.
package struct MenuPanel {
    package struct Button {
        package let title: String
        let command: Command
        var isChosen: Bool = false
        /// A finger on the panel makes no sound, so a drop follows to let the new volume be heard.
        var isHeard: Bool = false
        package var frame: PixelRect = PixelRect(x: 0..<0, y: 0..<0)
    }

    private static let slate: Color = Color(rgb: 0x12262E)
    private static let pale: Color = Color(rgb: 0xE8F3F6)
    private static let accent: Color = Color(rgb: 0x76D6FF)
    /// The layout, in units that are stretched to the screen.
    private static let (width, padding, gap, rowHeight, headingHeight): (Float, Float, Float, Float, Float) = (
        680, 20, 8, 58, 32
    )

    package private(set) var buttons: [Button] = []
    let frame: PixelRect
    private let plate: Mask
    private var shapes: [PixelSize: Mask] = [:]
    private var texts: [(label: Label, color: Color)] = []

    private static func rows(for settings: Settings) -> [(heading: String?, buttons: [Button])] {
        func choice<Value: Equatable>(_ title: String, _ setting: Setting<Value>, _ value: Value) -> Button {
            Button(
                title: title.prefix(1).uppercased() + title.dropFirst(), command: .set(setting, to: value),
                isChosen: settings[setting] == value)
        }
        let scenes: [Button] = SceneList.all.map { choice($0.name, GeneralSettings.scene, $0.name) }
        let sceneRows: [(String?, [Button])] = stride(from: 0, to: scenes.count, by: 4).map {
            ($0 == 0 ? "Scene" : nil, Array(scenes[$0...].prefix(4)))
        }
        let presets: [Button] = Preset.allCases.map {
            choice($0 == .none ? "plain" : $0.rawValue, GeneralSettings.preset, $0)
        }
        let nearest: Int = max(1, Int((settings[DisplaySettings.brightness] * 5).rounded()))
        let levels: [Button] = (1...5).map {
            Button(
                title: "\($0 * 20)%", command: .set(DisplaySettings.brightness, to: Double($0) / 5),
                isChosen: $0 == nearest)
        }
        let actions: [Button] = [
            Button(
                title: "Ambient", command: .set(WallSettings.ambient, to: !settings.isAmbientOn),
                isChosen: settings.isAmbientOn),
            Button(title: "Go dark", command: .goDark), Button(title: "Clean screen", command: .pauseForCleaning),
            Button(title: "Close", command: .wake),
        ]
        return sceneRows + [("Mood", presets), ("Brightness", levels)] + volumeRows(for: settings) + [("", actions)]
    }

    private static func volumeRows(for settings: Settings) -> [(heading: String?, buttons: [Button])] {
        guard settings[SoundSettings.enabled] else { return [] }
        let percent = settings.volumePercent
        let isMuted = settings[SoundSettings.muted]
        func step(_ title: String, to level: Int) -> Button {
            let values = [(SoundSettings.volume.key, (Double(level) / 100).spelled), (SoundSettings.muted.key, "off")]
            return Button(title: title, command: .change(.set(values)), isHeard: true)
        }
        let buttons = [
            Button(
                title: "Mute", command: .set(SoundSettings.muted, to: !isMuted), isChosen: isMuted, isHeard: isMuted),
            step("Quieter", to: max(min(percent, 10), percent - 10)), step("Louder", to: min(100, percent + 10)),
        ]
        return [("Volume \(percent)%", buttons)]
    }

    /// It opens on the side where the hand is, so that a wide wall needs no walking.
    init(stage: Stage, settings: Settings, onRight: Bool) {
        let rows: [(heading: String?, buttons: [Button])] = Self.rows(for: settings)
        // With the volume's row the headings give way, so that a small screen's buttons stay large enough for a finger.
        let headingHeight: Float = Self.headingHeight - (settings[SoundSettings.enabled] ? 4 : 0)
        func space(above heading: String?) -> Float {
            heading.map { $0.isEmpty ? 2 * Self.gap : headingHeight } ?? 0
        }
        let height: Float = rows.reduce(2 * Self.padding - 2 * Self.gap) {
            $0 + space(above: $1.heading) + Self.rowHeight + Self.gap
        }
        let (across, down): (Float, Float) = (Float(stage.size.width), Float(stage.size.height))
        let unit: Float = min(1.05 * stage.scale, 0.96 * across / Self.width, 0.96 * down / height)
        let margin: Float = min(40 * unit, (across - Self.width * unit) / 2)
        let (left, top): (Float, Float) = (
            onRight ? across - margin - Self.width * unit : margin, min(40 * unit, (down - height * unit) / 2)
        )
        func rect(_ x: Float, _ y: Float, _ width: Float, _ height: Float) -> PixelRect {
            let (column, row): (Int, Int) = (Int(left + x * unit), Int(top + y * unit))
            return PixelRect(x: column..<column + Int(width * unit), y: row..<row + Int(height * unit))
        }
        frame = rect(0, 0, Self.width, height)
        plate = Mask(roundedRectangle: frame.size, radius: 28 * unit)
        let (large, small): (Font?, Font?) = (Font(height: Int(21 * unit)), Font(height: Int(16 * unit)))
        var y: Float = Self.padding - Self.gap
        for row in rows {
            write(
                row.heading ?? "", small, in: rect(Self.padding + 6, y, 0, headingHeight),
                color: Color(rgb: 0x9DB9C3))
            y += space(above: row.heading)
            let pitch: Float = (Self.width - 2 * Self.padding + Self.gap) / Float(row.buttons.count)
            for (index, var button) in row.buttons.enumerated() {
                button.frame = rect(Self.padding + Float(index) * pitch, y, pitch - Self.gap, Self.rowHeight)
                if shapes[button.frame.size] == nil {
                    shapes[button.frame.size] = Mask(roundedRectangle: button.frame.size, radius: 16 * unit)
                }
                write(button.title, large, in: button.frame, color: button.isChosen ? Self.slate : Self.pale)
                buttons.append(button)
            }
            y += Self.rowHeight + Self.gap
        }
    }

    /// Centred, or from the left in a box with no width.
    private mutating func write(_ text: String, _ font: Font?, in box: PixelRect, color: Color) {
        guard let font, !text.isEmpty else { return }
        var label: Label = Label(font: font, text: text, widest: frame.x.count)
        let left: Int = box.x.isEmpty ? -label.textInset : (box.x.count - label.size.width) / 2
        label.corner = (box.x.lowerBound + left, box.y.lowerBound + (box.y.count - label.size.height) / 2)
        texts.append((label, color))
    }

    func draw(on band: inout Band, opacity: Float) {
        guard band.rows.overlaps(frame.y) else { return }
        band.draw(plate, left: frame.x.lowerBound, top: frame.y.lowerBound, color: Self.slate, opacity: 0.94 * opacity)
        for button in buttons {
            guard let shape = shapes[button.frame.size] else { continue }
            band.draw(
                shape, left: button.frame.x.lowerBound, top: button.frame.y.lowerBound,
                color: button.isChosen ? Self.accent : Self.pale,
                opacity: (button.isChosen ? 1 : 0.1) * opacity)
        }
        for (label, color) in texts { label.drawText(on: &band, color: color, opacity: opacity) }
    }
}
