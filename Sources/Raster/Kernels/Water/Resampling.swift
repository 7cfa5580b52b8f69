/// Where the entries of a row or a column look in one of another resolution.
struct Resampling {
    /// For each entry, the source before its centre, and the share of the one after.
    let taps: [(index: Int, share: Float)]

    /// Both ranges count from the picture's corner. `ratio` is entries for each source. Edges are clamped.
    init(_ entries: Range<Int>, from sources: Range<Int>, ratio: Float) {
        let limits = Float(sources.lowerBound)...Float(sources.upperBound - 1)
        taps = entries.map { entry in
            let place = ((Float(entry) + 0.5) / ratio - 0.5).clamped(to: limits)
            let index = min(Int(place.rounded(.down)), sources.upperBound - 2)
            return (index, place - Float(index))
        }
    }
}

extension Grid {
    /// Hands over a value for each cell, read bilinearly from a grid of another resolution.
    @inline(__always) func resample(
        from old: Grid, ratio: SIMD2<Float>, read: (_ x: Int, _ y: Int) -> Float,
        write: (_ x: Int, _ y: Int, _ value: Float) -> Void
    ) {
        let columns = Resampling(area.x, from: old.area.x, ratio: ratio.x).taps
        for (y, row) in zip(area.y, Resampling(area.y, from: old.area.y, ratio: ratio.y).taps) {
            @inline(__always) func between(_ x: Int) -> Float {
                read(x, row.index) + (read(x, row.index &+ 1) - read(x, row.index)) * row.share
            }
            for (x, column) in zip(area.x, columns) {
                let left = between(column.index)
                write(x, y, left + (between(column.index &+ 1) - left) * column.share)
            }
        }
    }
}
