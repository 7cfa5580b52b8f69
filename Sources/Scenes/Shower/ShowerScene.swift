import Raster
import Touch

/// A shower head that drips into a band of water, before a tiled wall.
package final class ShowerScene: Scene {
    private struct Drop {
        /// Where its middle starts.
        var origin: PixelPoint
        let start: Instant
        let landing: Instant
        /// Seconds that it takes to swell to its size.
        let swelling: Double
        /// That of its splash, and of the light around it.
        let color: Color
        var hasOwnColor: Bool = false
        var share: Touch.Share = .local
        var hasLanded: Bool = false
    }

    package static let name: String = "shower"
    package static let title: String = "Shower"
    package static let voice: Voice = .water
    package static let ambientSound: AmbientSound = .rain
    package static let summary: String = "A shower head drips into a bath, and so does each touch on the tiles."
    package static let settings: [any AnySetting] = ShowerSettings.all
    package static let moods: [Mood: [SettingValue]] = ShowerSettings.moods
    package static let bearsEnlarging: Bool = true

    private static let dropLimit: Int = 512
    /// A drop melts into the water over this time.
    private static let sinking: Interval = .milliseconds(120)

    private let stage: Stage
    private let artwork: ShowerArtwork
    private let fall: Interval
    /// How long a drop and its wave matter.
    private let memory: Interval
    /// The height of a drop's middle when it meets the water.
    private let landingHeight: Float
    /// A drop falls this many pixels times its age squared.
    private let pull: Float
    private let style: MarkStyle
    private let idles: Bool
    private let dropColor: Color
    /// The waves' amplitude in pixels, and their light, before any calm.
    private let bending: (amplitude: Float, light: Float)
    private var refraction: Refraction
    private var calm: Float = 0
    private var splashes: Splashes?
    private var spots: Spots?
    /// Nil for each finger's own. A bold spot is white: any darker, it would flicker against its drops.
    private let spotColor: Color?
    /// Where fingers have no spot, a switch with a colour of its own still gets one to show it in.
    private let spotsFingers: Bool
    private var marks: Marks = Splashes.room
    private var wakefulness: Wakefulness
    /// Nil while the head rests.
    private var nextDrip: Instant?
    private var drops: [Drop] = []
    private var train: WaveTrain
    private var landings: Queue<SceneEvent> = Queue(capacity: 16)
    private var sprites: [Sprite] = []
    private var trail: InkTrail

    package init(stage: Stage, settings: Settings, start: Instant) {
        self.stage = stage
        artwork = ShowerArtwork(stage: stage, settings: settings)
        fall = .seconds(settings[ShowerSettings.fall])
        memory = fall + max(Splashes.lifetime, .seconds(settings[ShowerSettings.wave.duration] + 1))
        landingHeight = artwork.landing - artwork.dropHeight / 2
        pull = max(1, landingHeight - artwork.outlet.y - artwork.dropHeight / 2) / Float(fall.seconds * fall.seconds)
        style = settings[ShowerSettings.style]
        idles = settings[ShowerSettings.idle]
        dropColor = settings[ShowerSettings.dropColor]
        bending = (
            Float(settings[ShowerSettings.wave.amplitude]) * stage.scale, Float(settings[ShowerSettings.wave.light])
        )
        refraction = Refraction(amplitude: bending.amplitude, light: bending.light, heave: 1)
        splashes = Splashes(stage: stage, settings: settings)
        spotsFingers = settings[ShowerSettings.spot] > 0
        spots = Spots(width: spotsFingers ? settings[ShowerSettings.spot] : 70, style: style, stage: stage)
        spotColor = style != .bold ? nil : settings.oneColor == nil ? .white : dropColor
        wakefulness = Wakefulness(settings: settings, start: start)
        nextDrip = idles ? start : nil
        train = WaveTrain(ShowerSettings.wave, stage: stage, settings: settings, heave: 1)
        trail = InkTrail(size: stage.size)
        drops.reserveCapacity(Self.dropLimit + 2)
        sprites.reserveCapacity(Self.dropLimit + 2)
        marks.shapes.reserveCapacity(marks.shapes.capacity + Self.dropLimit + 2)
        marks.glows.reserveCapacity(marks.glows.capacity + Self.dropLimit + 2)
    }

    package var backdrop: Color { artwork.color }

    package var isAtRest: Bool {
        nextDrip == nil && drops.isEmpty && train.isStill && splashes?.isEmpty != false && spots?.isAtRest != false
    }

    package var population: Int { drops.reduce(train.waves.count) { $0 + ($1.hasLanded ? 0 : 1) } }

    package func setCalm(_ calm: Float) { self.calm = calm }

    package func stayAwake(at time: Instant) {
        run(before: time)
        wakefulness.stir(at: time)
        if idles { nextDrip = nextDrip ?? time }
    }

    package func receive(_ touch: Touch, color: Color) {
        stayAwake(at: touch.time)
        let position: PixelPoint = stage.pixel(at: touch.position)
        if spotsFingers || touch.hasOwnColor {
            spots?.receive(touch, at: position, color: touch.hasOwnColor ? color : spotColor ?? color)
        }
        let tint = style == .glow || touch.hasOwnColor ? color : dropColor
        let share = touch.origin.share
        guard train.counts(touch, at: position), !isTooSoon(at: position, time: touch.time, share: share) else {
            return
        }
        if position.y >= landingHeight {
            train.start(
                at: PixelPoint(x: position.x, y: max(position.y, artwork.landing)), time: touch.time, share: share)
            splashes?.start(at: PixelPoint(x: position.x, y: artwork.landing), time: touch.time, color: tint)
        } else if drops.count < Self.dropLimit / (stage.isRemote(position) ? 4 : share == .local ? 1 : 2) {
            let flight: Interval = .seconds(Double((landingHeight - position.y) / pull).squareRoot())
            drops.append(
                Drop(
                    origin: position, start: touch.time, landing: touch.time + flight, swelling: 0.08, color: tint,
                    hasOwnColor: touch.hasOwnColor, share: share))
        }
    }

    /// A quick stream of drops flickers all along its fall, so calm spaces them out.
    private func isTooSoon(at position: PixelPoint, time: Instant, share: Touch.Share) -> Bool {
        calm > 0
            && drops.contains {
                $0.share == share && (time - $0.start).seconds < 0.45 * Double(calm)
                    && $0.origin.distance(to: position) < 40 * stage.scale
            }
    }

    /// Starts drips and lands drops, in order of time.
    private func run(before end: Instant) {
        if let drip = nextDrip, end - drip > memory {
            let missed: Int64 = (end - drip - memory).nanoseconds / fall.nanoseconds
            nextDrip = drip + Interval(nanoseconds: missed * fall.nanoseconds)
        }
        while true {
            var lowest: Int?
            for index in drops.indices where !drops[index].hasLanded {
                if drops[index].landing <= drops[lowest ?? index].landing { lowest = index }
            }
            if let lowest, drops[lowest].landing < min(end, nextDrip?.justAfter ?? end) {
                drops[lowest].hasLanded = true
                let place = PixelPoint(x: drops[lowest].origin.x, y: artwork.landing)
                train.start(at: place, time: drops[lowest].landing, share: drops[lowest].share)
                splashes?.start(at: place, time: drops[lowest].landing, color: drops[lowest].color)
                landings.append(SceneEvent(kind: .landing, time: drops[lowest].landing, place: place))
            } else if let drip = nextDrip, drip < end {
                nextDrip = wakefulness.isAwake(at: drip) ? drip + fall : nil
                guard let landing = nextDrip else { continue }
                let origin: PixelPoint = PixelPoint(x: artwork.outlet.x, y: artwork.outlet.y + artwork.dropHeight / 2)
                drops.append(
                    Drop(origin: origin, start: drip, landing: landing, swelling: 0.15 * fall.seconds, color: dropColor)
                )
            } else {
                break
            }
        }
        drops.removeAll { end - $0.landing > Self.sinking }
    }

    package func advance(to now: Instant) {
        run(before: now.justAfter)
        train.advance(to: now)
        refraction = Refraction(
            amplitude: bending.amplitude * (1 - 0.85 * calm), light: bending.light * (1 - 0.96 * calm), heave: 1)
        let strength = Float(1).mixed(with: max(0.3, dropColor.quietOpacity(over: backdrop)), by: calm)
        spots?.advance(to: now, calm: calm, backdrop: artwork.color)
        sprites.removeAll(keepingCapacity: true)
        marks.removeAll()
        splashes?.add(to: &marks, at: now, calm: calm, backdrop: artwork.color)
        for drop in drops {
            let age: Double = max(0, (now - drop.start).seconds)
            // It hangs by its tip while it swells.
            let scale: Float = 0.3 + 0.7 * eased(age / drop.swelling)
            let y: Float = drop.origin.y + pull * Float(age * age) - (1 - scale) * artwork.dropHeight / 2
            let center = PixelPoint(x: drop.origin.x, y: y)
            let opacity = strength * (1 - eased((now - drop.landing).seconds / Self.sinking.seconds))
            if drop.hasOwnColor && style != .glow {
                // The painted drop has one colour.
                let radius = 0.35 * artwork.dropHeight * scale
                marks.shapes.append(.disc(center: center, radius: radius, color: drop.color, opacity: opacity))
                continue
            }
            sprites.append(Sprite(size: artwork.drop.size, center: center, scale: scale, opacity: opacity))
            guard style == .glow else { continue }
            marks.addLight(
                at: PixelPoint(x: center.x, y: y + 0.1 * artwork.dropHeight), radius: 1.9 * artwork.dropHeight * scale,
                color: drop.color.paled(by: 0.3), strength: 0.4 * opacity * eased(age / drop.swelling))
        }
    }

    package func handOver(events: inout Queue<SceneEvent>) {
        for landing in landings { events.append(landing) }
        landings.removeAll()
    }

    package func carryOn(from old: any Scene) {
        guard let old = old as? ShowerScene, old !== self else { return }
        let ratio = stage.ratio(to: old.stage.size)
        drops.refill(from: old.drops) { $0.origin.scale(by: ratio) }
        train.carryOn(from: old.train)
        if let oldSplashes = old.splashes { splashes?.carryOn(from: oldSplashes, ratio: ratio) }
        spots?.carryOn(from: old.spots)
        wakefulness = old.wakefulness
        nextDrip = old.nextDrip
        calm = old.calm
    }

    private var highestWater: Int { artwork.waterTop - refraction.reach(ofWaves: train.waves.count) }

    package func markChanges(in damage: inout Damage) {
        trail.markChanges(in: &damage) { ink in
            for wave in train.waves { ink.add(wave) }
            ink.remove(above: highestWater)
            for sprite in sprites { ink.add(sprite) }
            marks.add(to: &ink)
            spots?.add(to: &ink)
        }
    }

    package func draw(on band: inout Band) {
        band.fill(artwork.wall)
        // Drops sink behind a plain band of water, and come out from under a solid spot, but lie over a soft one.
        if style == .plain { band.draw(artwork.drop, at: sprites) }
        if band.rows.upperBound > highestWater {
            band.draw(artwork.water, top: artwork.waterTop, through: train.waves, refraction)
        }
        if style == .glow || splashes != nil || !marks.shapes.isEmpty { marks.draw(on: &band) }
        if style == .bold { band.draw(artwork.drop, at: sprites) }
        if spotsFingers || spots?.isAtRest == false { spots?.draw(on: &band) }
        if style == .glow { band.draw(artwork.drop, at: sprites) }
    }
}
