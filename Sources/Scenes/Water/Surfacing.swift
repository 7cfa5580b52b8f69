import Touch

/// Now and then one koi rises, touches the surface and sinks again.
struct Surfacing {
    /// The pond's seconds from one to the next.
    private static let gaps: ClosedRange<Float> = 18...45
    /// None starts so near the koi's leaving that its rings would keep the pond awake.
    private static let notice: Interval = .seconds(26)

    private var random: SeededRandom
    private var wait: Float
    private var riser: Int?

    init(random: inout SeededRandom) {
        self.random = SeededRandom(seed: random.next())
        wait = Self.gaps.lowerBound * random.float(in: 0.5...0.9)
    }

    /// One step. Returns where a koi's nose has just broken the surface.
    mutating func step(_ life: inout PondLife) -> Vector? {
        guard let index = riser else {
            guard !life.school.isEmpty, life.staysFor(Self.notice) else { return nil }
            wait -= StepClock.seconds
            guard wait <= 0 else { return nil }
            wait = random.float(in: Self.gaps)
            let index = random.integer(in: life.school.indices)
            riser = index
            life.setSurfacing(true, fish: index)
            return nil
        }
        let fish = life.school[index]
        let givesUp = fish.isAway || fish.fright > 0.3
        guard givesUp || fish.pose.depth < 0.03 else { return nil }
        riser = nil
        life.setSurfacing(false, fish: index)
        return !givesUp && life.shows(fish.nose) ? fish.nose : nil
    }
}
