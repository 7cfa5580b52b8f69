import Raster
import Scenes
import Touch

/// Fingers that follow the scribble's path, a hundred frames apart.
struct BenchFingers {
    /// The five seconds before frame 0, which are not timed.
    static let warmUp: Range<Int> = -300..<0

    let count: Int
    let size: PixelSize

    func move(frame: Int, at time: Instant, on scene: any Scene) {
        let palette: [Color] = FingerColors.standardPalette
        let phase: Touch.Phase = frame == Self.warmUp.lowerBound ? .began : .moved
        for finger in 0..<count {
            let point: PixelPoint = ScribbleWorkload.center(100 * finger + frame)
            let position: Fraction = Fraction(
                x: Double(point.x) / Double(size.width), y: Double(point.y) / Double(size.height))
            scene.receive(
                Touch(time: time, phase: phase, id: finger, position: position), color: palette[finger % palette.count])
        }
    }
}
