/// One small square of a film, and how often its light has lately turned round.
struct FlashCell {
    /// The opposing changes of one kind within the last second.
    private struct Turns {
        private static var second: UInt64 { 1 << UInt64(FlashMeter.framesPerSecond) - 1 }
        private static var up: UInt64 { 1 << 63 }
        private static var down: UInt64 { 1 << 62 }

        /// A bit for each frame, the newest lowest, and above those the way that the last change went.
        private var bits: UInt64 = 0

        /// To bright, or to red.
        var lastRose: Bool { bits & Self.up != 0 }
        var lastFell: Bool { bits & Self.down != 0 }
        var count: Int { bits & Self.second == 0 ? 0 : (bits & Self.second).nonzeroBitCount }
        var isFresh: Bool { bits & 1 == 1 }

        mutating func age(by frames: Int) { bits = bits & ~Self.second | (bits &<< min(frames, 63)) & Self.second }
        mutating func note(rising: Bool) { bits = bits & Self.second | 1 | (rising ? Self.up : Self.down) }
    }

    /// In CIE 1976 u′v′. Black has no hue, so it counts as white.
    private static var white: SIMD2<Float> { SIMD2(0.1978, 0.4683) }
    private static var pureRed: SIMD2<Float> { SIMD2(0.4507, 0.5229) }

    // In this order they fill 64 bytes. A guard goes through thousands of cells a frame.
    private var latest: Tone = Tone(repeating: -1)
    private var general: Turns = Turns()
    private var red: Turns = Turns()
    // Extremes since the last change, so that a change counts however many frames it takes.
    private var darkest: Float = .infinity
    private var brightest: Float = -.infinity
    /// Pure red at first, which any hue replaces.
    private var leastRed: SIMD2<Float> = pureRed
    private var reddest: SIMD2<Float>?

    /// Three flashes are six changes.
    var flashesTooOften: (general: Bool, red: Bool) { (general.count > 6, red.count > 6) }
    var hasJustTurned: Bool { general.isFresh || red.isFresh }
    var mostTurns: Int { max(general.count, red.count) }

    /// Takes its linear light, that many sixtieths of a second after the last.
    @inline(__always) mutating func add(_ light: Tone, after frames: Int) {
        general.age(by: frames)
        red.age(by: frames)
        // The same light again turns nothing, and most of most pictures stands still.
        guard light.x != latest.x || light.y != latest.y || light.z != latest.z else { return }
        latest = light
        let luminance: Float = (light * Tone(0.2126, 0.7152, 0.0722)).sum()
        follow(luminance: luminance)
        let weight: Float = (light * Tone(3.6593, 11.4432, 4.115)).sum()
        let x: Float = (light * Tone(0.4124, 0.3576, 0.1805)).sum()
        follow(
            hue: weight > 0 ? SIMD2(4 * x, 9 * luminance) / weight : Self.white,
            isRed: weight > 0 && light.x >= 0.8 * light.sum())
    }

    @inline(__always) private mutating func follow(luminance: Float) {
        (darkest, brightest) = (min(darkest, luminance), max(brightest, luminance))
        let rises: Bool = !general.lastRose && luminance - darkest >= 0.1 && darkest < 0.8
        let falls: Bool = !general.lastFell && brightest - luminance >= 0.1 && luminance < 0.8
        guard rises || falls else { return }
        general.note(rising: rises)
        (darkest, brightest) = (luminance, luminance)
    }

    @inline(__always) private mutating func follow(hue: SIMD2<Float>, isRed: Bool) {
        func gap(_ first: SIMD2<Float>, _ second: SIMD2<Float>) -> Float { ((first - second) * (first - second)).sum() }
        let fromRed: Float = gap(hue, Self.pureRed)
        if isRed, fromRed <= gap(reddest ?? hue, Self.pureRed) { reddest = hue }
        if fromRed >= gap(leastRed, Self.pureRed) { leastRed = hue }
        let rises: Bool = !red.lastRose && isRed && gap(hue, leastRed) > 0.04
        let falls: Bool = !red.lastFell && gap(hue, reddest ?? hue) > 0.04
        guard rises || falls else { return }
        red.note(rising: rises)
        (reddest, leastRed) = (isRed ? hue : nil, hue)
    }
}
