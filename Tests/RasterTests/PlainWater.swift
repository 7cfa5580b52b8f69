import Glibc
import Raster

/// Red, green, blue and alpha, from 0 to 1.
func channels(of pixel: UInt32) -> SIMD4<Float> {
    SIMD4<Float>(SIMD4<UInt32>(pixel >> 16, pixel >> 8, pixel, pixel >> 24) & 255) / 255
}

func bilinear(_ x: Float, _ y: Float, _ value: (Int, Int) -> SIMD4<Float>) -> SIMD4<Float> {
    let (column, row): (Int, Int) = (Int(x.rounded(.down)), Int(y.rounded(.down)))
    let (across, down): (Float, Float) = (x - Float(column), y - Float(row))
    let upper: SIMD4<Float> = value(column, row) * (1 - across) + value(column + 1, row) * across
    let lower: SIMD4<Float> = value(column, row + 1) * (1 - across) + value(column + 1, row + 1) * across
    return upper * (1 - down) + lower * down
}

/// The plain twin of the water's slope, ray and view kernels: the formulas, an entry at a time.
struct PlainWater {
    private typealias Field = (Int, Int) -> SIMD4<Float>

    static let sky: Float = 0.2
    static let lag: Float = 0.4
    static let swellTime: Double = 3

    let floor: Picture
    var swell: Swell = Swell()
    var optics: WaterOptics = WaterOptics()
    private let waves: WaveField
    private let dye: DyeField
    private let quality: WaterView.Quality

    init(size: PixelSize, waves: WaveField, dye: DyeField, quality: WaterView.Quality) {
        (self.waves, self.dye, self.quality) = (waves, dye, quality)
        floor = Picture(size: size) {
            Color(red: 0.3 + 0.2 * sinf($0.x / 5), green: 0.3 + 0.2 * sinf($0.y / 3), blue: 0.3 + 0.2 * sinf($0.x / 9))
        }
        swell.families = [0.1, 0.3].map { ($0, [Swell.Wave(down: 0.4 - $0, height: 6, phase: 1, frequency: 0.5)]) }
        (optics.slant, optics.lean, optics.glint) = (SIMD2(3, 5), SIMD2(0.5, 0.7), 0.5)
        if quality != .medium { optics.floorTint = SIMD3(1.1, 0.9, 0.5) }
    }

    func picture() -> Picture {
        let (toLight, toShading): (Bool, Bool) = (quality != .low, quality != .medium)
        func fine(_ field: @escaping Field) -> Field { doubled(doubled(field, toLight), toShading) }
        let slope: Field = fine { limitedSlope($0, $1, weights: optics.seen) }
        let stain: Field = fine { SIMD4(dye[$0, $1].red, dye[$0, $1].green, dye[$0, $1].blue, 0) }
        let light: Field = doubled(caustics(pitch: toLight ? 2 : 4), toShading)
        let pitch: Float = quality == .high ? 1 : 2
        let shaded: Field = { x, y in
            let d: SIMD4<Float> = slope(x, y)
            let moved: SIMD4<Float> = (SIMD4(Float(x), Float(y), 0, 0) + 0.5) * pitch + d * optics.refraction
            var color: SIMD4<Float> = bilinear(moved.x - 0.5, moved.y - 0.5) {
                channels(of: floor[$0.clamped(to: 0...floor.size.width - 1), $1.clamped(to: 0...floor.size.height - 1)])
            }
            color *= 1 + SIMD4(light(x + 1, y).x, light(x, y).x * 0.87, light(x - 1, y).x * 0.732, 0)
            color = pointwiseMin(color, .one) * SIMD4(optics.floorTint, 1)
            let ink: SIMD4<Float> = stain(x, quality == .high ? y & ~1 : y) * optics.dye
            color = color * (1 + ink - ink.max()) + ink
            return mirrored(color - min(ink.x, ink.y, ink.z) / 2, slope: SIMD2(d.x, d.y))
        }
        let shown: Field = doubled(shaded, quality != .high)
        return Picture(size: floor.size) {
            let color: SIMD4<Float> = shown(Int($0.x), Int($0.y))
            return Color(red: color.x, green: color.y, blue: color.z)
        }
    }

    private func mirrored(_ color: SIMD4<Float>, slope: SIMD2<Float>) -> SIMD4<Float> {
        let tilt: Float = Self.sky + (slope * optics.lean).sum()
        let t: Float = (tilt + optics.rim * (slope * slope).sum()).clamped(to: 0...1)
        let share: Float = (0.851 * t * t + 3 * (t - 0.244).clamped(to: 0...0.0488)) * optics.reflection
        let off: SIMD2<Float> = slope - optics.glintSlope
        let glint: Float = powf(max(0, 1 - 36 * (off * off).sum()), 4) * optics.glint
        let kept: SIMD4<Float> = pointwiseMin(color, .one) * (1 - share / 4 - max(0, -tilt) / 4)
        return pointwiseMin(kept + SIMD4(optics.sky, 0) * share + glint, .one)
    }

    private func limitedSlope(_ x: Int, _ y: Int, weights: SIMD2<Float>) -> SIMD4<Float> {
        func height(_ x: Int, _ y: Int) -> Float {
            var sum: Float = weights.x * (waves[x, y].height - Self.lag * waves[x, y].velocity)
            for (across, family) in swell.families {
                for wave in family {
                    let phase: Float = Float(wave.phase + wave.frequency * Self.swellTime)
                    sum += weights.y * wave.height * sinf(across * Float(x) + wave.down * Float(y) + phase)
                }
            }
            return sum
        }
        let slope: SIMD4<Float> =
            SIMD4(height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1), 0, 0) / 2
        return slope / (1 + (slope * slope).sum()).squareRoot()
    }

    private func caustics(pitch: Int) -> Field {
        let reach: Float = Float(optics.rayReach)
        let bend: Field = doubled(
            { limitedSlope($0 - optics.slant.x, $1 - optics.slant.y, weights: optics.focused / reach) }, pitch == 2)
        var density: [SIMD2<Int>: Float] = [:]
        for y in -20..<floor.size.height / pitch + 20 {
            for x in -20..<floor.size.width / pitch + 20 {
                let spot: SIMD4<Float> = SIMD4(Float(x), Float(y), 0, 0) + bend(x, y) * (reach / Float(pitch))
                for corner in 0..<4 {
                    let entry: SIMD2<Int> = SIMD2(
                        Int(spot.x + 99) - 99 + corner % 2, Int(spot.y + 99) - 99 + corner / 2)
                    density[entry, default: 0] +=
                        (1 - abs(spot.x - Float(entry.x))) * (1 - abs(spot.y - Float(entry.y)))
                }
            }
        }
        return { (x: Int, y: Int) in
            var excess: Float = -1
            let taps: [(offset: Int, weight: Float)] = [(-1, 0.25), (0, 0.5), (1, 0.25)]
            for across in taps {
                for down in taps {
                    let entry: SIMD2<Int> = SIMD2(x + across.offset, y + down.offset)
                    let rays: Float = density[entry, default: 0]
                    excess += across.weight * down.weight * rays
                }
            }
            let faint: Float = 0.2747 * excess
            let middling: Float = 0.1755 * excess + 0.0427
            let bright: Float = 0.1007 * min(7, excess) + 0.232
            let tone: Float = min(faint, middling, bright)
            return SIMD4(repeating: tone * optics.caustics)
        }
    }

    /// Twice the resolution, by weights of 3:1 each way.
    private func doubled(_ field: @escaping Field, _ isWanted: Bool) -> Field {
        var known: [SIMD2<Int>: SIMD4<Float>] = [:]
        func remembered(_ x: Int, _ y: Int) -> SIMD4<Float> {
            let value: SIMD4<Float> = known[SIMD2(x, y)] ?? field(x, y)
            known[SIMD2(x, y)] = value
            return value
        }
        return isWanted ? { bilinear(Float($0) / 2 - 0.25, Float($1) / 2 - 0.25, remembered) } : remembered
    }
}
