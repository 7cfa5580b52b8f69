/// Sixteen pixels in a row, one vector for each channel. As in tiles, a channel is its 8-bit level × 128.
@usableFromInline package struct Channels<Shorts: ShortVector> {
    @usableFromInline package var red: Shorts
    @usableFromInline package var green: Shorts
    @usableFromInline package var blue: Shorts
    @usableFromInline package var alpha: Shorts

    @inlinable @inline(__always) package init(red: Shorts, green: Shorts, blue: Shorts, alpha: Shorts) {
        self.red = red
        self.green = green
        self.blue = blue
        self.alpha = alpha
    }

    @inlinable @inline(__always) package init(loading pixels: UnsafeRawPointer) {
        let (low, high): (Shorts, Shorts) = Shorts.loadRow(pixels)
        let level: Shorts = Shorts(255 * 128)
        self.init(
            red: high * Shorts(128) & level, green: low.shiftedDown(by: 1) & level, blue: low * Shorts(128) & level,
            alpha: high.shiftedDown(by: 1) & level)
    }

    /// Writes sixteen opaque pixels. A channel beyond black or white stops there.
    @inlinable @inline(__always) package func store(to pixels: UnsafeMutableRawPointer) {
        Shorts.storeRow(red: red, green: green, blue: blue, to: pixels)
    }

    /// With the same light added to each colour.
    @inlinable @inline(__always) func adding(_ light: Shorts) -> Self {
        Self(
            red: red.addingSaturated(light), green: green.addingSaturated(light), blue: blue.addingSaturated(light),
            alpha: alpha)
    }

    @inline(__always) func blended(with lower: Self, down: Shorts) -> Self {
        Self(
            red: red.blended(with: lower.red, down: down), green: green.blended(with: lower.green, down: down),
            blue: blue.blended(with: lower.blue, down: down), alpha: alpha.blended(with: lower.alpha, down: down))
    }

    /// These pixels, whose colours are already multiplied by their alpha, over opaque ones.
    @inlinable @inline(__always) package func over(_ under: Self) -> Self {
        let clear: Shorts = Shorts(255 * 128) - alpha
        let share: Shorts = clear + clear.shiftedDown(by: 8)
        return Self(
            red: red.addingSaturated(under.red.scaled(by: share)),
            green: green.addingSaturated(under.green.scaled(by: share)),
            blue: blue.addingSaturated(under.blue.scaled(by: share)), alpha: under.alpha)
    }
}
