import Glibc
import Raster

/// What carries ripples' centres away: a steady current, gravity and gusts of wind.
struct Drift {
    /// Each gust: radians a second, radians a point across and down the pond, and its share of the peak.
    private static let gusts: [(pace: Double, across: Double, down: Double, share: SIMD2<Double>)] = [
        (0.55, -0.0021, 0.0006, SIMD2(0.58, 0)), (0.21, -0.0009, -0.0013, SIMD2(0.34, 0)),
        (0.37, 0.0011, -0.0017, SIMD2(0, 0.38)),
    ]

    private let current: SIMD2<Double>
    private let gravity: SIMD2<Double>
    private let wind: Double
    private let origin: PixelPoint
    private let scale: Float

    /// Nil when nothing drifts.
    init?(stage: Stage, settings: Settings) {
        (current, gravity) = (settings[RipplesSettings.current], settings[RipplesSettings.gravity])
        (wind, origin, scale) = (settings[RipplesSettings.wind], stage.pond.origin, stage.scale)
        if current == .zero && gravity == .zero && wind == 0 { return nil }
    }

    /// The most pixels that a centre can move along either axis.
    func farthest(within seconds: Double) -> Float {
        let (flow, pull): (Double, Double) = (max(abs(current.x), abs(current.y)), max(abs(gravity.x), abs(gravity.y)))
        return Float((flow + wind + pull * seconds / 2) * seconds) * scale
    }

    /// `birth` counts from when the pond was last empty, which screens that share a pond agree on.
    func center(from start: PixelPoint, birth: Double, age: Double) -> PixelPoint {
        var moved: SIMD2<Double> = current * age + gravity * (age * age / 2)
        if wind > 0 {
            let (x, y): (Double, Double) = (Double((start.x - origin.x) / scale), Double((start.y - origin.y) / scale))
            for gust in Self.gusts {
                let phase: Double = gust.pace * birth + gust.across * x + gust.down * y
                moved += gust.share * (wind * (sin(phase + gust.pace * age) - sin(phase)) / gust.pace)
            }
        }
        return PixelPoint(x: start.x + Float(moved.x) * scale, y: start.y + Float(moved.y) * scale)
    }
}
