import Raster

/// What every finger's ink has in common in one step.
struct InkBrush {
    /// 1 where a point is 1.35 pixels, as at 1080p.
    var zoom: Float
    var curl: Float
    var shimmer: Float
    /// Whether ink is either solid or not there.
    var isSolid: Bool
    /// From 0 to 1. Calm ink comes in broad and soft, with no stripes to flicker past.
    var calm: Float = 0
    /// The step, in the water's time and in real time.
    var seconds: Float = StepClock.seconds
    var realSeconds: Float = StepClock.seconds

    /// A density, as the style shows it.
    func thin(_ density: Float) -> Float { isSolid ? density.ramp(0.17, 0.4) : density }

    /// A neighbouring hue, for a `lean` from −1 to 1. A yellow leans less and only to amber, or it would turn olive.
    func shade(_ color: Color, by lean: Float) -> Color {
        let yellowness = (min(color.red, color.green) - color.blue).ramp(0.1, 0.45)
        let held = lean.mixed(with: 0.35 * lean - 0.3, by: yellowness)
        return color.turningHue(by: Double(0.046 * shimmer * held))
    }
}
