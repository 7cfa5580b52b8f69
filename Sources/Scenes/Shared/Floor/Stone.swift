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
    let color: Tone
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

    /// The stone at four pixels from (`x`, `y`), or nil beside it. `facing` is how squarely the sun strikes,
    /// `shade` multiplies the stone's colour, and `rust` adds to its red.
    @inline(__always) func surface(x: Int, y: Int, grain: Grain)
        -> (coverage: Lanes, height: Lanes, shade: Lanes, rust: Lanes, facing: Lanes)?
    {
        let (right, down): (Lanes, Float) = (Lanes(0, 1, 2, 3) + (Float(x) - center.x), Float(y) - center.y)
        var (fourth, outwardX, outwardY): (Lanes, Lanes, Lanes) = (Lanes(repeating: 1e-9), .zero, .zero)
        for side in 0..<6 {
            let beyond: Lanes = (right * sidesX[side] + down * sidesY[side]).atLeast(.zero)
            let cube: Lanes = beyond * beyond * beyond
            fourth += cube * beyond
            outwardX += cube * sidesX[side]
            outwardY += cube * sidesY[side]
        }
        guard min(fourth.x, fourth.y) < 1 || min(fourth.z, fourth.w) < 1 else { return nil }
        let square: Lanes = fourth.root
        let bulk: Lanes = 0.62 * square + 0.38 * fourth
        let dome: Lanes = (1 - bulk).atLeast(.zero).root
        let fall: Lanes = (0.62 + 0.76 * square) * thickness
        let steepness: Lanes = fall / (square * (dome + 0.03))
        let marks: Grain.Marks = grain.marks(x: x &+ grainOffset.x, y: y &+ grainOffset.y)
        let facing: Lanes = Sun.facing(outwardX * steepness - tilt.x, outwardY * steepness - tilt.y) + marks.pits
        var shade: Lanes = marks.broad * texture.x + marks.blotches * texture.y
        shade += marks.grit * texture.z + 1
        if banding > 0 || vein != nil {
            let bent: Lanes = 0.16 * marks.broad + 0.9 * dome
            let layer: Lanes = bent + right * strata.x + down * strata.y
            shade += banding * Lanes { grain[Int(layer[$0] * 14 + 512), grainOffset.y].y }
            if let vein { shade += Lanes { 0.4 * abs(layer[$0] - vein).ramp(0.13, 0) } }
        }
        let coverage: Lanes = ((1 - fourth) * (radius * 0.22)).unit
        let height: Lanes = dome * thickness + right * tilt.x
        return (coverage, height + down * tilt.y, shade, marks.broad * 0.025, facing)
    }
}

/// The one light of the pond, high over the top left corner.
enum Sun {
    /// The way that shadows fall, a unit long.
    static var shadowward: SIMD2<Float> { SIMD2(0.6, 0.8) }

    /// The cosine of its angle to level ground.
    static let height: Float = 0.8

    /// The same for a surface that falls away by these slopes.
    @inline(__always) static func facing(_ right: Lanes, _ down: Lanes) -> Lanes {
        let away: Lanes = right * (0.6 * shadowward.x) + down * (0.6 * shadowward.y)
        let square: Lanes = right * right + down * down
        return (height - away).atLeast(.zero) / (square + 1).root
    }
}
