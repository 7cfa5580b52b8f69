/// A bounded number of tones.
struct Choir {
    /// Room for those that are giving way.
    private static let spare: Int = 16

    private let limit: Int
    private var tones: [Tone] = []
    private var waves: Waves
    private var freeSlots: [Int]

    init(limit: Int) {
        self.limit = limit
        tones.reserveCapacity(limit + Self.spare)
        waves = Waves(slots: limit + Self.spare)
        freeSlots = Array(0..<limit + Self.spare)
    }

    var isEmpty: Bool { tones.isEmpty }

    /// Past the limit, the faintest fades out. In a flood that leaves no room, the new one is left out.
    mutating func start(_ note: Note, wait: Int, phase: Float) {
        guard !freeSlots.isEmpty else { return }
        if tones.count >= limit {
            var ringing = 0
            var faintest: Int?
            for index in tones.indices where !tones[index].isYielding {
                ringing += 1
                if tones[index].weight <= tones[faintest ?? index].weight { faintest = index }
            }
            if let faintest, ringing >= limit { tones[faintest].giveWay() }
        }
        tones.append(Tone(note, wait: wait, phase: phase, slot: freeSlots.removeLast(), waves: &waves))
    }

    /// Nil is every finger.
    mutating func release(finger: Int?) {
        for index in tones.indices where finger == nil || tones[index].finger == finger { tones[index].release() }
    }

    mutating func clear() {
        while !tones.isEmpty { freeSlots.append(tones.removeLast().slot) }
    }

    mutating func add(to block: inout Block) {
        var held = 0
        for index in tones.indices where tones[index].finger != nil { held += 1 }
        // Resting fingers share one note's power.
        let sustain = 0.5 / Float(max(1, held)).squareRoot()
        for index in tones.indices.reversed() {
            tones[index].add(to: &block, sustain: sustain, waves: waves)
            guard tones[index].isOver else { continue }
            tones.swapAt(index, tones.count - 1)
            freeSlots.append(tones.removeLast().slot)
        }
    }
}
