import Raster
import Touch

/// Soft lights that stay where they were born, add up and fade.
package final class SparksScene: Scene {
    private struct Spark {
        let position: PixelPoint
        let birth: Instant
        let color: Color
    }

    package static let name: String = "sparks"
    package static let summary: String = "Fingers, or a motion sensor, draw with glowing light."
    package static let settings: [any AnySetting] = SparksSettings.all
    package static let presets: [Preset: [String: String]] = SparksSettings.presets

    /// Even a tap of no length emits for this long.
    private static let shortestBurst: Interval = .milliseconds(100)
    /// The most pixels of spark in a frame. Past it the oldest sparks go early.
    private static let inkLimit: Float = 400e6

    private let stage: Stage
    private let radius: Float
    private let lifetime: Interval
    private let opacity: Float
    private let coloring: SparksSettings.Coloring
    private let hueStep: Double
    private let isMirrored: Bool
    private let idles: Bool
    private let followsTilt: Bool
    package let backdrop: Color = .black
    private var wakefulness: Wakefulness
    private var fingers: [Emitter] = []
    /// The emitter that no finger holds.
    private var idle: (beat: Beat, position: PixelPoint, color: Color)
    /// No spark is born and no burst ends before this, which spares a crowd's every touch a walk through all fingers.
    private var quietUntil: Instant = Instant(nanoseconds: .min)
    private var steering: Steering?
    private var sparks: Queue<Spark>
    private var glows: [Glow] = []
    private var trail: InkTrail
    private var now: Instant
    package private(set) var population: Int = 0

    package static func followsTilt(_ settings: Settings) -> Bool { settings[SparksSettings.tilt] }

    package init(stage: Stage, settings: Settings, start: Instant) {
        (self.stage, now) = (stage, start)
        radius = Float(settings[SparksSettings.size]) * stage.scale / 2
        lifetime = .seconds(settings[SparksSettings.lifetime])
        opacity = Float(settings[SparksSettings.opacity])
        coloring = settings[SparksSettings.color]
        hueStep = settings[SparksSettings.hueStep]
        isMirrored = settings[SparksSettings.mirror]
        idles = settings[SparksSettings.idle]
        followsTilt = Self.followsTilt(settings)
        wakefulness = Wakefulness(settings: settings, start: start)
        idle = (
            Beat(start: start, rate: settings[SparksSettings.rate]), stage.pixel(at: .center),
            settings[GeneralSettings.palette].first ?? .white
        )
        let copies: Int = isMirrored ? 4 : 1
        let capacity: Int = Int((Self.inkLimit / (4 * radius * radius * Float(copies))).clamped(to: 32...16384))
        sparks = Queue(capacity: capacity)
        glows.reserveCapacity(capacity * copies)
        fingers.reserveCapacity(2 * Touch.contactLimit)
        trail = InkTrail(size: stage.size)
    }

    package var isAtRest: Bool {
        fingers.isEmpty && population == 0 && !((idles || steering != nil) && now < wakefulness.latest.upperBound)
    }

    package func receive(_ touch: Touch, color: Color) {
        emit(before: touch.time)
        wakefulness.stir(at: touch.time)
        let position: PixelPoint = stage.pixel(at: touch.position)
        if touch.phase == .began && fingers.count < 2 * Touch.contactLimit {
            // The first finger carries the rainbow on, and each further one starts elsewhere in it.
            let hue: Double = Double(idle.beat.count) * hueStep + 0.382 * Double(fingers.count)
            fingers.append(Emitter(touch, at: position, color: color, hue: hue, rate: idle.beat.rate))
            quietUntil = min(quietUntil, touch.time.justAfter)
        }
        guard let index = fingers.lastIndex(where: { $0.id == touch.id }) else { return }
        if touch.phase == .moved { fingers[index].move(to: position, at: touch.time) }
        if touch.phase == .ended {
            let end: Instant = max(touch.time, fingers[index].beat.start + Self.shortestBurst)
            (fingers[index].end, quietUntil) = (end, min(quietUntil, end))
            if touch.origin.isFinger { (idle.position, idle.color) = (position, color) }
        }
    }

    package func receive(_ tilt: Tilt?, at time: Instant) {
        guard followsTilt else { return }
        emit(before: time)
        guard let tilt else {
            if let steering { idle.position = stage.pixel(at: steering.position(at: time)) }
            steering = nil
            return
        }
        if steering == nil { steering = Steering() }
        if steering?.follow(tilt, at: time) == true { wakefulness.stir(at: time) }
    }

    private func emit(before end: Instant) {
        guard end >= quietUntil else { return }
        // Whether the fingers hold the idle emitter changes only at a touch, or when a burst ends.
        var held: Instant = Instant(nanoseconds: .min)
        for index in fingers.indices {
            let last: Instant = min(end, fingers[index].end ?? end)
            if fingers[index].isFinger { held = max(held, last) }
            fingers[index].beat.skip(to: end - lifetime)
            while let (number, time) = fingers[index].beat.take(before: last) {
                let hue: Double = fingers[index].hue + Double(number) * hueStep
                addSpark(at: fingers[index].position(at: time), time: time, hue: hue, finger: fingers[index].color)
            }
        }
        fingers.removeAll { $0.end.map { $0 <= end } ?? false }
        idle.beat.skip(to: end - lifetime)
        while let (number, time) = idle.beat.take(before: end) {
            guard steering != nil || (idles && time >= held), wakefulness.isAwake(at: time) else { continue }
            let position: PixelPoint = steering.map { stage.pixel(at: $0.position(at: time)) } ?? idle.position
            addSpark(at: position, time: time, hue: Double(number) * hueStep, finger: idle.color)
        }
        quietUntil = fingers.reduce(idle.beat.next.justAfter) { min($0, $1.beat.next.justAfter, $1.end ?? $0) }
    }

    private func addSpark(at position: PixelPoint, time: Instant, hue: Double, finger: Color) {
        let color: Color =
            switch coloring {
            case .rainbow: Color(hue: hue)
            case .finger: finger
            case .fixed(let color): color
            }
        sparks.append(Spark(position: position, birth: time, color: color))
    }

    package func advance(to now: Instant) {
        self.now = now
        emit(before: now.justAfter)
        while let oldest = sparks.first, now - oldest.birth >= lifetime { sparks.removeFirst() }
        glows.removeAll(keepingCapacity: true)
        let center: PixelPoint = stage.pixel(at: .center)
        population = 0
        for spark in sparks where now - spark.birth < lifetime {
            population += 1
            let strength: Float = opacity * Float(min(1, 1 - (now - spark.birth).seconds / lifetime.seconds))
            for copy in 0..<(isMirrored ? 4 : 1) {
                let place: PixelPoint = PixelPoint(
                    x: copy & 1 == 0 ? spark.position.x : 2 * center.x - spark.position.x,
                    y: copy & 2 == 0 ? spark.position.y : 2 * center.y - spark.position.y)
                guard stage.shows(place, reach: radius) else { continue }
                glows.append(Glow(center: place, radius: radius, color: spark.color, strength: strength))
            }
        }
    }

    package func markChanges(in damage: inout Damage) {
        trail.markChanges(in: &damage) { ink in
            for glow in glows { ink.add(glow) }
        }
    }

    package func draw(on band: inout Band) {
        band.fill(backdrop)
        band.draw(glows)
    }
}
