import Glibc
import Raster

/// One worn stone: a polygon of six sides, rounded off, stretched and turned.
struct Stone {
    /// Wet stone, in sRGB. The commoner kinds are listed twice.
    private static let colors: [UInt32] = [
        0x7C7B74, 0x8E887A, 0x666B6C, 0x565D62, 0x9A8F7A, 0x857660, 0xA89A80, 0x6F6657, 0x474B4D, 0xB5AC98, 0x8E887A,
        0x7C7B74, 0x9C7850, 0x8A614C, 0xB08E5A, 0x6D705A, 0xC4BCA8, 0x75706C, 0x857660, 0x5E5A52,
    ]

    let center: SIMD2<Float>
    let radius: Float
    /// The stone's long axis, as long as half the stone.
    let length: SIMD2<Float>
    /// Each side's outward normal, divided by its distance from the centre. Two lanes stay empty.
    private var sidesX: SIMD8<Float> = .zero
    private var sidesY: SIMD8<Float> = .zero
    private let thickness: Float
    private let tilt: SIMD2<Float>
    private let color: Tone
    /// The strengths of the grain's three layers.
    private let texture: SIMD3<Float>
    private let grainOffset: SIMD2<Int>
    /// Across the layers of the rock, in turns a pixel.
    private let strata: SIMD2<Float>
    private let banding: Float
    private let vein: Float?

    init(center: SIMD2<Float>, radius: Float, length: SIMD2<Float>, random: inout SeededRandom) {
        (self.center, self.radius, self.length) = (center, radius, length)
        let long: Float = (length * length).sum().squareRoot()
        let axis: SIMD2<Float> = length / long
        for side in 0..<6 {
            let angle: Float = (Float(side) + random.float(in: -0.42...0.42)) * .pi / 3
            let reach: Float = random.float(in: 0.88...1.14)
            let (along, across): (Float, Float) = (cosf(angle) / (long * reach), sinf(angle) / (radius * reach))
            (sidesX[side], sidesY[side]) = (along * axis.x - across * axis.y, along * axis.y + across * axis.x)
        }
        thickness = radius * random.float(in: 0.42...0.72)
        tilt = SIMD2(random.float(in: -0.16...0.16), random.float(in: -0.16...0.16))
        color = Tone(rgb: Self.colors[random.integer(in: Self.colors.indices)]) * random.float(in: 0.9...1.12)
        let speckle: Float = random.float() < 0.3 ? random.float(in: 0.1...0.2) : 0.045
        texture = SIMD3(random.float(in: 0.1...0.22), random.float(in: 0.05...0.12), speckle)
        grainOffset = SIMD2(random.integer(in: 0..<256), random.integer(in: 0..<256))
        let bedding: Float = random.float(in: 0...(2 * .pi))
        strata = SIMD2(cosf(bedding), sinf(bedding)) * (random.float(in: 1.2...3) / radius)
        banding = random.float() < 0.2 ? random.float(in: 0.06...0.16) : 0
        vein = random.float() < 0.06 ? random.float(in: -0.8...0.8) : nil
    }

    /// Half the width and height of a box that holds it.
    var reach: SIMD2<Float> {
        let square: SIMD2<Float> = length * length
        let short: SIMD2<Float> = SIMD2(square.y, square.x) * (radius * radius / square.sum())
        return (square + short).squareRoot() * 1.4 + 1
    }

    /// The stone at a pixel, or nil beside it. `facing` is how squarely the sun strikes.
    @inline(__always) func surface(x: Int, y: Int, grain: Grain)
        -> (coverage: Float, height: Float, color: Tone, facing: Float)?
    {
        let offset: SIMD2<Float> = SIMD2(Float(x), Float(y)) - center
        let signed: SIMD8<Float> = sidesX * offset.x + sidesY * offset.y
        let beyond: SIMD8<Float> = signed.replacing(with: 0, where: signed .< 0)
        let cubes: SIMD8<Float> = beyond * beyond * beyond
        let fourth: Float = (cubes * beyond).total + 1e-9
        guard fourth < 1 else { return nil }
        let square: Float = fourth.squareRoot()
        let dome: Float = (1 - 0.62 * square - 0.38 * fourth).squareRoot()
        let outward: SIMD2<Float> = SIMD2((cubes * sidesX).total, (cubes * sidesY).total)
        let steepness: Float = thickness * (0.62 + 0.76 * square) / (square * (dome + 0.03))
        let (u, v): (Int, Int) = (x &+ grainOffset.x, y &+ grainOffset.y)
        let marks: SIMD3<Float> = grain[u, v]
        let pits: SIMD3<Float> = grain[u &+ 1, v &+ 1] - marks
        let slope: SIMD2<Float> = outward * steepness - tilt
        let facing: Float = Sun.facing(slope) + 0.8 * pits.x + 0.13 * pits.y
        var tone: Tone = color * (1 + (marks * texture).sum())
        tone.x += 0.02 * marks.x
        if banding > 0 || vein != nil {
            let layer: Float = (offset * strata).sum() + 0.16 * marks.x + 0.9 * dome
            tone *= 1 + banding * grain[Int(layer * 14 + 512), grainOffset.y].y
            if let vein { tone = tone.mixed(with: Tone(0.8, 0.78, 0.7), by: 0.55 * abs(layer - vein).ramp(0.13, 0)) }
        }
        let coverage: Float = min(1, (1 - fourth) * radius * 0.22)
        return (coverage, thickness * dome + (offset * tilt).sum(), tone, facing)
    }
}

extension SIMD8<Float> {
    /// `sum()` adds one lane at a time.
    @inline(__always) fileprivate var total: Float {
        let half: SIMD4<Float> = lowHalf + highHalf
        return (half.x + half.z) + (half.y + half.w)
    }
}

/// The one light of the pond, high over the top left corner.
enum Sun {
    /// The way that shadows fall, a unit long.
    static let shadowward: SIMD2<Float> = SIMD2(0.6, 0.8)

    /// The cosine of its angle to a surface that falls away by `slope`.
    @inline(__always) static func facing(_ slope: SIMD2<Float>) -> Float {
        max(0, 0.8 - 0.6 * (slope * shadowward).sum()) / (1 + (slope * slope).sum()).squareRoot()
    }
}
