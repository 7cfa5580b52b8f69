import Media
import Raster
import System

/// A user's logo, and what it needs behind it to be seen.
struct Logo: Sendable {
    /// The clear edge that drawing needs.
    private static let border: Int = 2

    let picture: Picture
    /// How much of it there is at each of sixteen levels of lightness.
    private var levels: [Float] = Array(repeating: 0, count: 16)
    private let isSolid: Bool

    init(path: String, within box: PixelSize) throws(Failure) {
        let loaded = try PictureFile.load(path, .within(box, keepsAlpha: true))
        var picture = Picture(
            size: PixelSize(width: loaded.size.width + 2 * Self.border, height: loaded.size.height + 2 * Self.border))
        picture.pixels = picture.pixels.map { _ in 0 }
        for y in 0..<loaded.size.height {
            for x in 0..<loaded.size.width {
                picture[x + Self.border, y + Self.border] = loaded[x, y]
                let alpha = Float(loaded[x, y] >> 24) / 255
                if alpha > 0 { levels[min(15, Int(16 * Color(rgb: loaded[x, y]).lightness / alpha))] += alpha }
            }
        }
        self.picture = picture
        isSolid = levels.reduce(0, +) > 0.95 * Float(loaded.pixels.count)
    }

    /// Nil when it stands out from that backdrop by itself.
    func plate(over backdrop: Color) -> Color? {
        guard !isSolid, shareLost(on: backdrop) > 0.1 else { return nil }
        return [Color(rgb: 0xF4F7F8), Color(rgb: 0x12262E)].min { shareLost(on: $0) < shareLost(on: $1) }
    }

    private func shareLost(on color: Color) -> Float {
        let lost = levels.indices.filter { abs((Float($0) + 0.5) / 16 - color.lightness) < 0.35 }.map { levels[$0] }
        return lost.reduce(0, +) / max(1, levels.reduce(0, +))
    }
}
