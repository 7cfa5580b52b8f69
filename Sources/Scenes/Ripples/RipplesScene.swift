import Raster
import Touch

/// Rings that spread from each finger and fade.
package final class RipplesScene: Scene {
    private struct Ripple {
        let center: PixelPoint
        let start: Instant
        let color: Color
    }

    package static let name: String = "ripples"
    package static let summary: String = "Rings spread from each finger in its own colour, and fade."
    package static let settings: [any AnySetting] = RipplesSettings.all
    package static let presets: [Preset: [String: String]] = RipplesSettings.presets

    /// Panels report up to 450 times a second; more ripples than this would only be a blur.
    private static let shortestGap: Interval = .milliseconds(8)

    private let stage: Stage
    private let speed: Float
    private let lifetime: Interval
    private let width: Float
    private let opacity: Float
    package let backdrop: Color
    private let crowding: RipplesSettings.Crowding
    private let shape: RipplesSettings.Outline
    private let colorCycle: Double
    private let drift: Drift?
    /// A ripple that starts further from the picture than this is not kept. With a fixed limit, or in a film, all are.
    private let horizon: Float
    private var life: FlatLife?
    private var limit: RippleLimit
    /// Oldest first.
    private var ripples: Queue<Ripple>
    private var lastBirths: [Int: Instant] = [:]
    private var rings: [Ring] = []
    private var squares: [Shape] = []
    private var trail: InkTrail
    /// From the first ripple since the pond was empty, to the end of the latest.
    private var busy: Range<Instant>
    package private(set) var presence: Float = 0

    package init(stage: Stage, settings: Settings, start: Instant) {
        self.stage = stage
        speed = Float(settings[RipplesSettings.speed]) * stage.scale
        lifetime = .seconds(settings[RipplesSettings.lifetime])
        width = Float(settings[RipplesSettings.width]) * stage.scale
        opacity = Float(settings[RipplesSettings.opacity])
        backdrop = settings[RipplesSettings.background]
        crowding = settings[RipplesSettings.crowding]
        shape = settings[RipplesSettings.shape]
        colorCycle = settings[RipplesSettings.colorCycle]
        drift = Drift(stage: stage, settings: settings)
        life = FlatLife(stage: stage, settings: settings, start: start)
        limit = RippleLimit(fixed: settings[RipplesSettings.limit])
        let reach: Float =
            speed * Float(lifetime.seconds) + width / 2 + (drift?.farthest(within: lifetime.seconds) ?? 0)
        horizon = stage.isLive && settings[RipplesSettings.limit] == nil ? reach : .infinity
        trail = InkTrail(size: stage.size)
        busy = start..<start
        ripples = Queue(capacity: limit.count)
        if shape == .circle { rings.reserveCapacity(limit.count) } else { squares.reserveCapacity(limit.count) }
        lastBirths.reserveCapacity(Touch.contactLimit)
    }

    package var isAtRest: Bool { ripples.isEmpty && life?.isAtRest != false }
    package var population: Int { ripples.count }

    package func receive(_ touch: Touch, color: Color) {
        life?.receive(touch, at: stage.pixel(at: touch.position))
        if touch.phase == .ended {
            lastBirths[touch.id] = nil
            return
        }
        if touch.phase == .moved, let last = lastBirths[touch.id], touch.happened - last < Self.shortestGap { return }
        lastBirths[touch.id] = touch.happened
        let since: Instant = touch.happened < busy.upperBound ? min(busy.lowerBound, touch.happened) : touch.happened
        busy = since..<max(busy.upperBound, touch.happened + lifetime)
        let center: PixelPoint = stage.pixel(at: touch.position)
        if stage.shows(center, reach: horizon) {
            ripples.append(Ripple(center: center, start: touch.happened, color: color))
        }
    }

    package func advance(to now: Instant) {
        life?.advance(to: now)
        while let oldest = ripples.first, ripples.count > limit.count || now - oldest.start >= lifetime {
            ripples.removeFirst()
        }
        presence = Float(min((now - busy.lowerBound).seconds / 0.4, (busy.upperBound - now).seconds).clamped(to: 0...1))
        if ripples.isEmpty { presence = 0 }
        rings.removeAll(keepingCapacity: true)
        squares.removeAll(keepingCapacity: true)
        for index in ripples.indices {
            let ripple: Ripple = ripples[index]
            let age: Double = max(0, (now - ripple.start).seconds)
            let strength: Float = crowding == .fade ? limit.strength(atRank: ripples.count - 1 - index) : 1
            let center: PixelPoint =
                drift?.center(from: ripple.center, birth: (ripple.start - busy.lowerBound).seconds, age: age)
                ?? ripple.center
            let radius: Float = speed * Float(age)
            // One on another screen keeps its rank, so that under a fixed limit all screens fade the same ripples.
            guard stage.shows(center, reach: radius + width / 2) else { continue }
            let hued: Color = colorCycle == 0 ? ripple.color : ripple.color.turningHue(by: colorCycle * age)
            let color: Color = hued.mixed(with: backdrop, by: Float(min(1, age / lifetime.seconds)))
            let cover: Float = opacity * strength
            switch shape {
            case .circle: rings.append(Ring(center: center, radius: radius, width: width, color: color, opacity: cover))
            case .square:
                squares.append(.square(center: center, radius: radius, width: width, color: color, opacity: cover))
            }
        }
    }

    package func markChanges(in damage: inout Damage) {
        life?.markChanges(in: &damage)
        trail.markChanges(in: &damage) { ink in
            for ring in rings { ink.add(ring) }
            for square in squares { ink.add(square) }
        }
    }

    package func draw(on band: inout Band) {
        band.fill(backdrop)
        band.draw(rings)
        band.draw(squares)
        life?.draw(on: &band)
    }

    package func adapt(toLoad load: Double) { limit.adapt(toLoad: load, population: population) }
    package var canThinOut: Bool { limit.canFall }
}
