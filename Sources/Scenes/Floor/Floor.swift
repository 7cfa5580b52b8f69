import Raster

/// The bottom of the pond, generated and lit once. The same arguments give the same pixels.
package enum Floor {
    package enum Ground: Sendable {
        case pebbles
        case sand
        /// At the floor's size.
        case picture(Picture)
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

    /// Sunlit pebbles and sand under a little clear water, opaque. `scale` is pixels a point.
    package static func picture(_ ground: Ground = .pebbles, size: PixelSize, scale: Float, seed: UInt64) -> Picture {
        var lighting: Lighting = Lighting()
        lighting.depth = 0.35
        var picture: Picture = sunlit(ground, size: size, scale: scale, seed: seed, lighting: lighting)
        for index in picture.pixels.indices { picture.pixels[index] |= 0xFF00_0000 }
        return picture
    }

    /// Each pixel's top byte is the share of its light that comes straight from the sun, which waves can focus.
    package static func sunlit(_ ground: Ground, size: PixelSize, scale: Float, seed: UInt64, lighting: Lighting)
        -> Picture
    {
        var random: SeededRandom = SeededRandom(seed: seed)
        // Any smaller, stones would be lost between pixels, and countless.
        let terrain: Terrain = Terrain(size: size, scale: scale.clamped(to: 0.6...12), random: &random)
        var bed: Bed
        switch ground {
        case .pebbles: bed = Bed(terrain: terrain, stones: 1, random: &random)
        case .sand: bed = Bed(terrain: terrain, stones: 0.1, random: &random)
        case .picture(let picture): bed = Bed(picture)
        }
        if case .picture = ground {
            bed.light(terrain: terrain, lighting: lighting, wildness: 0.25)
        } else {
            bed.light(terrain: terrain, lighting: lighting, wildness: 1)
        }
        return bed.surface
    }
}

extension Bed {
    private static let sunlight: Tone = Tone(1.36, 1.24, 1.02)
    private static let skylight: Tone = Tone(0.3, 0.36, 0.42)
    /// Water takes red first, and gives back a little green and blue.
    private static let absorption: Tone = Tone(0.6, 0.2, 0.19)
    private static let scatter: Tone = Tone(0.001, 0.02, 0.026)

    /// `wildness` scales the shade of trees, the algae and the deeps, of which a user's picture wants little.
    fileprivate mutating func light(terrain: Terrain, lighting: Floor.Lighting, wildness: Float) {
        let size: PixelSize = surface.size
        let water: CoarseMap = CoarseMap(size: size, spacing: 8) { column, row in
            let (x, y): (Float, Float) = (Float(column), Float(row))
            let depth: Float = Float(0.4).mixed(with: terrain.depth(x, y), by: wildness) * lighting.depth
            let sunshine: Float = Float(1).mixed(with: terrain.sunshine(x, y), by: wildness)
            return SIMD4(depth, sunshine, terrain.algae(x, y) * wildness * min(1, lighting.depth), 0)
        }
        var around: CoarseMap = CoarseMap(size: size, spacing: max(2, Int(terrain.scale * 3.8))) { x, y in
            let index: Int = min(y, size.height - 1) * size.width + min(x, size.width - 1)
            return SIMD4(Tone(rgb: surface.pixels[index]), Float(heights[index]) / 16)
        }
        around.blur(passes: lighting.contrast < 1 ? 4 : 1)
        var waterLine: [SIMD4<Float>] = [SIMD4<Float>](repeating: .zero, count: size.width)
        var aroundLine: [SIMD4<Float>] = waterLine
        // The height below which a point is in shadow, swept down the picture away from the sun.
        var horizon: [Float] = [Float](repeating: 0, count: size.width + 1)
        let (tint, perPoint): (Tone, Float) = (Tone(lighting.color), 1 / terrain.scale)
        for y in 0..<size.height {
            water.fill(&waterLine, row: y)
            around.fill(&aroundLine, row: y)
            for x in waterLine.indices.reversed() {
                let index: Int = y &* size.width &+ x
                let (pixel, height): (UInt32, Float) = (surface.pixels[index], Float(heights[index]) / 16)
                let (depth, near): (Float, SIMD4<Float>) = (waterLine[x].x, aroundLine[x])
                let blocked: Float = 0.72 * horizon[x] + 0.28 * horizon[x &+ 1] - 0.8
                horizon[x &+ 1] = max(height, blocked)
                let hollow: Float = max(0, near.w - height) * perPoint
                let open: Float = 1 / (1 + 0.55 * hollow)
                let unshaded: Float = (1 - 0.3 * (blocked - height) * perPoint).clamped(to: 0...1)
                let direct: Float = Float(pixel >> 24) * (1 / 255) * unshaded * (0.35 + 0.65 * open)
                let sun: Float = Float(0.62).mixed(with: direct, by: lighting.contrast) * waterLine[x].y
                let sky: Float = Float(0.85).mixed(with: open, by: lighting.contrast)
                var own: Tone = Tone(near.x, near.y, near.z).mixed(with: Tone(rgb: pixel), by: lighting.contrast)
                own *= Tone.one.mixed(
                    with: Tone(0.74, 0.77, 0.56), by: waterLine[x].z * min(0.8, 0.2 + 0.1 * near.w * perPoint))
                let loss: Tone = Self.absorption * depth
                let lit: Tone = own * own * (Self.sunlight * sun + Self.skylight * sky) / (1 + loss + loss * loss * 1.6)
                let glow: Tone = Self.scatter * (depth / (1 + 0.45 * depth) * (0.5 + 0.5 * waterLine[x].y))
                let seen: Tone = lit + glow
                let sunShare: Float = sun / (sun + 0.2) * (lit.y + 0.35 * glow.y) / (seen.y + 1e-4) * 1.3
                let gamma: Tone = Tone(seen.x.squareRoot(), seen.y.squareRoot(), seen.z.squareRoot())
                surface.pixels[index] = (gamma * tint).pixel(alpha: sunShare)
            }
        }
    }
}
