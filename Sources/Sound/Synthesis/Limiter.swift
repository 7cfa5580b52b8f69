/// Keeps every peak under a ceiling without clipping, by holding a block back and so seeing the next one come.
struct Limiter {
    /// −2 dBFS.
    private static let ceiling: Float = 0.79
    /// The most that the gain recovers in a second.
    private static let recovery: Float = 1.5

    private var held: Block = Block()
    private var heldPeak: Float = 0
    private var gain: Float = 1

    var isSilent: Bool { heldPeak == 0 }

    mutating func clear() {
        held.clear()
        heldPeak = 0
        gain = 1
    }

    /// Takes the block, and leaves the one before in its place.
    mutating func pass(_ block: inout Block) {
        let peak = block.peak
        let next = min(gain + Self.recovery * Block.seconds, Self.ceiling / max(peak, heldPeak, Self.ceiling))
        swap(&block, &held)
        block.scale(from: gain, to: next)
        heldPeak = peak
        gain = next
    }
}
