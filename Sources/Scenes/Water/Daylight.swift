import Touch

/// Keeps the pond's light in step with the hour that it is told.
struct Daylight {
    private static let usualHour: Float = 13
    /// The light moves on every two minutes, by too little to see, and so takes one frame.
    private static let stepsPerHour: Float = 30
    /// For a clock that jumps.
    private static let fadeSeconds: Double = 3

    /// Whether the last frame showed the hour's light.
    private(set) var isSettled: Bool = true
    private let followsClock: Bool
    private var hour: Float
    private var shown: SkyLight?
    private var fade: (from: SkyLight, since: Instant)?

    /// Nil if it is switched off.
    init?(settings: Settings) {
        guard settings[WaterSettings.daylight] else { return nil }
        followsClock = WaterSettings.followsClock(settings)
        hour = settings[WaterSettings.hour].map(Float.init) ?? Self.usualHour
    }

    mutating func receive(hour told: Float?, at time: Instant) {
        let new = told.map { ($0 * Self.stepsPerHour).rounded(.down) / Self.stepsPerHour } ?? Self.usualHour
        guard followsClock, new != hour else { return }
        let gap = abs(new - hour)
        if let shown, min(gap, 24 - gap) > 2.5 / Self.stepsPerHour { fade = (shown, time) }
        hour = new
        isSettled = false
    }

    mutating func light(at now: Instant) -> SkyLight {
        var light = SkyLight.at(hour: hour)
        if let (from, since) = fade {
            let share = eased((now - since).seconds / Self.fadeSeconds)
            if share < 1 { light = from.mixed(with: light, by: share) } else { fade = nil }
        }
        shown = light
        isSettled = fade == nil
        return light
    }
}
