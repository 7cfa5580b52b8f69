import Raster

/// The broad colour of the pond from place to place. A koi takes it on, and so shares the floor's light and depth.
struct Ambience {
    struct Spot {
        let tone: Tone
        /// Up to 1, which it also is over a black floor.
        let light: Float

        /// The tone at full brightness.
        var hue: Tone { (tone + 0.02) / (tone.max() + 0.02) }
    }

    private static let side: Int = 8
    private static let samples: Int = 12

    private var tones: [Tone] = []
    /// The brightness of the brightest part.
    private var brightest: Float = 0.01

    init(floor: Picture) {
        let count = Self.side * Self.samples
        for index in 0..<Self.side * Self.side {
            var sum = Tone.zero
            for sample in 0..<Self.samples * Self.samples {
                let column = index % Self.side * Self.samples + sample % Self.samples
                let row = index / Self.side * Self.samples + sample / Self.samples
                sum += Tone(stored: floor[column * floor.size.width / count, row * floor.size.height / count])
            }
            tones.append(sum / Float(Self.samples * Self.samples))
            brightest = max(brightest, tones[index].sum())
        }
    }

    /// `place` is a fraction of the picture.
    subscript(place: Vector) -> Spot {
        let last = Float(Self.side) - 1.001
        let spot = (place * Float(Self.side) - 0.5).clamped(lowerBound: .zero, upperBound: Vector(last, last))
        let index = Int(spot.y) * Self.side + Int(spot.x)
        let across = spot.x - Float(Int(spot.x))
        let upper = tones[index].mixed(with: tones[index + 1], by: across)
        let lower = tones[index + Self.side].mixed(with: tones[index + Self.side + 1], by: across)
        let tone = upper.mixed(with: lower, by: spot.y - Float(Int(spot.y)))
        return Spot(tone: tone, light: min(1, (tone.sum() + 0.01) / brightest))
    }
}
