import Raster
import Scenes
import Touch

/// One step and one frame of the water, under fingers that follow the scribble's path.
package final class WaterWorkload: Workload {
    package static let name: String = "water"
    package static let defaultCount: Int = 10
    package static let counts: ClosedRange<Int> = 0...Touch.contactLimit

    /// Five seconds.
    private static let warmUp: Int = 300

    private let scene: WaterScene
    private let size: PixelSize
    private let count: Int

    package init(stage: Stage, settings: Settings, count: Int) {
        (scene, size, self.count) = (WaterScene(stage: stage, settings: settings, start: .zero), stage.size, count)
        for frame in -Self.warmUp..<0 { moveFingers(frame: frame) }
        scene.advance(to: time(of: -1))
    }

    package func prepare(frame: Int) {
        moveFingers(frame: frame)
        scene.advance(to: time(of: frame))
    }

    package func draw(on band: inout Band) { scene.draw(on: &band) }

    /// Halfway between steps, so that every frame holds exactly one.
    private func time(of frame: Int) -> Instant { Instant(seconds: (Double(frame + Self.warmUp) + 0.5) / 60) }

    private func moveFingers(frame: Int) {
        let palette: [Color] = FingerColors.standardPalette
        for finger in 0..<count {
            let point: PixelPoint = ScribbleWorkload.center(100 * finger + frame)
            let place: Fraction = Fraction(
                x: Double(point.x) / Double(size.width), y: Double(point.y) / Double(size.height))
            scene.receive(
                Touch(
                    time: time(of: frame), phase: frame == -Self.warmUp ? .began : .moved, id: finger, position: place),
                color: palette[finger % palette.count])
        }
    }
}
