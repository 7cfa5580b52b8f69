import Media
import Raster
import Scenes

/// One sheet of the menu: where its buttons are, and what it looks like.
package struct MenuPanel {
    private static let slate: Color = Color(rgb: 0x12262E)
    private static let pale: Color = Color(rgb: 0xE8F3F6)
    private static let accent: Color = Color(rgb: 0x76D6FF)

    package private(set) var buttons: [MenuButton] = []
    let frame: PixelRect
    /// All that is drawn but the lettering, from the back.
    private var shapes: [(mask: Mask, frame: PixelRect, color: Color, opacity: Float)] = []
    private var texts: [(label: Label, color: Color)] = []

    /// It opens on the side where the hand is, so that a wide wall needs no walking.
    init(
        stage: Stage, layout: MenuLayout, sheets: [(body: [MenuLayout.Row], footer: [MenuLayout.Row])], sheet: Int,
        names: [String: Mask], onRight: Bool
    ) {
        let (padding, gap, unit) = (MenuLayout.padding, MenuLayout.gap, layout.unit)
        let (body, footer) = sheets[sheet % sheets.count]
        // The footer stays under the finger from sheet to sheet.
        let bodyHeight = sheets.map { MenuLayout.height(of: $0.body) }.max() ?? 0
        let height = bodyHeight + MenuLayout.height(of: footer) + 2 * (padding - gap)
        let spare = SIMD2(Float(stage.size.width), Float(stage.size.height)) - SIMD2(layout.width, height) * unit
        let margin = min(40 * unit, spare.x / 2)
        let left = onRight ? spare.x - margin : margin
        let top = min(40 * unit, spare.y / 2)
        func rect(_ x: Float, _ y: Float, _ width: Float, _ height: Float) -> PixelRect {
            let (column, row): (Int, Int) = (Int(left + x * unit), Int(top + y * unit))
            return PixelRect(x: column..<column + max(0, Int(width * unit)), y: row..<row + Int(height * unit))
        }
        frame = rect(0, 0, layout.width, height)
        addShape(frame, radius: 28 * unit, color: Self.slate, opacity: 0.94)
        let (large, small): (Font?, Font?) = (Font(height: Int(21 * unit)), Font(height: Int(16 * unit)))
        for (rows, start) in [(body, 0), (footer, bodyHeight)] {
            var y = padding - gap + start
            for row in rows {
                let above = MenuLayout.space(above: row)
                write(row.heading ?? "", small, in: rect(padding + 6, y - 2, 0, above), color: Color(rgb: 0xA9C4CD))
                y += above
                let pitch = layout.pitch(columns: row.columns)
                for (index, var button) in row.buttons.enumerated() {
                    button.frame = rect(padding + Float(index) * pitch, y, pitch - gap, MenuLayout.rowHeight)
                    add(button, unit: unit, fonts: (large, small), names: names)
                }
                y += MenuLayout.rowHeight + gap
            }
        }
    }

    private mutating func add(
        _ button: MenuButton, unit: Float, fonts: (large: Font?, small: Font?), names: [String: Mask]
    ) {
        let box = button.frame
        let ink = button.isChosen ? Self.slate : Self.pale
        buttons.append(button)
        if let swatch = button.swatch {
            addShape(box, radius: 16 * unit, color: Self.pale, opacity: button.isChosen ? 1 : 0.1)
            let inset = Int(7 * unit)
            let inner = PixelRect(x: box.x.dropFirst(inset).dropLast(inset), y: box.y.dropFirst(inset).dropLast(inset))
            return addShape(inner, radius: 10 * unit, color: swatch, opacity: 1)
        }
        addShape(
            box, radius: 16 * unit, color: button.isChosen ? Self.accent : Self.pale, opacity: button.isChosen ? 1 : 0.1
        )
        if button.isName {
            if let name = names[button.title] { shapes.append((name, box, ink, 1)) }
        } else {
            let fitting = [fonts.large, fonts.small].compactMap { $0 }.first {
                Label(font: $0).width(of: button.title) + 8 * unit <= Float(box.x.count)
            }
            write(button.title, fitting ?? Font(height: Int(13 * unit)), in: box, color: ink)
        }
    }

    private mutating func addShape(_ box: PixelRect, radius: Float, color: Color, opacity: Float) {
        let like = shapes.last { $0.mask.size == box.size }?.mask
        shapes.append((like ?? Mask(roundedRectangle: box.size, radius: radius), box, color, opacity))
    }

    /// Centred, or from the left in a box with no width.
    private mutating func write(_ text: String, _ font: Font?, in box: PixelRect, color: Color) {
        guard let font, !text.isEmpty else { return }
        var label: Label = Label(font: font, text: text, widest: 2 * frame.x.count, lineLimit: 1)
        let left: Int = box.x.isEmpty ? -label.textInset : (box.x.count - label.size.width) / 2
        label.corner = (box.x.lowerBound + left, box.y.lowerBound + (box.y.count - label.size.height) / 2)
        texts.append((label, color))
    }

    func draw(on band: inout Band, opacity: Float) {
        guard band.rows.overlaps(frame.y) else { return }
        for shape in shapes {
            band.draw(shape.mask, centeredIn: shape.frame, color: shape.color, opacity: shape.opacity * opacity)
        }
        for (label, color) in texts { label.drawText(on: &band, color: color, opacity: opacity) }
    }
}
