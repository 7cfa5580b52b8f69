import Raster

extension Picture {
    @inline(__always) init(size: PixelSize, pixel: (_ x: Int, _ y: Int) -> UInt32) {
        self.init(size: size)
        for y in 0..<size.height {
            for x in 0..<size.width { self[x, y] = pixel(x, y) }
        }
    }

    /// From a few thousand pixels all over it.
    var averageColor: Color {
        var sum: Tone = .zero
        var count: Float = 0
        for index in stride(from: 0, to: pixels.count, by: pixels.count / 4099 | 1) {
            sum += Tone(stored: pixels[index])
            count += 1
        }
        return Color(red: sum.x / count, green: sum.y / count, blue: sum.z / count)
    }

    /// Washes the picture towards `average`, and then lights it with `tint`.
    mutating func grade(contrast: Float, towards average: Color, tint: Color) {
        guard contrast < 1 || tint != .white else { return }
        let (gain, wash): (Tone, Tone) = (Tone(tint) * contrast, Tone(average) * Tone(tint) * (1 - contrast))
        for y in 0..<size.height {
            for x in 0..<size.width { self[x, y] = (Tone(stored: self[x, y]) * gain + wash).stored(x: x, y: y) }
        }
    }
}

extension Tone {
    @inline(__always) init(stored pixel: UInt32) {
        self = Tone(Float(pixel >> 16 & 255), Float(pixel >> 8 & 255), Float(pixel & 255)) * (1 / 255)
    }

    /// As a pixel, dithered by its place so that slow gradients show no bands. The colour is multiplied by `alpha`.
    @inline(__always) func stored(x: Int, y: Int, alpha: Float = 1) -> UInt32 {
        let dither: Float = Float((x &* 193 &+ y &* 146) & 255) * (0.9 / 256) + 0.05
        @inline(__always) func level(_ value: Float) -> UInt32 {
            UInt32(value.clamped(to: 0...1) * alpha * 255 + dither)
        }
        return level(1) << 24 | level(self.x) << 16 | level(self.y) << 8 | level(z)
    }
}
