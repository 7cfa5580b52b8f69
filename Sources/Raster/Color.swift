/// A colour as the screen stores it (sRGB), each channel from 0 to 1.
package struct Color: Hashable, Sendable {
    package static let white: Color = Color(rgb: 0xFFFFFF)
    package static let black: Color = Color(rgb: 0)

    package var red: Float
    package var green: Float
    package var blue: Float

    package init(red: Float, green: Float, blue: Float) { (self.red, self.green, self.blue) = (red, green, blue) }

    /// From 0xRRGGBB.
    package init(rgb: UInt32) {
        self.init(red: Float(rgb >> 16 & 255) / 255, green: Float(rgb >> 8 & 255) / 255, blue: Float(rgb & 255) / 255)
    }

    /// As 0xRRGGBB.
    package var rgb: UInt32 {
        func level(_ channel: Float) -> UInt32 { UInt32(channel.clamped(to: 0...1) * 255 + 0.5) }
        return level(red) << 16 | level(green) << 8 | level(blue)
    }

    /// As `RRGGBB`.
    package var hex: String { String(String(rgb | 0x100_0000, radix: 16, uppercase: true).dropFirst()) }

    package func mixed(with other: Color, by share: Float) -> Color {
        Color(
            red: red + (other.red - red) * share, green: green + (other.green - green) * share,
            blue: blue + (other.blue - blue) * share)
    }
}

/// A colour as tiles store it: 8-bit levels with 7 more bits, so that a difference of two fits in 16.
@usableFromInline package struct Paint: Sendable {
    @usableFromInline let red: Int16
    @usableFromInline let green: Int16
    @usableFromInline let blue: Int16

    package init(_ color: Color) {
        func level(_ channel: Float) -> Int16 { Int16(channel.clamped(to: 0...1) * (255 * 128) + 0.5) }
        (red, green, blue) = (level(color.red), level(color.green), level(color.blue))
    }
}
