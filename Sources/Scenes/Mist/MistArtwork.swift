import Raster
import Touch

/// The two pictures of a window: what lies beyond it, and the same through mist.
struct MistArtwork {
    let view: Picture
    let isGenerated: Bool
    private let stage: Stage
    private let color: Tone
    private let isBold: Bool

    init(stage: Stage, settings: Settings) {
        let path = settings[MistSettings.picture]
        let scenery = settings[MistSettings.scenery]
        let own = path.lowercased() == MistSettings.picture.defaultValue ? nil : stage.picture(at: path)
        self.stage = stage
        view = own ?? Self.picture(of: scenery, stage: stage)
        isGenerated = own == nil
        color = Tone(settings[MistSettings.color])
        isBold = scenery == .bold
    }

    /// In rows of whole vectors.
    func misted(noise: Noise) -> Picture {
        let size = PixelSize(width: (stage.size.width + 31) & ~31, height: stage.size.height)
        guard !isBold else { return shadows(size: size) }
        let spacing = max(2, Int(7 * stage.scale))
        let origin = Vector(stage.pond.origin)
        var haze = CoarseMap(size: size, spacing: spacing) { x, y in
            var sum = Tone.zero
            for sample in 0..<4 {
                let column = min(view.size.width - 1, x + sample & 1 * spacing / 2)
                sum += Tone(stored: view[column, min(view.size.height - 1, y + sample / 2 * spacing / 2)])
            }
            let place = (Vector(Float(x), Float(y)) - origin) / (260 * stage.scale)
            // It lies thickest low down, where the glass is coldest.
            let cold = (Float(y) - origin.y) / stage.pond.height
            let thickness = 0.46 + 0.12 * cold + 0.1 * noise.layered(place.x, 0.7 * place.y)
            let lit = (sum / 4).mixed(with: color, by: thickness) + sum * sum * (0.16 / 16)
            return SIMD4(
                lit * 255, 150 * (0.3 + color.max()) * (0.35 + 0.3 * noise.layered(2 * place.x + 9, 2 * place.y)))
        }
        haze.blur(passes: 2)
        return Picture(size: size, haze: haze, dew: dew(noise))
    }

    /// Solid mist shows only the poster's shapes, in grey, so that a fish that is half uncovered is still whole.
    private func shadows(size: PixelSize) -> Picture {
        Picture(size: size) { (x: Int, y: Int) in
            let seen = isGenerated ? Tone(stored: view[min(x, view.size.width - 1), y]) : .zero
            return color.mixed(with: Tone(repeating: 0.42), by: min(seen.x, 0.45 + seen.y)).pixel(alpha: 1)
        }
    }

    /// Droplets too small to be lenses, each dark above and bright below.
    private func dew(_ noise: Noise) -> Speckle {
        let cells = stage.scale > 2 ? 16 : 32
        let side = Speckle.side / cells
        return Speckle(layers: 1) { x, y in
            var light = 0.06 * noise.corner(x, y)
            for layer in 0..<3 {
                let spot = SIMD2(x + 3 * layer, y + 5 * layer) & 255
                let cell = spot / side &+ 40 * layer
                let chance = noise.corner(cell.x + 500, cell.y)
                let radius = Float(side) * (0.12 + 0.2 * chance * chance * chance * chance)
                let jitter = Vector(noise.corner(cell.x, cell.y), noise.corner(cell.y, cell.x + 200))
                let middle = Float(side) / 2 + jitter * (Float(side) / 2 - radius - 0.5)
                let from = (Vector(spot % side) + 0.5 - middle) / radius
                light +=
                    (0.7 * from.dot(Sun.shadowward) - 0.08) * from.length.ramp(1.35, 0.8)
                    * (0.3 + radius / Float(side) * 2)
            }
            return SIMD4(light, 0, 0, 0)
        }
    }

    private static func picture(of scenery: MistSettings.Scenery, stage: Stage) -> Picture {
        var stage = stage
        stage.seed &+= UInt64(truncatingIfNeeded: stage.pictureNumber)
        switch scenery {
        case .dusk, .moon:
            var lake = Landscape(scenery == .dusk ? .dusk : .night, stage: stage).picture
            Lanterns(stage: stage).paint(on: &lake)
            return lake
        case .bold: return KoiPoster(stage: stage).picture
        case .pond, .lagoon:
            var lake = Landscape(scenery == .pond ? .morning : .noon, stage: stage, level: Shallows.level).picture
            Shallows(stage: stage, water: Tone(rgb: scenery == .pond ? 0x085054 : 0x045880)).paint(on: &lake)
            guard scenery == .lagoon else { return lake }
            let wisteria = Wisteria(
                mount: stage.pixel(at: Fraction(x: 0.5, y: 0)),
                unit: max(0.1, min(stage.pond.width, stage.pond.height) / 1000),
                colors: Gradient(.rgb(0xFF70C0, 0xFFC0E0, 0xE0A0FF)), steam: Tone(rgb: 0x5080E0))
            wisteria.paint(on: &lake)
            return lake
        }
    }
}

extension Picture {
    /// The haze has red, green and blue in levels, and the most levels that the dew adds.
    fileprivate init(size: PixelSize, haze: CoarseMap, dew: Speckle) {
        self.init(size: size)
        var line = [SIMD4<Float>](repeating: .zero, count: size.width)
        for y in 0..<size.height {
            haze.fill(&line, row: y)
            for x in stride(from: 0, to: size.width, by: 4) {
                let (red, green, blue, depth) = line.lanes(at: x)
                let light = Lanes { Float(dew[x &+ $0, y, 0]) } * depth * (1 / 16384)
                @inline(__always) func level(_ channel: Lanes) -> SIMD4<UInt32> {
                    ((channel + light) * (1 / 255)).bytes
                }
                pixels[from: y &* size.width &+ x, count: 4] = .init(
                    alpha: SIMD4(repeating: 255), red: level(red), green: level(green), blue: level(blue))
            }
        }
    }
}
