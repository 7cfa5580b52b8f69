/// What a hand sweeps in one step: the pixels within `reach` of a line, cut off square `back` before it and `front` after.
@usableFromInline package struct Swath {
    @usableFromInline package let start: SIMD2<Float>
    /// A unit long.
    @usableFromInline package let axis: SIMD2<Float>
    @usableFromInline package let length: Float
    @usableFromInline var reach: Float = 0
    @usableFromInline var back: Float = .infinity
    @usableFromInline var front: Float = .infinity

    package init(from start: SIMD2<Float>, to end: SIMD2<Float>) {
        let path = end - start
        self.start = start
        length = (path * path).sum().squareRoot()
        axis = length > 1e-3 ? path / length : SIMD2(1, 0)
    }

    @usableFromInline func rows(within area: PixelRect) -> Range<Int> {
        let end = start.y + axis.y * length
        let limits = Float(area.y.lowerBound)...Float(area.y.upperBound)
        let top = (min(start.y, end) - reach).clamped(to: limits)
        return Int(top)..<Int((max(start.y, end) + reach + 1).clamped(to: limits))
    }

    /// The whole groups of sixteen that it touches in a row. `area` starts at such a group.
    @usableFromInline func columns(row: Int, within area: PixelRect) -> Range<Int> {
        let down = Float(row) + 0.5 - start.y
        let rise = axis.y * length
        let half = halfChord(radius: reach, at: max(0, min(0, rise) - down, down - max(0, rise)))
        let run = axis.x * length
        let along = Self.span(
            from: -min(back, reach) - down * axis.y, to: length + min(front, reach) - down * axis.y, slope: axis.x)
        let across = Self.span(from: -reach - down * axis.x, to: reach - down * axis.x, slope: -axis.y)
        let banded = (left: max(along.left, across.left), right: min(along.right, across.right))
        let left = max(max(min(0, run) - half, banded.left) + start.x, Float(area.x.lowerBound))
        let right = min(min(max(0, run) + half, banded.right) + start.x + 1, Float(area.x.upperBound))
        guard left < right else { return 0..<0 }
        return (Int(left + 64) - 64) & ~15..<(Int(right + 64) - 49) & ~15
    }

    private static func span(from low: Float, to high: Float, slope: Float) -> (left: Float, right: Float) {
        let inverse = 1 / (abs(slope) < 1e-4 ? 1e-4 : slope)
        return (min(low * inverse, high * inverse), max(low * inverse, high * inverse))
    }
}

extension Damage {
    /// A changed pixel shows up to `before` pixels above and to the left of itself, and `after` the other way.
    mutating func add(_ swath: Swath, within area: PixelRect, before: Int, after: Int) {
        for y in swath.rows(within: area) {
            let columns = swath.columns(row: y, within: area)
            guard !columns.isEmpty else { continue }
            add(
                left: Float(columns.lowerBound - before), top: Float(y - before),
                right: Float(columns.upperBound - 1 + after), bottom: Float(y + after))
        }
    }
}

extension VectorKernel {
    /// For sixteen pixels, the distance from a swath's line and how far each is past its end, at `unit` a pixel.
    @inlinable @inline(__always) func measure(_ swath: Swath, x: Int, y: Int, unit: Float) -> (
        distance: Shorts, ahead: Shorts
    ) {
        let down = (Float(y) + 0.5 - swath.start.y) * unit
        let length = Floats(swath.length * unit)
        @inline(__always) func eight(from x: Int) -> (distance: Ints, ahead: Ints) {
            let right = Floats((Float(x) + 0.5 - swath.start.x) * unit).adding(.laneNumbers, times: Floats(unit))
            let along = Floats(down * swath.axis.y).adding(right, times: Floats(swath.axis.x))
            let across = Floats(down * swath.axis.x).adding(right, times: Floats(-swath.axis.y))
            let beyond = along - along.atLeast(Floats(0)).atMost(length)
            let distance = (across * across).adding(beyond, times: beyond).squareRoot.atMost(Floats(30000))
            let ahead = (along - length).atLeast(Floats(-30000)).atMost(Floats(30000))
            return (Ints(rounding: distance), Ints(rounding: ahead))
        }
        let first = eight(from: x)
        let second = eight(from: x &+ 8)
        return (Shorts(wrapping: first.distance, second.distance), Shorts(wrapping: first.ahead, second.ahead))
    }
}

extension ShortVector {
    /// Every bit is set in the lanes that are less. The difference has to fit in 16 bits.
    @inlinable @inline(__always) func isBelow(_ other: Self) -> Self { (self - other).shiftedDown(by: 15) }

    @inlinable @inline(__always) func replaced(with other: Self, where mask: Self) -> Self {
        self + ((other - self) & mask)
    }

    /// `share` is a 15-bit fraction.
    @inlinable @inline(__always) func mixed(with other: Self, by share: Self) -> Self {
        self + (other - self).scaled(by: share)
    }

    /// A 15-bit fraction that rises from 0 at 0 by `gain` a unit, and stops just short of 1.
    @inlinable @inline(__always) func ramp(gain: Int16) -> Self {
        atLeast(Self(0)).atMost(Self(32767 / gain)) * Self(gain)
    }
}
