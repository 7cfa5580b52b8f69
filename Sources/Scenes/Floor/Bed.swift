import Glibc
import Raster

/// The floor before it is lit: sand, and stones thrown on it in layers.
struct Bed {
    /// Stones of one range of sizes, which lie beside each other and on top of earlier layers.
    private struct Layer {
        /// In points.
        let radii: ClosedRange<Float>
        /// Throws for each square of the smallest radius.
        let density: Float
        /// The share of throws that stay, on open sand and on the banks.
        let onSand: Float
        let onBanks: Float
        let lift: Float
    }

    private static let layers: [Layer] = [
        Layer(radii: 1.3...3.4, density: 0.07, onSand: 0.12, onBanks: 0.9, lift: -0.3),
        Layer(radii: 4...11, density: 0.5, onSand: 0.008, onBanks: 1, lift: 0),
        Layer(radii: 11...30, density: 0.75, onSand: 0.002, onBanks: 1, lift: 3),
        Layer(radii: 32...54, density: 0.07, onSand: 0, onBanks: 0.55, lift: 6),
    ]
    private static let sand: Tone = Tone(rgb: 0xB3A383)
    private static let silt: Tone = Tone(rgb: 0x6E6650)

    /// Each pixel's own colour. Its top byte is how squarely the sun strikes it.
    var surface: Picture
    /// In sixteenths of a pixel.
    private(set) var heights: [Int16]

    /// A flat floor with a picture on it.
    init(_ picture: Picture) {
        surface = picture
        heights = [Int16](repeating: 0, count: picture.pixels.count)
        let level: UInt32 = Tone.zero.pixel(alpha: Sun.facing(.zero))
        for index in heights.indices { surface.pixels[index] = surface.pixels[index] & 0xFFFFFF | level }
    }

    /// `stones` scales how many there are.
    init(terrain: Terrain, stones: Float, random: inout SeededRandom) {
        surface = Picture(size: terrain.size)
        heights = [Int16](repeating: 0, count: surface.pixels.count)
        let grain: Grain = Grain(scale: terrain.scale, random: &random)
        let plan: CoarseMap = CoarseMap(size: terrain.size, spacing: 8) { column, row in
            let (x, y): (Float, Float) = (Float(column), Float(row))
            return SIMD4(terrain.stoniness(x, y) * stones, terrain.ridges(x, y), terrain.algae(y, x), 0)
        }
        spreadSand(plan: plan, grain: grain)
        var owners: [UInt8] = [UInt8](repeating: 0, count: heights.count)
        for (index, layer) in Self.layers.enumerated() {
            let area: Float = Float(heights.count) / (terrain.scale * terrain.scale)
            let count: Int = Int(area * layer.density / (layer.radii.lowerBound * layer.radii.lowerBound))
            for throwNumber in 0..<count {
                let center: SIMD2<Float> = SIMD2(
                    random.float(in: 0...Float(terrain.size.width)), random.float(in: 0...Float(terrain.size.height)))
                let thick: Float = plan.nearest(x: Int(center.x), y: Int(center.y)).x
                // Larger stones keep further from the open sand.
                let share: Float = thick.ramp(0.16 * Float(index) - 0.2, 0.3 + 0.27 * Float(index))
                guard random.float() < layer.onSand.mixed(with: layer.onBanks, by: share * share) else { continue }
                let lateness: Float = (Float(throwNumber) / Float(count)).squareRoot()
                let radius: Float =
                    layer.radii.upperBound * powf(layer.radii.lowerBound / layer.radii.upperBound, lateness)
                    * terrain.scale * 0.86
                let angle: Float = random.float(in: 0...Float.pi)
                let length: SIMD2<Float> = SIMD2(cosf(angle), sinf(angle)) * radius * random.float(in: 1.05...1.65)
                guard hasRoom(at: center, radius: radius, length: length, owners: owners, UInt8(index + 1)) else {
                    continue
                }
                lay(
                    Stone(center: center, radius: radius, length: length, random: &random),
                    lift: layer.lift * terrain.scale * thick, dust: 0.4 - 0.24 * thick, grain: grain, owners: &owners,
                    UInt8(index + 1))
            }
        }
    }

    private mutating func spreadSand(plan: CoarseMap, grain: Grain) {
        var line: [SIMD4<Float>] = [SIMD4<Float>](repeating: .zero, count: surface.size.width)
        for y in 0..<surface.size.height {
            plan.fill(&line, row: y)
            for x in line.indices {
                let marks: SIMD3<Float> = grain[x, y]
                let turns: Float = line[x].y + 0.1 * marks.x + 64
                let ridge: Float = (2 * abs(turns - Float(Int(turns)) - 0.5)).eased - 0.5
                let relief: Float = ridge * (1 - line[x].x) * (1 - 0.8 * line[x].z)
                let tone: Tone = Self.sand.mixed(with: Self.silt, by: 0.8 * line[x].x + 0.12 * line[x].z)
                let shade: Float = 1 + (marks * SIMD3(0.025, 0.035, 0.1)).sum() + 0.03 * relief
                surface.pixels[y &* line.count &+ x] = (tone * shade).pixel(alpha: 0.78 + 0.17 * relief)
            }
        }
    }

    private func hasRoom(at center: SIMD2<Float>, radius: Float, length: SIMD2<Float>, owners: [UInt8], _ layer: UInt8)
        -> Bool
    {
        let width: SIMD2<Float> = SIMD2(-length.y, length.x) * (radius / (length * length).sum().squareRoot())
        for probe in 0..<9 {
            let (along, across): (Float, Float) = (Float((probe + 1) % 3 - 1), Float((probe / 3 + 1) % 3 - 1))
            let point: SIMD2<Float> = center + (length * along + width * across) * (along * across == 0 ? 0.82 : 0.6)
            let x: Int = Int(point.x).clamped(to: 0...surface.size.width - 1)
            let y: Int = Int(point.y).clamped(to: 0...surface.size.height - 1)
            if owners[y * surface.size.width + x] == layer { return false }
        }
        return true
    }

    private mutating func lay(
        _ stone: Stone, lift: Float, dust: Float, grain: Grain, owners: inout [UInt8], _ layer: UInt8
    ) {
        let (low, high): (SIMD2<Float>, SIMD2<Float>) = (stone.center - stone.reach, stone.center + stone.reach)
        let columns: Range<Int> = (Int(low.x)..<Int(high.x) + 1).clamped(to: 0..<surface.size.width)
        for y in (Int(low.y)..<Int(high.y) + 1).clamped(to: 0..<surface.size.height) {
            var wasInside: Bool = false
            for x in columns {
                guard let point = stone.surface(x: x, y: y, grain: grain) else {
                    if wasInside { break }
                    continue
                }
                wasInside = true
                let index: Int = y &* surface.size.width &+ x
                let (ground, top): (Float, Float) = (Float(heights[index]) / 16, point.height + lift)
                let share: Float = point.coverage * (top - ground + 2).clamped(to: 0...1)
                let old: UInt32 = surface.pixels[index]
                let tone: Tone = Tone(rgb: old).mixed(with: point.color.mixed(with: Self.sand, by: dust), by: share)
                surface.pixels[index] = tone.pixel(alpha: (Float(old >> 24) / 255).mixed(with: point.facing, by: share))
                heights[index] = Int16((ground.mixed(with: max(top, ground), by: share) * 16).clamped(to: 0...32000))
                owners[index] = layer
            }
        }
    }
}
