import CFreeType
import Raster

/// One character, ready to draw. `left` and `top` lead from the pen, on the baseline, to the mask's corner.
package struct Glyph: Sendable {
    package let mask: Mask
    package let left: Int
    package let top: Int
    package let advance: Float
}

/// A rounded typeface at one size, whose glyphs are drawn once and kept.
package final class Font {
    /// From Debian's fonts-quicksand, with DejaVu as a stand-in.
    package static let paths: [String] = [
        "/usr/share/fonts/truetype/quicksand/Quicksand-Medium.ttf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    ]
    private static let cacheLimit: Int = 512

    package let height: Int
    private let library: FT_Library
    private let face: FT_Face
    private var glyphs: [Unicode.Scalar: Glyph] = [:]

    /// Nil when no font is installed, which costs only the text.
    package init?(height: Int, paths: [String] = paths) {
        var library: FT_Library?
        var face: FT_Face?
        guard FT_Init_FreeType(&library) == 0, let library else { return nil }
        guard paths.contains(where: { FT_New_Face(library, $0, 0, &face) == 0 }), let face,
            FT_Set_Pixel_Sizes(face, 0, FT_UInt(max(1, height))) == 0
        else {
            FT_Done_FreeType(library)
            return nil
        }
        (self.height, self.library, self.face) = (height, library, face)
    }

    deinit { FT_Done_FreeType(library) }

    package func glyph(for character: Unicode.Scalar) -> Glyph? {
        if let glyph = glyphs[character] { return glyph }
        guard FT_Load_Char(face, FT_ULong(character.value), FT_Int32(FT_LOAD_RENDER | FT_LOAD_NO_HINTING)) == 0,
            let slot = face.pointee.glyph?.pointee
        else { return nil }
        let size: PixelSize = PixelSize(width: Int(slot.bitmap.width), height: Int(slot.bitmap.rows))
        let coverage: [UInt8] = (0..<size.width * size.height).map {
            slot.bitmap.buffer[$0 / size.width * Int(slot.bitmap.pitch) + $0 % size.width]
        }
        if glyphs.count >= Self.cacheLimit { glyphs.removeAll() }
        glyphs[character] = Glyph(
            mask: Mask(size: size, coverage: coverage), left: Int(slot.bitmap_left), top: -Int(slot.bitmap_top),
            advance: Float(slot.advance.x) / 64)
        return glyphs[character]
    }
}
