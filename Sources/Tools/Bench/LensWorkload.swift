import Raster
import Scenes
import Touch

/// Waves of ages spread over their first second, through a full-size picture.
package final class LensWorkload: Workload {
    package static let name: String = "lens"
    package static let defaultCount: Int = 10
    package static let counts: ClosedRange<Int> = 0...32

    private let count: Int
    private let lens: LensScene

    package init(stage: Stage, settings: Settings, count: Int) {
        self.count = count
        lens = LensScene(stage: stage, settings: settings, start: .zero)
    }

    package func prepare(frame: Int) {
        lens.pose(waves: count) { (ScribbleWorkload.center(100 * $0 + frame), (Float($0) + 0.5) / Float(count)) }
    }

    package func draw(on band: inout Band) { lens.draw(on: &band) }
}
