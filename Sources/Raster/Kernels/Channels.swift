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
