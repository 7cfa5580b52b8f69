import Config
import Scenes
import Touch

/// What the wall does when nobody is there: ambient drops, the playlist, night and darkness.
package struct Routine: Sendable {
    private struct Plan: Equatable {
        let ambientAfter: Interval?
        let dropGap: Interval
        let playlist: [String]
        let playlistEvery: Interval
        let night: Hours?
        let wakeFor: Interval
        let darkAfter: Interval?
        let brightness: Float
        let nightBrightness: Float

        init(_ settings: Settings) {
            ambientAfter =
                settings.isAmbientOn
                ? .seconds(settings[WallSettings.ambientAfter] ?? WallSettings.usualAmbientWait) : nil
            dropGap = .seconds(60 / settings[WallSettings.ambientRate])
            playlist = settings[WallSettings.playlist] ?? []
            playlistEvery = .seconds(settings[WallSettings.playlistEvery])
            night = settings[WallSettings.night]
            wakeFor = .seconds(settings[WallSettings.wakeFor])
            darkAfter = settings[WallSettings.darkAfter].map(Interval.seconds)
            brightness = Float(settings[DisplaySettings.brightness])
            nightBrightness = min(brightness, Float(settings[WallSettings.nightBrightness]))
        }
    }

    /// The clock may jump, change to summer time or be set at last, so it is read at least this often.
    private static let clockCheck: Int = 30

    /// The playlist's scene, which stands in for `general.scene` and is not saved.
    package private(set) var scene: String?
    package private(set) var isNight: Bool = false
    /// There are night hours, but no clock to tell them by.
    package private(set) var lacksClock: Bool = false
    private var plan: Plan
    private var chosenScene: String
    private var playlistPlace: Int?
    private var random: SeededRandom
    private var idleSince: Instant
    private var sceneSince: Instant
    private var wokenUntil: Instant = .zero
    /// Told to go dark, until the next touch.
    private var isHushed: Bool = false
    private var nextDrop: Instant = .zero
    private var nextClockCheck: Instant = .zero

    package init(settings: Settings, seed: UInt64, start: Instant) {
        (plan, chosenScene) = (Plan(settings), settings[GeneralSettings.scene])
        (random, idleSince, sceneSince) = (SeededRandom(seed: seed), start, start)
    }

    mutating func apply(_ settings: Settings, at now: Instant) {
        let (old, wanted): (Plan, String) = (plan, settings[GeneralSettings.scene])
        (plan, nextClockCheck) = (Plan(settings), now)
        if wanted != chosenScene || plan.playlist != old.playlist { restartPlaylist(at: now) }
        if plan.dropGap != old.dropGap { nextDrop = now }
        chosenScene = wanted
    }

    /// Goes back to the scene in the settings.
    mutating func restartPlaylist(at now: Instant) { (scene, playlistPlace, sceneSince) = (nil, nil, now) }

    /// A finger that lands wakes the wall; one that only moves or lifts does not undo "go dark".
    mutating func noteTouch(at time: Instant, wakes: Bool) {
        if wakes { isHushed = false }
        (idleSince, wokenUntil) = (max(idleSince, time), max(wokenUntil, time + plan.wakeFor))
    }

    mutating func hush() { isHushed = true }

    /// From 0, which is dark, to 1.
    package func brightness(at now: Instant) -> Float {
        isHushed ? 0 : isAwake(at: now) ? plan.brightness : plan.nightBrightness
    }

    /// Neither dark nor dimmed for the night.
    package func isAwake(at now: Instant) -> Bool {
        !isHushed && !(isNight && now >= wokenUntil) && plan.darkAfter.map { now - idleSince >= $0 } != true
    }

    private var dropDue: Instant? { plan.ambientAfter.map { max(idleSince + $0, nextDrop) } }
    private var sceneDue: Instant? { plan.playlist.isEmpty ? nil : max(idleSince, sceneSince) + plan.playlistEvery }

    /// When something above next changes without a touch; nil for never.
    func nextWake(after now: Instant) -> Instant? {
        let isLit: Bool = brightness(at: now) > 0
        let dimming: Instant? = plan.darkAfter.map { idleSince + $0 }.flatMap { $0 > now ? $0 : nil }
        let night: Instant? =
            plan.night == nil ? nil : isNight && wokenUntil > now ? min(wokenUntil, nextClockCheck) : nextClockCheck
        return Instant.earliest(isLit ? .earliest(dropDue, sceneDue) : nil, .earliest(dimming, night))
    }

    mutating func readClock(at now: Instant, timeOfDay: () -> Int?) {
        guard now >= nextClockCheck else { return }
        let time: Int? = plan.night == nil ? nil : timeOfDay()
        (isNight, lacksClock) = (time.flatMap { plan.night?.contains($0) } ?? false, plan.night != nil && time == nil)
        let wait: Int = time.flatMap { plan.night?.secondsToChange(from: $0) } ?? Self.clockCheck
        nextClockCheck = now + .seconds(Double(min(wait, Self.clockCheck)))
    }

    /// True when the playlist has moved on.
    mutating func advancePlaylist(at now: Instant) -> Bool {
        guard let due = sceneDue, due <= now, brightness(at: now) > 0 else { return false }
        let place: Int = ((playlistPlace ?? plan.playlist.firstIndex(of: chosenScene) ?? -1) + 1) % plan.playlist.count
        (scene, playlistPlace, sceneSince) = (plan.playlist[place], place, now)
        return true
    }

    /// Where an ambient drop falls now, if one does, and a number to choose its colour by.
    mutating func takeDrop(at now: Instant) -> (position: Fraction, color: Int)? {
        guard let due = dropDue, due <= now, brightness(at: now) > 0 else { return nil }
        nextDrop = now + plan.dropGap * Double(random.float(in: 0.4...1.6))
        return (
            Fraction(x: Double(random.float(in: 0.08...0.92)), y: Double(random.float(in: 0.08...0.92))),
            random.integer(in: 0..<1 << 20)
        )
    }
}
