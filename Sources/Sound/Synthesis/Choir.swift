/// A bounded number of tones.
struct Choir {
    /// Room for those that are giving way.
    private static let spare: Int = 16

    private let limit: Int
    private var tones: [Tone] = []

    init(limit: Int) {
        self.limit = limit
        tones.reserveCapacity(limit + Self.spare)
    }

    var isEmpty: Bool { tones.isEmpty }

    /// Past the limit, the faintest fades out. In a flood that leaves no room, the new one is left out.
    mutating func start(_ tone: Tone) {
        guard tones.count < limit + Self.spare else { return }
        if tones.count >= limit {
            var ringing = 0
            var faintest: Int?
            for index in tones.indices where !tones[index].isYielding {
                ringing += 1
                if tones[index].weight <= tones[faintest ?? index].weight { faintest = index }
            }
            if let faintest, ringing >= limit { tones[faintest].yield() }
        }
        tones.append(tone)
    }

    /// Nil is every finger.
    mutating func release(finger: Int?) {
        for index in tones.indices where finger == nil || tones[index].finger == finger { tones[index].release() }
    }

    mutating func clear() { tones.removeAll(keepingCapacity: true) }

    mutating func add(to block: inout Block) {
        var held = 0
        for index in tones.indices where tones[index].finger != nil { held += 1 }
        // Resting fingers share one note's power.
        let sustain = 0.5 / Float(max(1, held)).squareRoot()
        for index in tones.indices.reversed() {
            tones[index].add(to: &block, sustain: sustain)
            guard tones[index].isOver else { continue }
            tones.swapAt(index, tones.count - 1)
            tones.removeLast()
        }
    }
}
