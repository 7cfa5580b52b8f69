import Glibc
import Raster

/// The outline of an umbrella, held at its origin, with a radius of 1. Its canopy is part of the unit circle.
enum Umbrella {
    /// How far above the origin the canopy ends, and how far to each side.
    static let hem: Float = 0.3
    static let halfWidth: Float = (1 - hem * hem).squareRoot()

    static let strokes: [(from: PixelPoint, to: PixelPoint)] = {
        var strokes: [(from: PixelPoint, to: PixelPoint)] = []
        func trace(steps: Int, _ path: (Float) -> PixelPoint) {
            for step in 0..<steps {
                strokes.append((path(Float(step) / Float(steps)), path(Float(step + 1) / Float(steps))))
            }
        }
        // The canopy's two edges, and the ribs between.
        for side: Float in [-1, -0.5, 0, 0.5, 1] {
            trace(steps: side == 0 ? 1 : 12) { PixelPoint(x: side * sin($0 * acos(hem)), y: -cos($0 * acos(hem))) }
        }
        for panel: Float in [-2, -1, 0, 1] {
            trace(steps: 6) { PixelPoint(x: (panel + $0) * halfWidth / 2, y: -hem - 0.36 * $0 * (1 - $0)) }
        }
        trace(steps: 1) { PixelPoint(x: 0, y: -1 - 0.09 * $0) }
        trace(steps: 1) { PixelPoint(x: 0, y: -hem + (0.4 + hem) * $0) }
        trace(steps: 8) { PixelPoint(x: 0.11 * (cos($0 * .pi) - 1), y: 0.4 + 0.11 * sin($0 * .pi)) }
        return strokes
    }()
}
