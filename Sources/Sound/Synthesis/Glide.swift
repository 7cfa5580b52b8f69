/// A level that never jumps.
struct Glide {
    var target: Float = 0
    private(set) var value: Float = 0
    /// The share of the way that one block goes.
    private let pace: Float

    /// It goes two thirds of the way in about that time.
    init(seconds: Float) { pace = Block.seconds / seconds }

    var isOff: Bool { value == 0 && target == 0 }

    /// Only while nothing can be heard.
    mutating func arrive() { value = target }

    /// Moves on by a block.
    mutating func advance() {
        // The least step, so that it arrives.
        let step = max(abs(target - value), 0.002) * pace
        value = value < target ? min(target, value + step) : max(target, value - step)
    }
}
