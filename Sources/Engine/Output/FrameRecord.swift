import Scenes
import Touch

/// How the recent frames went, for `pond status` and the counter.
package struct FrameRecord: Sendable {
    private static let memory: Int = 600

    package private(set) var shown: Int = 0
    /// Frames that should have been drawn while the picture moved, and were not.
    package private(set) var missed: Int = 0
    package private(set) var drawTimes: Queue<Double> = Queue(capacity: memory)
    /// From a touch's timestamp to the flip that first shows it, in milliseconds.
    package private(set) var latencies: Queue<Double> = Queue(capacity: memory)
    /// Steady enough to read.
    package private(set) var smoothedDrawTime: Interval = .zero

    /// `intervals` is how many frames' time has passed since the last one began.
    mutating func noteGap(intervals: Double) { missed += max(0, Int(intervals + 0.25) - 1) }

    mutating func noteFrame(taking time: Interval) {
        drawTimes.append(time.milliseconds)
        smoothedDrawTime = smoothedDrawTime * 0.95 + time * 0.05
    }

    mutating func noteShown(latency: Interval?) {
        shown += 1
        if let latency { latencies.append(max(0, latency.milliseconds)) }
    }
}
