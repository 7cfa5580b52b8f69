import Raster

/// The bottom of the pond, generated and lit once. Screens that share a pond each make their part of one floor.
package enum Floor {
    package enum Ground: Sendable {
        case pebbles
        case sand
        /// At the floor's size.
        case picture(Picture)

        fileprivate var stoniness: Float { if case .pebbles = self { 1 } else { 0.1 } }
    }

    /// How the floor is lit and how much water lies over it.
    package struct Lighting: Sendable {
        /// 0 is dry, and 1 knee-deep.
        package var depth: Float = 1
        /// 0 leaves only the broad colours, and 1 all the detail.
        package var contrast: Float = 1
        package var color: Color = .white

        package init() {}
    }

    /// Sunlit pebbles and sand under a little clear water, opaque.
    package static func picture(_ ground: Ground = .pebbles, on stage: Stage) -> Picture {
        var lighting: Lighting = Lighting()
        lighting.depth = 0.35
        var picture: Picture = sunlit(ground, on: stage, lighting: lighting)
        for index in picture.pixels.indices { picture.pixels[index] |= 0xFF00_0000 }
        return picture
    }

    /// Each pixel's top byte is the share of its light that comes straight from the sun, which waves can focus.
    package static func sunlit(_ ground: Ground, on stage: Stage, lighting: Lighting) -> Picture {
        var random: SeededRandom = SeededRandom(seed: stage.seed)
        if case .picture(let picture) = ground {
            var bed: Bed = Bed(picture)
            bed.light(
                terrain: Terrain(stage: stage, withMargin: false, random: &random), lighting: lighting, wildness: 0.25)
            return bed.surface
        }
        let terrain: Terrain = Terrain(stage: stage, withMargin: true, random: &random)
        var bed: Bed = Bed(terrain: terrain, stones: ground.stoniness, random: &random)
        bed.light(terrain: terrain, lighting: lighting, wildness: 1)
        return bed.surface.part(PixelRect(size: stage.size), whenLyingAt: terrain.area)
    }
}

extension Bed {
    private static var sunlight: Tone { Tone(1.5, 1.38, 1.1) }
    private static var skylight: Tone { Tone(0.26, 0.34, 0.42) }
    /// Water takes red first, and gives back a little green and blue.
    private static var absorption: Tone { Tone(0.66, 0.2, 0.18) }
    private static var scatter: Tone { Tone(0, 0.022, 0.03) }
    /// The share of each colour that algae take.
    private static var algae: Tone { Tone(0.27, 0.23, 0.46) }

    /// `wildness` scales the shade of trees, the algae and the deeps, of which a user's picture wants little.
    fileprivate mutating func light(terrain: Terrain, lighting: Floor.Lighting, wildness: Float) {
        let size: PixelSize = surface.size
        let water: CoarseMap = CoarseMap(size: size, spacing: 8) { column, row in
            let (x, y): (Float, Float) = terrain.place(column: column, row: row)
            let depth: Float = Float(0.4).mixed(with: terrain.depth(x, y), by: wildness) * lighting.depth
            let sunshine: Float = Float(1).mixed(with: terrain.sunshine(x, y), by: wildness)
            return SIMD4(depth, sunshine, terrain.algae(x, y) * wildness * min(1, lighting.depth), 0)
        }
        var around: CoarseMap = CoarseMap(size: size, spacing: terrain.blurSpacing) { x, y in
            let index: Int = min(y, size.height - 1) * size.width + min(x, size.width - 1)
            return SIMD4(Tone(rgb: surface.pixels[index]), heights[index])
        }
        around.blur(passes: lighting.contrast < 1 ? 4 : 1)
        var waterLine: [SIMD4<Float>] = [SIMD4<Float>](repeating: .zero, count: size.width + 3)
        var aroundLine: [SIMD4<Float>] = waterLine
        // The height below which a point is in shadow, swept down the picture away from the sun.
        var horizon: [Float] = [Float](repeating: 0, count: size.width + 5)
        let (tint, perPoint): (Tone, Float) = (Tone(lighting.color), 1 / terrain.scale)
        let contrast: Lanes = Lanes(repeating: lighting.contrast)
        for y in 0..<size.height {
            water.fill(&waterLine, row: y)
            around.fill(&aroundLine, row: y)
            for x in stride(from: (size.width - 1) & ~3, through: 0, by: -4) {
                let (index, count): (Int, Int) = (y &* size.width &+ x, size.width &- x)
                let pixels: SIMD4<UInt32> = surface.pixels[from: index, count: count]
                let height: Lanes = heights[from: index, count: count]
                let (depth, sunshine, growth, _): (Lanes, Lanes, Lanes, Lanes) = waterLine.lanes(at: x)
                let near: (red: Lanes, green: Lanes, blue: Lanes, height: Lanes) = aroundLine.lanes(at: x)
                let swept: Lanes = horizon[from: x, count: 4] * 0.72 + horizon[from: x &+ 1, count: 4] * 0.28
                horizon[from: x &+ 1, count: 4] = height.atLeast(swept - 0.8)
                let open: Lanes = 1 / ((near.height - height).atLeast(.zero) * (0.55 * perPoint) + 1)
                let unshaded: Lanes = ((height - swept + 0.8) * (0.3 * perPoint) + 1).unit
                let direct: Lanes = Lanes(pixels, shift: 24) * unshaded * (open * 0.65 + 0.35)
                let sun: Lanes = Lanes(repeating: 0.62).mixed(with: direct, by: contrast) * sunshine
                let sky: Lanes = Lanes(repeating: 0.85).mixed(with: open, by: contrast)
                let algae: Lanes = growth * (near.height * (0.1 * perPoint) + 0.2).atMost(Lanes(repeating: 0.8))
                let glow: Lanes = depth * (sunshine + 1) / (depth * 0.9 + 2)
                @inline(__always) func light(_ channel: Int, mean: Lanes) -> Lanes {
                    let detail: Lanes = Lanes(pixels, shift: UInt32(16 - 8 * channel))
                    let own: Lanes = mean.mixed(with: detail, by: contrast) * (1 - algae * Self.algae[channel])
                    let falling: Lanes = sun * Self.sunlight[channel] + sky * Self.skylight[channel]
                    let loss: Lanes = depth * Self.absorption[channel]
                    let through: Lanes = loss * (loss * 1.6 + 1) + 1
                    return own * own * falling / through + glow * Self.scatter[channel]
                }
                let green: Lanes = light(1, mean: near.green)
                let fromFloor: Lanes = green - glow * (0.6 * Self.scatter.y)
                let whole: Lanes = (sun + 0.2) * (green + 1e-4)
                surface.pixels[from: index, count: count] = .init(
                    alpha: (sun * fromFloor * 1.35 / whole).bytes, red: (light(0, mean: near.red).root * tint.x).bytes,
                    green: (green.root * tint.y).bytes, blue: (light(2, mean: near.blue).root * tint.z).bytes)
            }
        }
    }
}
