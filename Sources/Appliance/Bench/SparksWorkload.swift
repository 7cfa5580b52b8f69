import Raster
import Scenes
import Touch

/// Moving fingers in the sparks scene, mirrored, in steady state.
package final class SparksWorkload: Workload {
    package static let name: String = "sparks"
    package static let defaultCount: Int = 10
    package static let counts: ClosedRange<Int> = 0...Touch.contactLimit

    private static let warmFrames: Int = 300

    private let count: Int
    private let size: PixelSize
    private let scene: SparksScene

    package init(stage: Stage, settings: Settings, count: Int) {
        var mirrored: Settings = settings
        mirrored[SparksSettings.mirror] = true
        (self.count, size) = (count, stage.size)
        scene = SparksScene(stage: stage, settings: mirrored, start: .zero)
        for frame in -Self.warmFrames..<0 { prepare(frame: frame) }
    }

    package func prepare(frame: Int) {
        let now: Instant = Instant(seconds: Double(frame + Self.warmFrames) / 60)
        let palette: [Color] = FingerColors.standardPalette
        for finger in 0..<count {
            let place: PixelPoint = ScribbleWorkload.center(100 * finger + frame)
            let position: Fraction = Fraction(
                x: Double(place.x) / Double(size.width), y: Double(place.y) / Double(size.height))
            scene.receive(
                Touch(time: now, phase: now == .zero ? .began : .moved, id: finger, position: position),
                color: palette[finger % palette.count])
        }
        scene.advance(to: now)
    }

    package func draw(on band: inout Band) { scene.draw(on: &band) }
}
