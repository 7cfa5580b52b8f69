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
    /// Stones are thrown plot by plot. This is the side of one, in points.
    private static let plotSide: Float = 270
    private static var sand: Tone { Tone(rgb: 0xBBAA86) }
    private static var silt: Tone { Tone(rgb: 0x6A624C) }

    /// Each pixel's own colour. Its top byte is how squarely the sun strikes it.
    var surface: Picture
    /// In pixels.
    private(set) var heights: [Float]

    /// A flat floor with a picture on it.
    init(_ picture: Picture) {
        surface = picture
        heights = [Float](repeating: 0, count: picture.pixels.count)
        let level: UInt32 = Tone.zero.pixel(alpha: Sun.height)
        for index in heights.indices { surface.pixels[index] = surface.pixels[index] & 0xFFFFFF | level }
    }

    /// `stones` scales how many there are.
    init(terrain: Terrain, stones: Float, random: inout SeededRandom) {
        surface = Picture(size: terrain.size)
        heights = [Float](repeating: 0, count: surface.pixels.count)
        let grain: Grain = Grain(scale: terrain.scale, corner: terrain.corner, random: &random)
        let plan: CoarseMap = CoarseMap(size: terrain.size, spacing: 8) { column, row in
            let (x, y): (Float, Float) = terrain.place(column: column, row: row)
            return SIMD4(terrain.stoniness(x, y) * stones, terrain.ridges(x, y), terrain.algae(y, x), 0)
        }
        spreadSand(plan: plan, grain: grain)
        var owners: [UInt8] = [UInt8](repeating: 0, count: heights.count)
        let seed: UInt64 = random.next()
        for (index, layer) in Self.layers.enumerated() {
            let count: Int = Int(
                (Self.plotSide * Self.plotSide * layer.density / (layer.radii.lowerBound * layer.radii.lowerBound))
                    .rounded())
            Self.makeThrows(count, on: terrain, seed: seed ^ UInt64(index) << 60) { center, order, random in
                let thick: Float = plan.nearest(x: Int(center.x), y: Int(center.y)).x
                // Larger stones keep further from the open sand.
                let share: Float = thick.ramp(0.16 * Float(index) - 0.2, 0.3 + 0.27 * Float(index))
                guard random.float() < layer.onSand.mixed(with: layer.onBanks, by: share * share) else { return }
                let radius: Float =
                    layer.radii.upperBound * powf(layer.radii.lowerBound / layer.radii.upperBound, order.squareRoot())
                    * terrain.scale * 0.86
                let angle: Float = random.float(in: 0...Float.pi)
                let length: SIMD2<Float> = SIMD2(cosf(angle), sinf(angle)) * radius * random.float(in: 1.05...1.65)
                guard hasRoom(at: center, radius: radius, length: length, owners: owners, UInt8(index + 1)) else {
                    return
                }
                lay(
                    Stone(center: center, radius: radius, length: length, random: &random),
                    lift: layer.lift * terrain.scale * thick, dust: 0.4 - 0.24 * thick, grain: grain, owners: &owners,
                    UInt8(index + 1))
            }
        }
    }

    /// `count` throws at each plot, in turns. Each has its own chance, so screens agree on the stones that both show.
    /// `land` gets the place, and how late the throw comes, from 0 to 1.
    private static func makeThrows(
        _ count: Int, on terrain: Terrain, seed: UInt64, land: (SIMD2<Float>, Float, inout SeededRandom) -> Void
    ) {
        let (side, size): (Int, SIMD2<Int>) = (
            Int(plotSide * terrain.scale), SIMD2(terrain.size.width, terrain.size.height)
        )
        let (first, last): (SIMD2<Int>, SIMD2<Int>) = (terrain.corner / side, (terrain.corner &+ size) / side)
        for turn in 0..<count {
            for row in first.y...last.y {
                for column in first.x...last.x {
                    var random: SeededRandom = SeededRandom(seed: seed ^ UInt64(row << 40 | column << 20 | turn))
                    // Sixteenths of a pixel are exact as floats, from whichever corner they are counted.
                    let x: Int = (column * side - terrain.corner.x) * 16 + random.integer(in: 0..<side * 16)
                    let y: Int = (row * side - terrain.corner.y) * 16 + random.integer(in: 0..<side * 16)
                    guard x >= 0, y >= 0, x < size.x * 16, y < size.y * 16 else { continue }
                    land(SIMD2(Float(x), Float(y)) / 16, (Float(turn) + random.float()) / Float(count), &random)
                }
            }
        }
    }

    private mutating func spreadSand(plan: CoarseMap, grain: Grain) {
        let width: Int = surface.size.width
        var line: [SIMD4<Float>] = [SIMD4<Float>](repeating: .zero, count: width + 3)
        for y in 0..<surface.size.height {
            plan.fill(&line, row: y)
            for x in stride(from: 0, to: width, by: 4) {
                let marks: Grain.Marks = grain.marks(x: x, y: y)
                let (stony, phase, worn, _): (Lanes, Lanes, Lanes, Lanes) = line.lanes(at: x)
                let turns: Lanes = phase + 0.1 * marks.broad
                // Adding and taking away this much rounds to a whole number.
                let part: Lanes = turns - ((turns + 12_582_912) - 12_582_912)
                let wave: Lanes = part * (1 - 2 * part.atLeast(-part))
                let relief: Lanes = wave * (1 - stony) * (4 - 3 * worn)
                let silty: Lanes = 0.8 * stony + 0.14 * worn
                var shade: Lanes = 0.025 * marks.broad + 0.04 * marks.blotches
                shade += 0.11 * marks.grit + 1
                @inline(__always) func level(_ channel: Int) -> SIMD4<UInt32> {
                    ((silty * (Self.silt[channel] - Self.sand[channel]) + Self.sand[channel]) * shade).bytes
                }
                let facing: Lanes = 0.2 * relief + 0.3 * marks.pits
                surface.pixels[from: y &* width &+ x, count: width &- x] = .init(
                    alpha: (facing + 0.78).bytes, red: level(0), green: level(1), blue: level(2))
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
        let (color, dusting): (Tone, Tone) = (stone.color * (1 - dust), Self.sand * dust)
        for y in (Int(low.y)..<Int(high.y) + 1).clamped(to: 0..<surface.size.height) {
            var wasInside: Bool = false
            for x in stride(from: columns.lowerBound, to: columns.upperBound, by: 4) {
                guard let point = stone.surface(x: x, y: y, grain: grain) else {
                    if wasInside { break }
                    continue
                }
                wasInside = true
                let (index, count): (Int, Int) = (y &* surface.size.width &+ x, surface.size.width &- x)
                let (ground, top): (Lanes, Lanes) = (heights[from: index, count: count], point.height + lift)
                let share: Lanes = point.coverage * (top - ground + 2).unit
                let old: SIMD4<UInt32> = surface.pixels[from: index, count: count]
                @inline(__always) func level(_ new: Lanes, shift: UInt32) -> SIMD4<UInt32> {
                    Lanes(old, shift: shift).mixed(with: new, by: share).bytes
                }
                surface.pixels[from: index, count: count] = .init(
                    alpha: level(point.facing, shift: 24),
                    red: level(point.shade * color.x + point.rust + dusting.x, shift: 16),
                    green: level(point.shade * color.y + dusting.y, shift: 8),
                    blue: level(point.shade * color.z + dusting.z, shift: 0))
                heights[from: index, count: count] = ground.mixed(with: top.atLeast(ground), by: share)
                for lane in 0..<min(4, count) where point.coverage[lane] > 0 { owners[index &+ lane] = layer }
            }
        }
    }
}
