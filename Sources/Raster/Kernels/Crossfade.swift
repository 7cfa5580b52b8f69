extension Band {
    /// Draws both, and mixes them: a `share` of 0 is all `old`, and 1 all `new`.
    package mutating func crossfade(from old: any Drawing, to new: any Drawing, share: Float) {
        let bytes: Int = tiles.columnCount * Tiles.rowCount * Tiles.bytesPerTile
        let current: UnsafeMutablePointer<Int16> = tiles.address.assumingMemoryBound(to: Int16.self)
        let kept: UnsafeMutablePointer<Int16> = current + bytes / 2
        old.draw(on: &self)
        makeTiled()
        kept.update(from: current, count: bytes / 2)
        new.draw(on: &self)
        makeTiled()
        let weight: Int32 = Int32(share.clamped(to: 0...1) * 32767)
        for index in 0..<bytes / 2 {
            let difference: Int32 = Int32(current[index] &- kept[index])
            current[index] = kept[index] &+ Int16(truncatingIfNeeded: (difference &* weight &+ 0x4000) >> 15)
        }
    }
}
