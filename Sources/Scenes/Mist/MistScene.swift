import Raster
import Touch

/// A misted window that hands wipe clear.
package final class MistScene: Scene {
    private enum Weather {
        case misted
        /// Most has been wiped, and the rest follows.
        case clearing
        case clear
        /// The mist comes back, over a clear pane or over the wipes on one that was left.
        case returning
        case healing
    }

    /// The share of the full width that a finger wipes, which grows for as long as it rests.
    private typealias Spread = Float

    package static let name: String = "mist"
    package static let title: String = "Mist"
    package static let voice: Voice = .squeak
    package static let ambientSound: AmbientSound = .rain
    package static let summary: String = "A misted window to wipe clear, before a pond or your own picture."
    package static let settings: [any AnySetting] = MistSettings.all
    package static let moods: [Mood: [SettingValue]] = MistSettings.moods
    package static let picture: (any AnySetting)? = MistSettings.picture
    package static let bearsEnlarging: Bool = true
    package static let isDearerThanEnlarging: Bool = false

    /// The share that has to be wiped, and the steps that the mist takes to go or to come.
    private static let most: Float = 0.66
    private static let fadeSteps: Float = 300

    package let backdrop: Color
    /// When the mist returns.
    package private(set) var wakeTime: Instant?
    package private(set) var wantsNextPicture: Bool = false
    private let stage: Stage
    private let pane: MistPane
    private let radius: Float
    private let drops: Float
    private let stay: Interval
    private var firstPicture: FirstPicture?
    private var hands: Hands<Spread>
    private var droplets: Droplets
    private var spots: Spots?
    private var clock: StepClock
    private var weather: Weather = .misted
    private var thickness: Float = 1
    private var wipes: Float = 1
    private var calm: Float = 0
    private var trail: InkTrail
    private var isAllNew: Bool = false

    package init(stage: Stage, settings: Settings, start: Instant) {
        var random = SeededRandom(seed: stage.seed ^ 0x6D69_7374)
        let noise = Noise(&random)
        let artwork = MistArtwork(stage: stage, settings: settings)
        let isBold = settings[MistSettings.scenery] == .bold
        let color = settings[MistSettings.color]
        let wobble = Speckle(layers: 1) { x, y in
            let broad = noise.value(Float(x) / 64, Float(y) / 64, mask: 3)
            return SIMD4(0.7 * broad + 0.3 * noise.value(Float(x) / 16, Float(y) / 16, mask: 15), 0, 0, 0)
        }
        self.stage = stage
        radius = min(Float(settings[MistSettings.width]) * stage.scale / 2, 0.25 * Vector(stage.size).min())
        pane = MistPane(
            view: artwork.view, misted: artwork.misted(noise: noise),
            rim: (isBold ? 0.18 * radius : max(7 * stage.scale, radius / 8)).clamped(to: 1...200),
            stain: settings.oneColor == nil ? 0 : isBold ? 1 : 0.8, isBold: isBold, speckle: wobble,
            kernel: stage.kernel)
        if artwork.isGenerated {
            firstPicture = FirstPicture(picture: artwork.view, area: PixelRect(size: stage.size), size: stage.size)
        }
        backdrop = color.green > 0.75 ? .white : .black
        drops = Float(settings[MistSettings.drops])
        stay = .seconds(settings[MistSettings.stay] * Pace(settings).factor)
        hands = Hands(stage: stage)
        droplets = Droplets(
            stage: stage, mist: Tone(color),
            tint: settings.oneColor == nil ? 0.4 : 0.8, isBold: isBold, random: &random)
        droplets.condense(atOnce: true)
        spots = Spots(width: isBold ? 70 : 150, style: isBold ? .bold : .glow, stage: stage)
        clock = StepClock(start: start, isLive: stage.isLive)
        trail = InkTrail(size: stage.size)
    }

    package var population: Int { hands.all.count }
    package var isAtRest: Bool { isStill && spots?.isAtRest != false }
    private var isStill: Bool {
        hands.all.isEmpty && droplets.isStill && wipes == 1 && (weather == .misted || weather == .clear)
    }

    /// Of the pane that is in sight, judged from a few hundred places.
    package var wipedShare: Float {
        var wiped = 0
        var all = 0
        for index in 0..<24 * 16 {
            let place = Vector(stage.size) * Vector((Float(index % 24) + 0.5) / 24, (Float(index / 24) + 0.5) / 16)
            guard stage.shore?.holds(stage.fraction(of: place.point)) != false else { continue }
            all += 1
            if pane.isClear(x: Int(place.x), y: Int(place.y)) { wiped += 1 }
        }
        return Float(wiped) / Float(max(1, all))
    }

    package func receive(_ touch: Touch, color: Color) {
        simulate(until: touch.time)
        // Where there is nothing left to wipe, a finger still shows.
        let point = stage.pixel(at: touch.position)
        if touch.phase != .began || weather == .clear || weather == .clearing
            || pane.isClear(x: Int(point.x), y: Int(point.y))
        {
            spots?.receive(touch, at: point, color: color)
        }
        hands.receive(touch, color: color) { _ in 0.3 }
        guard weather != .clear && weather != .clearing else { return }
        // A drop that nobody made does not put the mist off.
        if touch.origin.isFinger && weather == .healing { weather = .misted }
        if touch.origin.isFinger || wakeTime == nil { wakeTime = touch.time + stay }
    }

    package func advance(to now: Instant) {
        simulate(until: now)
        // A fade redraws everything, so it goes in steps that are only just too small to see.
        func stepped(_ share: Float) -> Float { (share.eased * 64).rounded() / 64 }
        pane.set(thickness: stepped(thickness), wipes: stepped(wipes))
        spots?.advance(to: now, calm: calm, backdrop: backdrop)
    }

    private func simulate(until now: Instant) {
        while true {
            while !isStill, clock.step(until: min(now, wakeTime ?? now)) { step() }
            clock.skip(to: min(now, wakeTime ?? now))
            guard let due = wakeTime, due <= now else { return }
            wakeTime = nil
            if weather == .clear {
                pane.mistOver()
                weather = .returning
            } else if weather == .misted && !hands.all.contains(where: \.isFinger) {
                droplets.evaporate()
                weather = .healing
            }
        }
    }

    private func step() {
        hands.follow()
        for index in hands.all.indices { wipe(with: index) }
        hands.all.removeAll { !$0.isDown && !$0.hasMoved && $0.tool >= 1 }
        droplets.step { [pane, weather] line, radius, color in
            if weather != .clear { pane.wipe(line, radius: radius, color: color) }
        }
        changeWeather()
    }

    private func wipe(with index: Int) {
        let hand = hands.all[index]
        // A warm finger that rests melts the mist around it, and the rim narrows back once it moves on.
        let growth = hand.tool < 1 ? 0.012 + 0.13 * (1 - hand.tool) : hand.hasMoved ? -0.02 : hand.isDown ? 0.004 : 0
        let spread = hand.tool < 1 ? min(1, hand.tool + growth) : (hand.tool + growth).clamped(to: 1...1.5)
        guard hand.hasMoved || spread != hand.tool else { return }
        hands.all[index].tool = spread
        let reach = radius * spread * (hand.isFinger ? 1 : 0.4)
        if weather != .clear {
            pane.wipe(
                Swath(from: hand.last, to: hand.place), radius: reach, color: hand.color, goesOn: spread <= hand.tool)
        }
        let way = (hand.place - hand.last).length / stage.scale + (hand.tool < 1 ? 9 : 1)
        droplets.wipe(
            from: hand.last, to: hand.place, radius: reach, color: hand.color, amount: way / 24,
            drops: spread < 0.9 ? 0 : drops * way / 190)
    }

    private func changeWeather() {
        let change = 1 / Self.fadeSteps
        if weather != .healing { wipes = min(1, wipes + 12 * change) }
        switch weather {
        case .misted:
            guard !hands.all.isEmpty, wipedShare >= Self.most else { return }
            weather = .clearing
            wakeTime = nil
        case .clearing:
            thickness = max(0, thickness - change)
            guard thickness == 0 else { return }
            droplets.evaporate()
            weather = .clear
            wakeTime = clock.time + stay
        case .clear: break
        case .returning:
            thickness = min(1, thickness + change)
            wantsNextPicture = thickness > 0.5 && thickness < 1
            guard thickness == 1 else { return }
            droplets.condense(atOnce: false)
            weather = .misted
        case .healing:
            wipes = max(0, wipes - change / 2)
            guard wipes == 0 else { return }
            pane.mistOver()
            droplets.condense(atOnce: false)
            wipes = 1
            weather = .misted
        }
    }

    package func setCalm(_ calm: Float) {
        self.calm = calm
        hands.calm = calm
    }

    package func carryOn(from old: any Scene) {
        guard let old = old as? MistScene, old !== self else { return }
        firstPicture?.become(old.firstPicture, in: &pane.view, at: PixelRect(size: stage.size), on: stage)
        spots?.carryOn(from: old.spots)
        pane.carryOn(from: old.pane, ratio: stage.ratio(to: old.stage.size))
        hands.carryOn(from: old.hands)
        droplets.carryOn(from: old.droplets)
        clock = old.clock
        weather = old.weather
        thickness = old.thickness
        wipes = old.wipes
        wakeTime = old.wakeTime
        calm = old.calm
        isAllNew = true
    }

    package func markChanges(in damage: inout Damage) {
        if isAllNew { damage.addEverything() }
        isAllNew = false
        pane.markChanges(in: &damage)
        droplets.markChanges(in: &damage)
        trail.markChanges(in: &damage) { spots?.add(to: &$0) }
    }

    package func draw(on band: inout Band) {
        pane.draw(on: &band, beads: droplets.beads)
        if spots?.isAtRest == false { spots?.draw(on: &band) }
    }
}
