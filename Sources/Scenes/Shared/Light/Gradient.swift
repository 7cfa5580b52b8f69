import Raster

/// Colours that run smoothly into each other, from 0 to 1.
struct Gradient {
    private static let steps: Int = 256

    private let tones: [Tone]

    init(_ colors: [Color]) {
        let stops = colors.map { Tone($0) }
        func stop(_ index: Int) -> Tone { stops[index.clamped(to: 0...stops.count - 1)] }
        // A Catmull-Rom spline, because the eye sees a line wherever straight pieces meet.
        tones = (0...Self.steps + 1).map { (step: Int) -> Tone in
            let place = Float(step * (stops.count - 1)) / Float(Self.steps)
            let index = Int(place)
            let share = place - Float(index)
            let rise: Tone = stop(index + 1) - stop(index)
            let early: Tone = (stop(index + 1) - stop(index - 1)) * 0.5 - rise
            let late: Tone = (stop(index + 2) - stop(index)) * 0.5 - rise
            let bend: Tone = early * (1 - share) - late * share
            return stop(index) + (rise + bend * (1 - share)) * share
        }
    }

    @inline(__always) subscript(share: Float) -> Tone {
        let place = share.clamped(to: 0...1) * Float(Self.steps)
        let index = Int(place)
        return tones[index].mixed(with: tones[index + 1], by: place - Float(index))
    }

    var middle: Color { Color(red: self[0.5].x, green: self[0.5].y, blue: self[0.5].z) }
}

/// From 0 to 1, and the same on every screen that shares a pond.
@inline(__always) func scatter(_ x: Int, _ y: Int) -> Float {
    var random = SeededRandom(seed: UInt64(truncatingIfNeeded: x &* 0x1F12_3BB5 &+ y &* 0x5_9E37_79B9))
    return random.float()
}

/// `scatter`, joined smoothly between whole numbers.
@inline(__always) func billow(_ x: Float, _ y: Float) -> Float {
    let column = Int(x.rounded(.down))
    let row = Int(y.rounded(.down))
    let across = (x - Float(column)).ramp(0, 1)
    return scatter(column, row).mixed(with: scatter(column + 1, row), by: across).mixed(
        with: scatter(column, row + 1).mixed(with: scatter(column + 1, row + 1), by: across),
        by: (y - Float(row)).ramp(0, 1))
}
