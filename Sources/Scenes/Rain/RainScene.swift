import Glibc
import Raster
import Touch

/// Falling drops, which splash off an umbrella at each finger.
package final class RainScene: Scene {
    private struct Drop {
        let birth: Instant
        /// Where it would cross the bottom edge.
        let foot: Float
        /// Pixels a second, downwards.
        let speed: Float
        let opacity: Float
        let random: SeededRandom
        var splash: Splash?
    }

    private struct Splash {
        let time: Instant
        let position: PixelPoint
        /// The way that the canopy faces there, in radians from straight up.
        let facing: Float
        let color: Color
    }

    package static let name: String = "rain"
    package static let summary: String = "Rain falls in the dark, and splashes off an umbrella at each finger."
    package static let settings: [any AnySetting] = RainSettings.all
    package static let presets: [Preset: [String: String]] = RainSettings.presets

    private let stage: Stage
    private let lifetime: Interval
    private let splashTime: Float
    private let speeds: (slowest: Float, fastest: Float)
    private let radius: Float
    private let length: Float
    private let color: Color
    private let opacitySpread: Float
    /// The way that drops fall, of length 1.
    private let heading: PixelPoint
    private let umbrellaRadius: Float
    private let umbrellaOpacity: Float
    package let backdrop: Color = .black
    private var wakefulness: Wakefulness
    private var births: Beat
    /// Drops meet umbrellas on this beat, and not once a frame.
    private var checks: Beat
    private var umbrellas: FingerMarks = FingerMarks(shortest: .milliseconds(500), fade: 0.4)
    private var drops: Queue<Drop>
    private var shapes: [Shape] = []
    private var trail: InkTrail
    private var now: Instant

    package init(stage: Stage, settings: Settings, start: Instant) {
        (self.stage, now) = (stage, start)
        lifetime = .seconds(settings[RainSettings.lifetime])
        splashTime = 0.6 * Float(lifetime.seconds).squareRoot()
        let (first, second): (Double, Double) = (settings[RainSettings.minSpeed], settings[RainSettings.maxSpeed])
        speeds = (Float(min(first, second)), Float(max(first, second)))
        radius = Float(settings[RainSettings.width]) * stage.scale / 2
        length = max(2 * radius, Float(settings[RainSettings.length]) * stage.scale)
        color = settings[RainSettings.color]
        opacitySpread = Float(settings[RainSettings.opacitySpread])
        let slant: Float = Float(settings[RainSettings.slant]) * .pi / 180
        heading = PixelPoint(x: sin(slant), y: cos(slant))
        umbrellaRadius = Float(settings[RainSettings.umbrella]) * stage.scale / 2 / Umbrella.halfWidth
        umbrellaOpacity = Float(settings[RainSettings.umbrellaOpacity])
        wakefulness = Wakefulness(settings: settings, start: start)
        births = Beat(start: start, rate: settings[RainSettings.rate])
        checks = Beat(start: start, rate: 120)
        let capacity: Int = Int(births.rate * (lifetime.seconds + Double(splashTime))) + 32
        drops = Queue(capacity: capacity)
        shapes.reserveCapacity(4 * capacity + 32 * Umbrella.strokes.count)
        trail = InkTrail(size: stage.size)
    }

    package var population: Int { drops.reduce(0) { $0 + ($1.splash == nil && now - $1.birth < lifetime ? 1 : 0) } }
    package var isAtRest: Bool { drops.isEmpty && umbrellas.all.isEmpty && now >= wakefulness.latest.upperBound }

    package func receive(_ touch: Touch, color: Color) {
        fall(before: touch.time)
        wakefulness.stir(at: touch.time)
        umbrellas.receive(touch, at: stage.pixel(at: touch.position), color: color)
    }

    private var memory: Interval { lifetime + .seconds(Double(splashTime)) }

    private func fall(before end: Instant) {
        births.skip(to: end - memory)
        checks.skip(to: umbrellas.all.isEmpty ? end - .milliseconds(10) : end - memory)
        while let (_, time) = checks.take(before: end) {
            makeDrops(before: time.justAfter)
            for umbrella in umbrellas.all where time < umbrella.released ?? end { catchDrops(on: umbrella, at: time) }
        }
        makeDrops(before: end)
    }

    private func makeDrops(before end: Instant) {
        while let (number, time) = births.take(before: end) {
            guard wakefulness.isAwake(at: time) else { continue }
            var random: SeededRandom = SeededRandom(seed: stage.seed << 32 &+ UInt64(number))
            // Slanting rain also starts beyond the side, so that no corner stays dry.
            let drift: Float = stage.pond.height * heading.x / heading.y
            let foot: Float = stage.pond.origin.x + random.float(in: min(0, drift)...stage.pond.width + max(0, drift))
            let nearness: Float = random.float()
            let heights: Float = speeds.slowest + (speeds.fastest - speeds.slowest) * nearness
            drops.append(
                Drop(
                    birth: time, foot: foot, speed: stage.pond.height * heights / Float(lifetime.seconds),
                    opacity: 1 - opacitySpread * (1 - nearness), random: random))
        }
    }

    /// The point `distance` pixels along the drop from its top.
    private func point(of drop: Drop, at time: Instant, along distance: Float) -> PixelPoint {
        let height: Float = drop.speed * Float((drop.birth + lifetime - time).seconds) - distance * heading.y
        return PixelPoint(
            x: drop.foot - height * heading.x / heading.y, y: stage.pond.origin.y + stage.pond.height - height)
    }

    /// Finds the drops that reach the canopy before the next check.
    private func catchDrops(on umbrella: FingerMarks.Mark, at time: Instant) {
        for index in drops.indices where drops[index].splash == nil && time - drops[index].birth < lifetime {
            let tip: PixelPoint = point(of: drops[index], at: time, along: length)
            let (dx, dy): (Float, Float) = (tip.x - umbrella.position.x, tip.y - umbrella.position.y)
            let aside: Float = dx * heading.y - dy * heading.x
            guard abs(aside) < umbrellaRadius, dy < -Umbrella.hem * umbrellaRadius else { continue }
            let depth: Float = (umbrellaRadius * umbrellaRadius - aside * aside).squareRoot()
            let gap: Float = -depth - dx * heading.x - dy * heading.y
            let wait: Float = max(0, gap * heading.y / drops[index].speed)
            let hit: PixelPoint = PixelPoint(x: dx + gap * heading.x, y: dy + gap * heading.y)
            guard Double(wait) < 1 / checks.rate, hit.y < -Umbrella.hem * umbrellaRadius else { continue }
            drops[index].splash = Splash(
                time: time + .seconds(Double(wait)),
                position: PixelPoint(x: umbrella.position.x + hit.x, y: umbrella.position.y + hit.y),
                facing: atan2(hit.x, -hit.y), color: umbrella.color)
        }
    }

    package func advance(to now: Instant) {
        self.now = now
        fall(before: now.justAfter)
        umbrellas.removeFaded(at: now)
        while let oldest = drops.first, now - oldest.birth >= memory { drops.removeFirst() }
        shapes.removeAll(keepingCapacity: true)
        for umbrella in umbrellas.all where stage.shows(umbrella.position, reach: 1.1 * umbrellaRadius + radius) {
            add(umbrella)
        }
        for drop in drops {
            if let splash = drop.splash, splash.time <= now {
                add(splash, of: drop)
            } else if now - drop.birth < lifetime {
                shapes.append(
                    .capsule(
                        from: point(of: drop, at: now, along: radius),
                        to: point(of: drop, at: now, along: length - radius),
                        radius: radius, color: color, opacity: drop.opacity))
            }
        }
    }

    private func add(_ umbrella: FingerMarks.Mark) {
        // Dimmed and not see-through, or the joints of its strokes would show.
        let color: Color = backdrop.mixed(
            with: umbrella.color, by: umbrellaOpacity * umbrellas.strength(of: umbrella, at: now))
        func placed(_ point: PixelPoint) -> PixelPoint {
            PixelPoint(
                x: umbrella.position.x + point.x * umbrellaRadius, y: umbrella.position.y + point.y * umbrellaRadius)
        }
        for (from, to) in Umbrella.strokes {
            shapes.append(.capsule(from: placed(from), to: placed(to), radius: 0.8 * radius, color: color, opacity: 1))
        }
    }

    private func add(_ splash: Splash, of drop: Drop) {
        let progress: Float = Float((now - splash.time).seconds) / splashTime
        guard progress < 1 else { return }
        var random: SeededRandom = drop.random
        for _ in 0..<4 {
            let angle: Float = splash.facing + random.float(in: -1.1...1.1)
            let reach: Float = random.float(in: 50...170) * stage.scale
            func flown(_ share: Float) -> PixelPoint {
                PixelPoint(
                    x: splash.position.x + sin(angle) * reach * share,
                    y: splash.position.y + (130 * stage.scale * share - cos(angle) * reach) * share)
            }
            shapes.append(
                .capsule(
                    from: flown(max(0, progress - 0.03)), to: flown(progress),
                    radius: radius * random.float(in: 0.7...1.2),
                    color: splash.color, opacity: drop.opacity * (1 - progress * progress)))
        }
    }

    package func markChanges(in damage: inout Damage) {
        trail.markChanges(in: &damage) { ink in
            for shape in shapes { ink.add(shape) }
        }
    }

    package func draw(on band: inout Band) {
        band.fill(backdrop)
        band.draw(shapes)
    }
}
