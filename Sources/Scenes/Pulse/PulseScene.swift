import Raster
import Touch

/// Concentric circles that beat outwards, at the centre and under each finger.
package final class PulseScene: Scene {
    package static let name: String = "pulse"
    package static let summary: String = "Circles beat outwards at the centre, and under each finger."
    package static let settings: [any AnySetting] = PulseSettings.all
    package static let presets: [Preset: [String: String]] = PulseSettings.presets

    private let stage: Stage
    private let count: Int
    private let interval: Interval
    private let ease: Double
    /// Nil when only fingers carry a pulse.
    private let centerSize: Float?
    private let fingerSize: Float
    private let style: PulseSettings.Style
    private let tint: Color
    private let opacity: Float
    private let width: Float
    package let backdrop: Color
    private let start: Instant
    private var wakefulness: Wakefulness
    private var marks: FingerMarks
    private var discs: [Shape] = []
    private var rings: [Ring] = []
    private var trail: InkTrail
    package private(set) var isAtRest: Bool

    package init(stage: Stage, settings: Settings, start: Instant) {
        (self.stage, self.start) = (stage, start)
        count = settings[PulseSettings.count]
        interval = .seconds(settings[PulseSettings.interval])
        ease = settings[PulseSettings.ease]
        let size: Float? = settings[PulseSettings.size].map { Float($0) * stage.scale }
        centerSize = settings[PulseSettings.animate] ? size ?? min(stage.pond.width, stage.pond.height) : nil
        fingerSize = Float(settings[PulseSettings.fingerSize]) * stage.scale
        style = settings[PulseSettings.style]
        tint = settings[PulseSettings.tint]
        opacity = Float(settings[PulseSettings.opacity])
        width = Float(settings[PulseSettings.width]) * stage.scale
        backdrop = settings[PulseSettings.background]
        wakefulness = Wakefulness(settings: settings, start: start)
        // A tap beats once, all the way out.
        marks = FingerMarks(shortest: min(interval * (Double(count) - 0.5), .seconds(5)), fade: 0.3)
        trail = InkTrail(size: stage.size)
        isAtRest = centerSize == nil
        discs.reserveCapacity(64 * count)
        rings.reserveCapacity(64 * count)
    }

    package var population: Int { discs.count + rings.count }

    package func receive(_ touch: Touch, color: Color) {
        wakefulness.stir(at: touch.time)
        marks.receive(touch, at: stage.pixel(at: touch.position), color: color)
        isAtRest = false
    }

    package func advance(to now: Instant) {
        discs.removeAll(keepingCapacity: true)
        rings.removeAll(keepingCapacity: true)
        marks.removeFaded(at: now)
        if let centerSize {
            // The first circle eases in by itself at the start; after a rest the whole pulse has to.
            let strength: Float = now - start < .seconds(1) ? 1 : wakefulness.strength(at: now, fade: 1)
            addPulse(at: stage.pixel(at: .center), size: centerSize, color: tint, age: now - start, strength: strength)
        }
        for mark in marks.all where stage.shows(mark.position, reach: fingerSize / 2) {
            addPulse(
                at: mark.position, size: fingerSize, color: mark.color, age: now - mark.landed,
                strength: marks.strength(of: mark, at: now), isFinger: true)
        }
        isAtRest = marks.all.isEmpty && population == 0 && (centerSize == nil || !wakefulness.isAwake(at: now))
    }

    /// How far circle `index` shows, from 0 to 1. The smallest, `count` − 1, comes first and stays.
    private func visibility(of index: Int, age: Interval) -> Float {
        let period: Int64 = interval.nanoseconds * Int64(count)
        let isFirstBeat: Bool = age.nanoseconds < period
        if index == count - 1 && !isFirstBeat { return 1 }
        let steps: Double = Double(max(0, age.nanoseconds) % period) / Double(interval.nanoseconds)
        func progress(_ steps: Double) -> Float { ease > 0 ? eased(steps / ease) : steps >= 0 ? 1 : 0 }
        return max(progress(steps - Double(count - 1 - index)), isFirstBeat ? 0 : 1 - progress(steps))
    }

    private func addPulse(
        at center: PixelPoint, size: Float, color: Color, age: Interval, strength: Float, isFinger: Bool = false
    ) {
        for index in 0..<count {
            // However slow the beat, a finger is answered at once.
            let shown: Float = strength * (isFinger && index == count - 1 ? 1 : visibility(of: index, age: age))
            guard shown > 0 else { continue }
            let radius: Float = size / Float(2 * (index + 1))
            if style == .solid {
                discs.append(.disc(center: center, radius: radius, color: color, opacity: opacity * shown))
            } else {
                let line: Float = min(width, radius)
                rings.append(Ring(center: center, radius: radius - line / 2, width: line, color: color, opacity: shown))
            }
        }
    }

    package func markChanges(in damage: inout Damage) {
        trail.markChanges(in: &damage) { ink in
            for disc in discs { ink.add(disc) }
            for ring in rings { ink.add(ring) }
        }
    }

    package func draw(on band: inout Band) {
        band.fill(backdrop)
        band.draw(discs)
        band.draw(rings)
    }
}
