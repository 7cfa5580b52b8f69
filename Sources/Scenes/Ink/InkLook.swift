import Glibc
import Raster

/// Turns the settings into light: the water behind the ink, its grain, and how the ink is lit.
struct InkLook {
    private let style: InkSettings.Style
    private let gradient: Gradient
    private var light: InkLight = InkLight()

    init(settings: Settings) {
        style = settings[InkSettings.style]
        let usual: [UInt32] =
            style == .paper ? [0xFAF6EC, 0xF6F0E2] : style == .bold ? [0] : [0x050814, 0x080E20, 0x0A1428]
        gradient = Gradient(settings[InkSettings.background] ?? usual.map { Color(rgb: $0) })
        light.strength = Float(settings[InkSettings.brightness])
        light.isPaint = style == .paper
        switch style {
        case .luminous:
            light.body = 3
            light.relief = 0.15
            light.rim = 0.6
            light.core = 0.42
            light.halo = 0.8
        case .paper:
            light.body = 2
            light.rim = 1.15
            light.core = 0.65
            light.halo = 0.24
        case .bold:
            light.body = 14
            light.halo = 0.3
        }
        light.halo *= Float(settings[InkSettings.glow])
    }

    var backdrop: Color { gradient.middle }

    /// Calm ink keeps its colour and its shapes, and loses the highlights that flicker as it turns.
    func light(calm: Float) -> InkLight {
        var calmer = light
        calmer.relief *= 1 - 0.7 * calm
        calmer.rim *= 1 - 0.6 * calm
        calmer.core *= 1 - 0.8 * calm
        calmer.strength *= 1 - (style == .bold ? 0 : 0.2) * calm
        return calmer
    }

    /// The ink's own colour for a finger's. Thin ink is paler than its colour, so that starts out deeper.
    func pigment(for color: Color) -> Color {
        let tone = Tone(color)
        let brightest = max(tone.max(), 0.01)
        let power: Float = style == .bold ? 1 : 1.55
        func deepened(_ level: Float) -> Float { powf(level / brightest, power) * brightest }
        // Yellows and greens are so light that they would be lost on paper.
        let lightness = (tone * Tone(0.3, 0.6, 0.1)).sum()
        let shade = style == .paper ? 1 - 0.14 * lightness.ramp(0.45, 1) : 1
        return Color(red: deepened(tone.x) * shade, green: deepened(tone.y) * shade, blue: deepened(tone.z) * shade)
    }

    func makeField(stage: Stage, zoom: Float, current: Float, random: inout SeededRandom) -> InkField {
        let noise = Noise(&random)
        let origin = Vector(stage.pond.origin)
        let size = Vector(stage.pond.width, stage.pond.height)
        let flow = Flow(size: stage.size, reach: 220 * zoom) { pixel in
            let place = (Vector(pixel) - origin) / (260 * zoom)
            return 1200 * zoom * zoom * current * noise.layered(place.x, place.y, layers: 2)
        }
        let vignette: Float = style == .paper ? 0.03 : 0.7
        return InkField(flow: flow, light: light, kernel: stage.kernel.ink, workerCount: stage.workers.count) { pixel in
            let place = (Vector(pixel) - origin) / size
            let fromMiddle = place - 0.5
            let tone = gradient[place.y] * (1 - vignette * min(0.6, fromMiddle.dot(fromMiddle)))
            return Color(red: tone.x, green: tone.y, blue: tone.z)
        } grain: { x, y in
            let dither = 0.98 * (scatter(x, y) - 0.5)
            guard style == .paper else { return (dither, 0) }
            // Paper is lit from the top left, and paint settles in its hollows.
            func height(_ x: Int, _ y: Int) -> Float {
                let fine = noise.value(Float(x + y) / 8, Float(y - x) / 8, mask: 31)
                return 0.6 * fine + 0.4 * noise.value(Float(x) / 4, Float(y) / 4, mask: 63)
            }
            return (dither + 2.8 * (height(x + 1, y + 1) - height(x - 1, y - 1)), 0.075 * height(x, y))
        }
    }
}
