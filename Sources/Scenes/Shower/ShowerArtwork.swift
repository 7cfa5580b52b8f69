import Glibc
import Raster
import Touch

/// The shower's three pictures: the wall with its head or its blossom, the water, and a drop.
struct ShowerArtwork {
    let wall: Picture
    /// From row `waterTop` down, with clear rows above the surface.
    let water: Picture
    let waterTop: Int
    let drop: Picture
    let dropHeight: Float
    /// The height of the still surface.
    let surface: Float
    /// The height at which drops meet it.
    let landing: Float
    let outlet: PixelPoint
    /// The wall's main colour.
    let color: Color

    init(stage: Stage, settings: Settings) {
        let glaze: Tone = Tone(settings[ShowerSettings.wall])
        let metal: Tone = Tone(settings[ShowerSettings.metal])
        let style = settings[ShowerSettings.style]
        let light = settings.backdrop(ShowerSettings.gradient).map(Gradient.init)
        let hasView = style == .glow && settings[ShowerSettings.view]
        var wall =
            hasView
            ? Self.view(stage: stage, settings: settings)
            : style == .bold
                ? Picture(size: stage.size, color: settings[ShowerSettings.wall])
                : !settings[ShowerSettings.tiles]
                    ? Self.steam(glaze, stage: stage)
                    : TiledWall(
                        stage: stage,
                        pitch: (Float(settings[ShowerSettings.tileSize]) * stage.scale).clamped(to: 8...1024),
                        glazes: (
                            glaze * (style == .glow ? Tone(0.72, 0.8, 0.86) : Tone(0.92, 0.945, 0.955)),
                            glaze * Tone(0.965, 0.97, 0.97)
                        ),
                        grout: glaze * Tone(0.7, 0.72, 0.72) * (style == .glow ? 0.72 : 1) + metal * 0.07,
                        sheen: glaze * 0.9 + metal * 0.16
                    ).picture
        if let light, !hasView { Self.light(&wall, with: light, stage: stage) }
        let lit = glaze * (light?[0.5] ?? .one)
        color = Color(red: lit.x, green: lit.y, blue: lit.z)
        surface = stage.pixel(at: Fraction(x: 0.5, y: 1 - settings[ShowerSettings.depth])).y
        let mount: PixelPoint = stage.pixel(at: Fraction(x: 0.5, y: 0))
        if let colors = settings[ShowerSettings.blossom] {
            let wisteria = Wisteria(
                mount: mount, unit: max(0.1, min(stage.scale, (surface - mount.y) / 540)), colors: Gradient(colors),
                steam: 0.8 * glaze * (light?[0.2] ?? .one))
            wisteria.paint(on: &wall)
            outlet = wisteria.outlet
        } else if style == .bold {
            let clouds = Clouds(mount: mount, unit: max(0.1, min(stage.scale, (surface - mount.y) / 540)), color: metal)
            clouds.paint(on: &wall)
            outlet = clouds.outlet
        } else {
            let head = ShowerHead(
                mount: mount, unit: min(1.2 * stage.scale, (surface - mount.y) / 420, stage.pond.width / 260),
                metal: metal)
            head.paint(on: &wall)
            outlet = head.outlet
        }
        self.wall = wall
        waterTop = (Int(surface) - 2).clamped(to: 0...stage.size.height - 2)
        landing = surface + (style == .glow ? ClearWater.breadth * stage.scale / 2 : 0)
        water =
            style == .glow
            ? ClearWater(
                stage: stage, surface: surface, color: Tone(settings[ShowerSettings.water]), shine: metal,
                opacity: Float(settings[ShowerSettings.opacity]),
                brightest: max(0.05, (glaze * (light?[0.85] ?? .one)).max()), isOutdoors: hasView
            ).picture(over: wall, top: waterTop)
            : Self.water(over: wall, top: waterTop, surface: surface, stage: stage, settings: settings)
        dropHeight = min(1024, Float(settings[ShowerSettings.dropHeight]) * stage.scale)
        let width = min(512, Float(settings[ShowerSettings.dropWidth]) * stage.scale)
        let tone = Tone(settings[ShowerSettings.dropColor])
        drop =
            style == .glow
            ? Self.bead(width: width, height: dropHeight, color: tone, shine: metal)
            : Self.teardrop(width: width, height: dropHeight, color: tone, shine: metal, isBold: style == .bold)
    }

    /// With one colour it is dimmed, as a gradient is.
    private static func view(stage: Stage, settings: Settings) -> Picture {
        var view = Landscape(.dusk, stage: stage, level: Float(1 - settings[ShowerSettings.depth])).picture
        view.grade(contrast: settings.oneColor == nil ? 1 : 0.35, towards: .black, tint: .white)
        return view
    }

    private static func steam(_ tone: Tone, stage: Stage) -> Picture {
        let middle = Vector(stage.pixel(at: .center))
        return Picture(size: stage.size) { (x: Int, y: Int) in
            let place = (Vector(Float(x), Float(y)) - middle) / (300 * stage.scale) + 64
            let drift = billow(0.8 * place.x + 9, 1.1 * place.y)
            let bank = billow(place.x + 0.9 * drift, 1.7 * place.y + 0.9 * drift)
            let wisp = billow(2.6 * place.x + 1.5 * bank, 5 * place.y + 1.5 * bank)
            return (tone * (0.56 + 0.3 * bank + 0.14 * wisp)).stored(x: x, y: y)
        }
    }

    /// Tints the wall from top to bottom, most brightly in a cone under the head.
    private static func light(_ wall: inout Picture, with gradient: Gradient, stage: Stage) {
        let mount = stage.pixel(at: Fraction(x: 0.5, y: 0))
        for y in 0..<wall.size.height {
            let down = ((Float(y) - mount.y) / stage.pond.height).clamped(to: 0...1)
            let tone = gradient[down]
            let cone = stage.pond.height * (0.22 + 0.5 * down)
            for x in 0..<wall.size.width {
                let aside = (Float(x) - mount.x) / cone
                wall[x, y] = (Tone(stored: wall[x, y]) * tone * (0.55 + 0.8 / (1 + aside * aside))).stored(x: x, y: y)
            }
        }
    }

    private static func water(over wall: Picture, top: Int, surface: Float, stage: Stage, settings: Settings) -> Picture
    {
        let color: Tone = Tone(settings[ShowerSettings.water])
        let foam: Tone = color.mixed(with: Tone(settings[ShowerSettings.metal]), by: 0.8)
        let opacity: Float = Float(settings[ShowerSettings.opacity])
        let line = settings[ShowerSettings.style] == .bold ? Tone(settings[ShowerSettings.metal]) : nil
        return Picture(size: PixelSize(width: wall.size.width, height: wall.size.height - top)) { (x: Int, y: Int) in
            let below: Float = Float(top + y) + 0.5 - surface
            let points: Float = below / stage.scale
            var tone: Tone = Tone(stored: wall[x, top + y]).mixed(with: color, by: opacity)
            if let line {
                let cover = (16 * stage.scale - below).clamped(to: 0...1)
                return tone.mixed(with: line, by: cover).stored(x: x, y: y, alpha: (below + 0.5).clamped(to: 0...1))
            }
            // The surface is a dark hairline over a bright one, and its light fades with depth.
            let glow: Float = 0.7 * (1 - points.ramp(2, 5)) + 0.22 * (1 - points.ramp(0, 44))
            tone = tone.mixed(with: foam, by: glow).mixed(with: color * 0.85, by: 0.8 * (1 - points.ramp(0.6, 2)))
            return tone.stored(x: x, y: y, alpha: (below + 0.5).clamped(to: 0...1))
        }
    }

    /// Nearly round, as a falling drop really is, and clear in the middle.
    private static func bead(width: Float, height: Float, color: Tone, shine: Tone) -> Picture {
        let size = PixelSize(width: Int(width) + 5, height: Int(height) + 5)
        let middle = Vector(Float(size.width), Float(size.height)) / 2
        return Picture(size: size) { (x: Int, y: Int) in
            var place = (Vector(Float(x), Float(y)) + 0.5 - middle) * 2 / Vector(width, height)
            place.x /= 0.97 + 0.17 * place.y.clamped(to: -1...1)
            let out = place.length
            let gathered: Float = 0.85 * out.ramp(0.35, 0.8) * (place.y + 0.3 * place.x).ramp(0.2, 0.9)
            let lit = max(gathered, (place - Vector(-0.34, -0.42)).length.ramp(0.3, 0.08))
            let cover = ((1 - out) * min(width, height) / 2 + 0.5).clamped(to: 0...1)
            return color.mixed(with: shine, by: lit)
                .stored(x: x, y: y, alpha: cover * max(lit, 0.12 + 0.55 * out.ramp(0.6, 1.05)))
        }
    }

    private static func teardrop(width: Float, height: Float, color: Tone, shine: Tone, isBold: Bool) -> Picture {
        let size: PixelSize = PixelSize(width: Int(width) + 5, height: Int(height) + 5)
        return Picture(size: size) { (x: Int, y: Int) in
            var sum: Tone = .zero
            var covered: Float = 0
            for sample in 0..<16 {
                // Each runs from −1 to 1 over the drop.
                let u: Float = (Float(x) + (Float(sample & 3) + 0.5) / 4 - Float(size.width) / 2) * 2 / width
                let v: Float = (Float(y) + (Float(sample >> 2) + 0.5) / 4 - Float(size.height) / 2) * 2 / height
                let half: Float = abs(v) < 1 ? (1 - v * v).squareRoot() * (1 + v) / 1.299 : 0
                guard abs(u) < half else { continue }
                func spot(_ centerU: Float, _ centerV: Float, _ wide: Float, _ high: Float) -> Float {
                    1 - hypot((u - centerU) / wide, (v - centerV) / high).ramp(0.45, 1)
                }
                // Like any lens it is dark at its edge, and gathers light opposite the highlight.
                let edge: Float = max(abs(u) / half, hypot(u, (v - 0.45) / 0.55) * v.ramp(0.3, 0.6))
                let body: Tone = (color * (0.95 - 0.36 * edge.ramp(0.55, 1.05)))
                    .mixed(with: shine, by: 0.22 * (1 - edge) + 0.5 * spot(0.22, 0.68, 0.62, 0.24))
                let glint = spot(-0.42 - 0.35 * (v - 0.25), 0.25, 0.22, 0.25)
                sum += isBold ? color : body.mixed(with: shine, by: 0.95 * glint)
                covered += 1
            }
            return (sum / max(0.01, covered)).stored(x: x, y: y, alpha: covered / 16)
        }
    }
}
