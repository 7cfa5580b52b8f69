import Raster

/// Colours that run from the top of a pond to its bottom. A washed picture keeps its light and shade, and takes them.
struct Wash {
    private let colors: [Tone]
    private let strength: Float

    init(colors: [Color], strength: Double) {
        self.colors = colors.map(Tone.init)
        self.strength = Float(strength)
    }

    /// A middle grey becomes the colour of its place. Top bytes are kept.
    func apply(to picture: inout Picture, on stage: Stage) {
        guard strength > 0 else { return }
        let pond = stage.pond
        for y in 0..<picture.size.height {
            let down = (Float(y) + 0.5 - pond.origin.y) / pond.height
            for x in 0..<picture.size.width {
                let across = (Float(x) + 0.5 - pond.origin.x) / pond.width
                let own = Tone(stored: picture[x, y])
                let grey = (own * Tone(0.3, 0.59, 0.11)).sum()
                // A little of each stone's own hue keeps the picture from looking printed in one ink.
                let washed = color(at: 0.66 * down + 0.34 * across) * (grey * 2 + (own - grey) * 0.5)
                let pixel = own.mixed(with: washed, by: strength).stored(x: x, y: y)
                picture[x, y] = picture[x, y] & 0xFF00_0000 | pixel & 0xFFFFFF
            }
        }
    }

    @inline(__always) private func color(at share: Float) -> Tone {
        let place = share.clamped(to: 0...1) * Float(colors.count - 1)
        let index = Int(place)
        return colors[index].mixed(with: colors[min(index + 1, colors.count - 1)], by: place - Float(index))
    }
}
