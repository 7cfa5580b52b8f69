import Glibc
import Raster
import Scenes

/// Rings of every age along a looping path, as one scribbling finger leaves them.
package final class ScribbleWorkload: Workload {
    package static let name: String = "scribble"
    package static let defaultCount: Int = 1000
    package static let counts: ClosedRange<Int> = 0...1_000_000

    private let count: Int
    private var rings: [Ring] = []

    package init(stage: Stage, settings: Settings, count: Int) {
        self.count = count
        rings.reserveCapacity(count)
    }

    /// The path, which the other workloads' fingers follow too.
    package static func center(_ k: Int) -> PixelPoint {
        PixelPoint(x: Float(960 + 700 * sin(0.013 * Double(k))), y: Float(540 + 400 * sin(0.0221 * Double(k))))
    }

    package func prepare(frame: Int) {
        let palette: [Color] = FingerColors.standardPalette
        rings.removeAll(keepingCapacity: true)
        for index in 0..<count {
            let age: Float = 1 - (Float(index) + 0.5) / Float(count)
            let color: Color = palette[(index + frame) % palette.count].mixed(with: .white, by: age)
            rings.append(
                Ring(center: Self.center(index + frame), radius: 560 * age, width: 2, color: color, opacity: 0.5))
        }
    }

    package func draw(on band: inout Band) {
        band.fill(.white)
        band.draw(rings)
    }
}
