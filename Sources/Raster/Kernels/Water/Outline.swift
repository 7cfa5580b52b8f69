/// An ellipse beyond which every sample of a sprite is clear, so that the corners of its box need not be sampled.
@usableFromInline struct Outline {
    /// What each side of the sprite is scaled to. Two squares of it fit in 15 bits.
    private static let side: Float = 120

    /// In 64ths of a texel.
    @usableFromInline let center: SIMD2<Int16>
    /// From those to the scaled sprite, as 15-bit fractions.
    @usableFromInline let scale: SIMD2<Int16>
    @usableFromInline let radiusSquared: Int16

    init(around picture: Picture) {
        let columns = 0..<picture.size.width
        let ends = (0..<picture.size.height).flatMap { (y: Int) -> [SIMD2<Float>] in
            let both = [columns.first { picture[$0, y] != 0 }, columns.last { picture[$0, y] != 0 }]
            return both.compactMap { $0 }.map { SIMD2(Float($0), Float(y)) }
        }
        let sides = SIMD2(Float(picture.size.width), Float(picture.size.height))
        let middle = (ends.reduce(sides, pointwiseMin) + ends.reduce(SIMD2<Float>.zero, pointwiseMax)) / 2
        center = SIMD2<Int16>(middle * 64)
        scale = SIMD2<Int16>(Self.side * 512 / pointwiseMax(sides, SIMD2(2, 2)))
        let perTexel = SIMD2<Float>(scale) / 512
        let squares = ends.map { (texel: SIMD2<Float>) -> Float in
            // A texel shows in samples up to one texel away, and `depth` rounds.
            let away = pointwiseMax(texel - middle, middle - texel) + 1
            let reach = away * perTexel + 0.5
            return (reach * reach).sum()
        }
        radiusSquared = Int16(min(32767, (squares.max() ?? 0) + 1))
    }

    /// Above 0 for the places inside it, and 0 for the rest of the sprite's box.
    @inlinable @inline(__always) func depth<Shorts: ShortVector>(u: Shorts, v: Shorts) -> Shorts {
        let across = (u - Shorts(center.x)).scaled(by: Shorts(scale.x))
        let down = (v - Shorts(center.y)).scaled(by: Shorts(scale.y))
        return Shorts(radiusSquared).reduced(by: across * across + down * down)
    }
}
