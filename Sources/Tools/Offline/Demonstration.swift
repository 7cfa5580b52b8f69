import Glibc
import Services
import Touch

/// Seven seconds of a few fingers, for a picture when there is no screen or recording.
package struct Demonstration: TouchSource {
    private var touches: ArraySlice<Touch>

    package init() {
        var all: [Touch] = []
        func stroke(from start: Double, lasting length: Double, rate: Double, _ path: (Double) -> Fraction) {
            let id: Int = all.count + 1
            let steps: Int = max(1, Int(length * rate))
            for step in 0...steps {
                let share: Double = Double(step) / Double(steps)
                let phase: Touch.Phase = step == 0 ? .began : step == steps ? .ended : .moved
                all.append(
                    Touch(time: Instant(seconds: start + share * length), phase: phase, id: id, position: path(share)))
            }
        }
        stroke(from: 0, lasting: 7, rate: 30) { Fraction(x: 0.14 + 0.5 * $0, y: 0.52 - 0.26 * sin(5.6 * $0 + 0.2)) }
        stroke(from: 0.4, lasting: 6.5, rate: 30) {
            Fraction(x: 0.76 + 0.13 * cos(5 * $0), y: 0.42 - 0.24 * sin(5 * $0))
        }
        stroke(from: 1.6, lasting: 5.3, rate: 30) { Fraction(x: 0.1 + 0.3 * $0, y: 0.84 - 0.12 * sin(3.4 * $0)) }
        stroke(from: 2.8, lasting: 4, rate: 30) { Fraction(x: 0.92 - 0.22 * $0, y: 0.82 + 0.06 * sin(4 * $0)) }
        stroke(from: 3.6, lasting: 3.2, rate: 30) { Fraction(x: 0.4 + 0.15 * $0, y: 0.14 + 0.14 * $0 * $0) }
        touches = all.sorted { ($0.time, $0.id) < ($1.time, $1.id) }[...]
    }

    package var nextTime: Instant? { touches.first?.time }

    package mutating func play(until end: Instant, _ receive: (Touch) throws -> Void) throws {
        while let touch = touches.first, touch.time <= end { try receive(touches.removeFirst()) }
    }
}
