import Config
import Engine
import Raster
import Scenes
import Services
import Tools
import Touch

extension Settings {
    /// From `section.key=value` texts, with any preset applied. A wrong one throws.
    package init(_ assignments: [String]) throws {
        self = try Configuration(assignments).settings
    }
}

/// Touches that a test spells out.
package struct Script: TouchSource {
    package private(set) var touches: [Touch] = []
    private var played: Int = 0

    package init() {}

    /// A finger that lands at `start`, follows `path` (given 0 to 1) and lifts.
    package func stroke(from start: Double, to end: Double, rate: Double = 60, along path: (Double) -> Fraction)
        -> Script
    {
        var script: Script = self
        let steps: Int = max(1, Int((end - start) * rate))
        for step in 0...steps {
            let share: Double = Double(step) / Double(steps)
            script.touches.append(
                Touch(
                    time: Instant(seconds: start + (end - start) * share),
                    phase: step == 0 ? .began : step == steps ? .ended : .moved, id: touches.count + 1,
                    position: path(share)))
        }
        script.touches.sort { $0.time < $1.time }
        return script
    }

    package func tap(x: Double = 0.5, y: Double = 0.5, at time: Double = 0, lasting length: Double = 0.05) -> Script {
        stroke(from: time, to: time + length, rate: 0) { _ in Fraction(x: x, y: y) }
    }

    package var nextTime: Instant? { played < touches.count ? touches[played].time : nil }

    package mutating func play(until end: Instant, _ receive: (Touch) throws -> Void) throws {
        while played < touches.count, touches[played].time <= end {
            try receive(touches[played])
            played += 1
        }
    }

    /// The film at `time`, reached in one step, or frame by frame at `fps`.
    package func film(
        at time: Double, fps: Double? = nil, size: PixelSize = PixelSize(width: 320, height: 200),
        _ assignments: [String] = [], threads: Int = 1
    ) throws -> OfflineRenderer {
        var script: Script = self
        let film: OfflineRenderer = try OfflineRenderer(
            size: size, settings: Settings(assignments), context: RenderContext(kernel: allKernels[0], threads: threads)
        )
        if let fps {
            for frame in 0..<Int(time * fps) {
                try film.advance(to: Instant(seconds: Double(frame) / fps), playing: &script)
            }
        }
        try film.advance(to: Instant(seconds: time), playing: &script)
        return film
    }
}
