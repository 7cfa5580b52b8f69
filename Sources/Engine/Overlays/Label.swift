import Media
import Raster
import System

/// Lines of text on a soft plate, laid out once and drawn from cached glyphs.
struct Label {
    private let font: Font
    /// Digits share one width, so that a changing number does not shake.
    private let digitWidth: Float
    private var placed: [(mask: Mask, left: Int, top: Int)] = []
    private var plate: Mask = Mask(size: PixelSize(width: 0, height: 0), coverage: [])
    private var pen: Float = 0
    private var line: Int = 0
    var corner: (left: Int, top: Int) = (0, 0)

    init(font: Font) {
        self.font = font
        digitWidth = "0123456789".unicodeScalars.compactMap { font.glyph(for: $0)?.advance }.max() ?? 0
        placed.reserveCapacity(64)
    }

    /// Centred lines on a plate that fits them.
    init(font: Font, text: String, widest: Int, lineLimit: Int = 6) {
        self.init(font: font)
        let room = Float(widest - 2 * font.height)
        let lines = text.wrapped { width(of: $0) <= room }.flatMap { cut($0, toWidth: room) }.prefix(lineLimit)
        let longest: Float = lines.map(width(of:)).max() ?? 0
        makePlate(textWidth: min(longest, Float(widest)), lineCount: lines.count)
        for text in lines {
            pen = max(0, min(longest, Float(widest)) - width(of: text)) / 2
            write(text)
            newLine()
        }
    }

    /// A path has no spaces to break at.
    private func cut(_ line: String, toWidth room: Float) -> [String] {
        var pieces = [""]
        for character in line {
            if width(of: pieces[pieces.count - 1] + String(character)) > room { pieces.append("") }
            pieces[pieces.count - 1].append(character)
        }
        return pieces
    }

    var size: PixelSize { plate.size }
    /// From the plate's left edge to the text.
    var textInset: Int { 2 * padding }
    private var lineHeight: Int { font.height * 7 / 5 }
    private var padding: Int { font.height * 2 / 5 }

    func width(of text: String) -> Float { text.unicodeScalars.reduce(0) { $0 + advance(of: $1) } }

    private func advance(of character: Unicode.Scalar) -> Float {
        character >= "0" && character <= "9" ? digitWidth : font.glyph(for: character)?.advance ?? 0
    }

    mutating func makePlate(textWidth: Float, lineCount: Int) {
        let size: PixelSize = PixelSize(
            width: Int(textWidth) + 4 * padding, height: lineCount * lineHeight + 2 * padding)
        plate = Mask(roundedRectangle: size, radius: Float(font.height) * 0.8)
    }

    mutating func clear() {
        placed.removeAll(keepingCapacity: true)
        (pen, line) = (0, 0)
    }

    mutating func newLine() { (pen, line) = (0, line + 1) }

    mutating func write(_ text: String) {
        for character in text.unicodeScalars {
            guard let glyph = font.glyph(for: character) else { continue }
            let left: Int = textInset + Int(pen + (advance(of: character) - glyph.advance) / 2 + 0.5) + glyph.left
            if left + glyph.mask.size.width <= size.width {
                placed.append((glyph.mask, left, padding + line * lineHeight + font.height * 21 / 20 + glyph.top))
            }
            pen += advance(of: character)
        }
    }

    func mark(in damage: inout Damage) {
        damage.add(
            left: Float(corner.left), top: Float(corner.top), right: Float(corner.left + size.width),
            bottom: Float(corner.top + size.height))
    }

    func draw(on band: inout Band, over backdrop: Color, opacity: Float, cover: Float = 0.8) {
        guard opacity > 0, band.rows.overlaps(corner.top..<corner.top + size.height) else { return }
        drawPlate(on: &band, color: backdrop, opacity: opacity * cover)
        drawText(on: &band, color: backdrop.ink, opacity: opacity)
    }

    func drawPlate(on band: inout Band, color: Color, opacity: Float) {
        band.draw(plate, left: corner.left, top: corner.top, color: color, opacity: opacity)
    }

    func drawText(on band: inout Band, color: Color, opacity: Float) {
        for glyph in placed {
            band.draw(
                glyph.mask, left: corner.left + glyph.left, top: corner.top + glyph.top, color: color, opacity: opacity)
        }
    }
}

extension Color {
    var lightness: Float { 0.3 * red + 0.6 * green + 0.1 * blue }

    /// A quiet colour that reads well on this one.
    var ink: Color {
        lightness > 0.5 ? mixed(with: Color(rgb: 0x001428), by: 0.68) : mixed(with: .white, by: 0.85)
    }
}
