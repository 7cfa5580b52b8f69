/// Turns heights into the slopes that the eye sees, and into how far each ray of the sun is bent.
@usableFromInline package struct SlopePass {
    @usableFromInline let waves: Plane
    /// How far the frame lies before the latest step, as a share of a step.
    @usableFromInline let lag: Float
    @usableFromInline let swellColumns: Plane
    @usableFromInline let swellRows: Plane
    @usableFromInline let swellTerms: Int
    /// The weights of the waves and of the swell.
    @usableFromInline let seen: SIMD2<Float>
    @usableFromInline let focused: SIMD2<Float>
    /// Two layers each, across and down. 16384 is a limit that they approach smoothly.
    @usableFromInline let slopes: Plane
    @usableFromInline let bends: Plane
    @usableFromInline let columns: Range<Int>

    @inlinable static func linePitch(columnCount: Int) -> Int { columnCount &+ 64 }
    static func scratchBytes(columnCount: Int) -> Int { 8 * 4 * linePitch(columnCount: columnCount) }
}

extension VectorKernel {
    @inlinable package func measure(_ pass: SlopePass, rows: Range<Int>, scratch: UnsafeMutableRawPointer) {
        let columns: Range<Int> = pass.columns
        let pitch: Int = SlopePass.linePitch(columnCount: columns.upperBound &- columns.lowerBound)
        let heights: Plane = Plane(
            origin: scratch + (8 &- columns.lowerBound) &* 4, pitch: pitch &* 4, layerPitch: pitch &* 16)
        for y in rows.widened(by: 1) {
            sumHeights(pass, row: y, seen: heights.floats(y & 3, 0), focused: heights.floats(y & 3, 1))
            guard y > rows.lowerBound else { continue }
            for layer in 0..<2 {
                let target: Plane = layer == 0 ? pass.slopes : pass.bends
                let (across, down): (Line, Line) = (target.shorts(y &- 1, 0), target.shorts(y &- 1, 1))
                let above: UnsafeMutablePointer<Float> = heights.floats((y &- 2) & 3, layer)
                let here: UnsafeMutablePointer<Float> = heights.floats((y &- 1) & 3, layer)
                let below: UnsafeMutablePointer<Float> = heights.floats(y & 3, layer)
                @inline(__always) func slope(_ x: Int) -> (across: Ints, down: Ints) {
                    let dx: Floats = Floats(loading: here + x + 1) - Floats(loading: here + x - 1)
                    let dy: Floats = Floats(loading: below + x) - Floats(loading: above + x)
                    let limit: Floats =
                        Floats(4).adding(dx, times: dx).adding(dy, times: dy).squareRootAndInverse.inverse
                        * Floats(16383)
                    return (Ints(rounding: dx * limit), Ints(rounding: dy * limit))
                }
                var x: Int = columns.lowerBound
                while x < columns.upperBound {
                    let first: (across: Ints, down: Ints) = slope(x)
                    let second: (across: Ints, down: Ints) = slope(x &+ 8)
                    Shorts(wrapping: first.across, second.across).store(to: across + x)
                    Shorts(wrapping: first.down, second.down).store(to: down + x)
                    x &+= 16
                }
            }
        }
    }

    @inlinable @inline(__always) func sumHeights(
        _ pass: SlopePass, row y: Int, seen: UnsafeMutablePointer<Float>, focused: UnsafeMutablePointer<Float>
    ) {
        let (height, velocity): (UnsafeMutablePointer<Float>, UnsafeMutablePointer<Float>) = (
            pass.waves.floats(y, 0), pass.waves.floats(y, 1)
        )
        let (weights, table): (UnsafeMutablePointer<Float>, Plane) = (pass.swellRows.floats(y), pass.swellColumns)
        let (lag, terms, end): (Floats, Int, Int) = (Floats(-pass.lag), pass.swellTerms, pass.columns.upperBound)
        let (toSeen, toFocused): (SIMD2<Float>, SIMD2<Float>) = (pass.seen, pass.focused)
        @inline(__always) func finish(_ swell: Floats, _ x: Int) {
            let wave: Floats = Floats(loading: height + x).adding(Floats(loading: velocity + x), times: lag)
            (wave * Floats(toSeen.x)).adding(swell, times: Floats(toSeen.y)).store(to: seen + x)
            (wave * Floats(toFocused.x)).adding(swell, times: Floats(toFocused.y)).store(to: focused + x)
        }
        var x: Int = pass.columns.lowerBound &- 8
        while x <= end {
            // Four sums at once hide the latency of each.
            var (a, b, c, d): (Floats, Floats, Floats, Floats) = (Floats(0), Floats(0), Floats(0), Floats(0))
            var term: Int = 0
            while term < terms {
                let (weight, entries): (Floats, UnsafeMutablePointer<Float>) = (
                    Floats(weights[term]), table.floats(term) + x
                )
                a = a.adding(Floats(loading: entries), times: weight)
                b = b.adding(Floats(loading: entries + 8), times: weight)
                c = c.adding(Floats(loading: entries + 16), times: weight)
                d = d.adding(Floats(loading: entries + 24), times: weight)
                term &+= 1
            }
            finish(a, x)
            finish(b, x &+ 8)
            finish(c, x &+ 16)
            finish(d, x &+ 24)
            x &+= 32
        }
    }
}
