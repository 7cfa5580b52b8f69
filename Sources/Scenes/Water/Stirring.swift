import Glibc
import Raster
import Touch

/// What fingers do to the water: taps that ring on, wakes, and dye. Lengths are pixels, and times the pond's seconds.
struct Stirring {
    /// The water bobs for a while where it was struck, and each bob sends out a ring.
    private struct Tap {
        let place: Vector
        let strength: Float
        var age: Float = 0
    }

    private struct Finger {
        let id: Int
        let color: Color
        var place: Vector
        /// Where the last step left it.
        var reached: Vector
        /// Its smoothed speed in pixels a step, since panels do not report once a step.
        var pace: Float = 0
        var travel: Float = 0
        var age: Float = 0
        var isDown: Bool = true
    }

    private static let tapLife: Float = 4.4

    /// 1 where a point is 1.35 pixels, as at 1080p.
    private let zoom: Float
    private let splash: Float
    private let hasDye: Bool
    /// The pixels that are simulated.
    private let area: PixelRect
    private var taps: Queue<Tap> = Queue(capacity: 256)
    private var fingers: [Finger] = []
    /// The strength of recent taps.
    private var commotion: Float = 0

    init(area: PixelRect, zoom: Float, splash: Float, hasDye: Bool) {
        (self.area, self.zoom, self.splash, self.hasDye) = (area, zoom, splash, hasDye)
        fingers.reserveCapacity(2 * Touch.contactLimit)
    }

    var isTouched: Bool { !fingers.isEmpty }
    var tapCount: Int { taps.count }
    /// 1 for a lone finger, and less for many. Busy water is held back, or it would flicker.
    var calm: Float { min(1, powf(2.5 / max(commotion, 1), 0.5)) }

    mutating func receive(_ touch: Touch, at place: Vector, color: Color) {
        if touch.phase == .began {
            tap(at: place, strength: 1, share: max(calm, 0.35))
            guard fingers.count < 2 * Touch.contactLimit else { return }
            fingers.append(Finger(id: touch.id, color: color, place: place, reached: place))
        } else if let index = fingers.lastIndex(where: { $0.id == touch.id }) {
            (fingers[index].place, fingers[index].isDown) = (place, touch.phase == .moved)
        }
    }

    mutating func step(waves: WaveField, dye: DyeField) {
        commotion *= 1 - StepClock.seconds / 2
        for index in fingers.indices { drag(index, waves: waves, dye: dye) }
        fingers.removeAll { !$0.isDown }
        while let oldest = taps.first, oldest.age >= Self.tapLife { taps.removeFirst() }
        for index in taps.indices {
            taps[index].age += StepClock.seconds
            let age: Float = taps[index].age
            // The bobbing slows, so the outer rings are the finest, as on real water.
            let turns: Float = 0.12 + 1.25 * age + 0.85 * (1 - expf(-age / 0.9))
            let swing: Float = expf(-age / 1.45) * age.ramp(Self.tapLife, 2.5) * sinf(2 * .pi * turns)
            press(waves, at: taps[index].place, width: 9, pressure: 60 * taps[index].strength * swing)
        }
    }

    mutating func carryOn(from old: Stirring, ratio: Vector) {
        taps.removeAll()
        for tap in old.taps { taps.append(Tap(place: tap.place * ratio, strength: tap.strength, age: tap.age)) }
        fingers.removeAll(keepingCapacity: true)
        for var finger in old.fingers {
            finger.place *= ratio
            finger.reached *= ratio
            finger.pace *= ratio.x
            finger.travel *= ratio.x
            fingers.append(finger)
        }
        commotion = old.commotion
    }

    /// Forgets the taps, after a gap in time.
    mutating func settle() {
        while !taps.isEmpty { taps.removeFirst() }
        commotion = 0
    }

    private mutating func tap(at place: Vector, strength: Float, share: Float) {
        // A crowd at the far end of a shared pond neither calms this water nor pushes out its taps.
        guard area.contains(place.point) else { return }
        taps.append(Tap(place: place, strength: strength * share))
        commotion += strength
    }

    private mutating func drag(_ index: Int, waves: WaveField, dye: DyeField) {
        var finger: Finger = fingers[index]
        let path: Vector = finger.place - finger.reached
        finger.pace += (min(path.length, 60 * zoom) - finger.pace) * 0.3
        let pace: Float = finger.pace / (4 * zoom)
        // Past ten fingers they share the stamps, so that a step's work is bounded.
        let most: Float = (240 / Float(fingers.count)).clamped(to: 3...24)
        let stamps: Int = Int(min(most, path.length / (8 * zoom))) + 1
        let pressure: Float = 26 * min(pace, pace.squareRoot()) / Float(stamps)
        for stamp in 1...stamps {
            let place: Vector = finger.reached + path * (Float(stamp) / Float(stamps))
            if pressure > 0.01 { press(waves, at: place, width: 10, pressure: pressure) }
            guard hasDye else { continue }
            let amount: Float = finger.age == 0 ? 0.8 : 0.05 + min(0.3, path.length / Float(stamps) / (30 * zoom))
            dye.release(finger.color, at: place.point, radius: (finger.age == 0 ? 56 : 36) * zoom, amount: amount)
        }
        finger.travel += path.length
        if finger.travel > 110 * zoom {
            finger.travel = 0
            tap(at: finger.place, strength: 0.28, share: calm)
        }
        (finger.reached, finger.age) = (finger.place, finger.age + StepClock.seconds)
        fingers[index] = finger
    }

    private func press(_ waves: WaveField, at place: Vector, width: Float, pressure: Float) {
        waves.press(at: place.point, width: width * zoom, pressure: pressure * splash * zoom * zoom * zoom)
    }
}
