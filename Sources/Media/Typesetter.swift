import CPango
import CPictures
import Raster
import System

/// Sets all text, in any script and direction, in whichever installed fonts have the letters. It may read many
/// files, so it is not for the frame thread.
package final class Typesetter {
    /// From Debian's fonts-quicksand.
    package static let ownFont: String = "/usr/share/fonts/truetype/quicksand/Quicksand-Medium.ttf"

    private let cairo: UnsafeMutableRawPointer
    private let fonts: UnsafeMutableRawPointer
    private let context: OpaquePointer
    /// Whether no font had some letter of what it has set.
    package private(set) var lacksLetters: Bool = false

    package init() throws(Failure) {
        cairo = try LateLibrary.text.open()
        fonts = pond_text_fonts(cairo)
        context = pango_font_map_create_context(fonts.assumingMemoryBound(to: PangoFontMap.self))
        pond_text_smooth_in_gray(cairo, UnsafeMutableRawPointer(context))
    }

    deinit {
        g_object_unref(UnsafeMutableRawPointer(context))
        g_object_unref(fonts)
    }

    /// `height` is the font's, in pixels. What does not fit on that many `lines` ends in an ellipsis.
    package func lettering(of text: String, height: Float, widest: Int, lines: Int = 1) -> Lettering {
        withLayout(of: text, height: height, widest: widest) { layout in
            shorten(layout, to: lines)
            return lettering(of: layout, height: height)
        }
    }

    /// As large as fits in `room` with no word broken, down to 60% of `height`. Only then is it cut.
    package func fitting(_ text: String, height: Float, in room: PixelSize) -> (mask: Mask, isCut: Bool) {
        let least = 0.6 * height
        for size in [height, 0.88 * height, 0.77 * height, 0.68 * height, least] {
            let whole: Mask? = withLayout(of: text, height: size, widest: room.width - 2 * Self.margin(size)) {
                var box = PangoRectangle()
                pango_layout_get_pixel_extents($0, nil, &box)
                let fits = box.width * PANGO_SCALE <= pango_layout_get_width($0) && box.height <= room.height
                return fits ? lettering(of: $0, height: size).mask : nil
            }
            if let whole { return (whole, false) }
        }
        let lines = max(1, Int(Float(room.height) / (1.3 * least)))
        return (lettering(of: text, height: least, widest: room.width, lines: lines).mask, true)
    }

    /// Italics and accents reach a little past a line's box.
    private static func margin(_ height: Float) -> Int { max(2, Int(height / 8)) }

    private func withLayout<Result>(
        of text: String, height: Float, widest: Int, _ use: (OpaquePointer?) -> Result
    ) -> Result {
        let layout = pango_layout_new(context)
        let font = pango_font_description_from_string(
            "Quicksand Medium, Noto Sans, Noto Sans Arabic, sans-serif Medium")
        let attributes = pango_attr_list_new()
        defer {
            pango_attr_list_unref(attributes)
            pango_font_description_free(font)
            g_object_unref(UnsafeMutableRawPointer(layout))
        }
        pango_font_description_set_absolute_size(font, Double(height) * Double(PANGO_SCALE))
        pango_layout_set_font_description(layout, font)
        pango_layout_set_width(layout, CInt(max(1, widest)) * PANGO_SCALE)
        pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER)
        // Noto's Arabic asks for lines over twice as high as its letters.
        if text.unicodeScalars.contains(where: \.isRightToLeft) {
            pango_attr_list_insert(attributes, pango_attr_line_height_new_absolute(CInt(1.4 * height) * PANGO_SCALE))
        }
        pango_layout_set_attributes(layout, attributes)
        // Pango breaks where it is told to, whatever the limit on lines.
        pango_layout_set_text(layout, text.unicodeScalars.map { $0.isControl ? " " : String($0) }.joined(), -1)
        return use(layout)
    }

    private func shorten(_ layout: OpaquePointer?, to lines: Int) {
        pango_layout_set_height(layout, CInt(-lines))
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
    }

    private func lettering(of layout: OpaquePointer?, height: Float) -> Lettering {
        if pango_layout_get_unknown_glyphs_count(layout) > 0 { lacksLetters = true }
        var box = PangoRectangle()
        pango_layout_get_pixel_extents(layout, nil, &box)
        let margin = CInt(Self.margin(height))
        let size = PixelSize(width: Int(box.width + 2 * margin), height: Int(box.height + 2 * margin))
        func drawn(level: Double) -> Picture {
            var picture = Picture(size: size)
            for index in picture.pixels.indices { picture.pixels[index] = 0 }
            pond_text_draw(
                cairo, UnsafeMutableRawPointer(layout), &picture.pixels, CInt(size.width), CInt(size.height),
                Double(margin - box.x), Double(margin - box.y), level)
            return picture
        }
        return Lettering(inBlack: drawn(level: 0), inWhite: drawn(level: 1))
    }
}

extension Typesetter? {
    /// In one ink. Empty without Pango's library, which costs only the text.
    package func mask(of text: String, height: Float, widest: Int, lines: Int = 1) -> Mask {
        self?.lettering(of: text, height: height, widest: widest, lines: lines).mask ?? .empty
    }
}

extension Mask {
    package static var empty: Mask { Mask(size: PixelSize(width: 0, height: 0), coverage: []) }
}
