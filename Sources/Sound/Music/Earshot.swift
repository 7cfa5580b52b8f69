import Raster
import Scenes
import Touch

/// This screen's part of the pond. What happens beyond it is for a neighbour to sound.
package struct Earshot: Sendable {
    private let size: PixelSize
    private let pond: (origin: PixelPoint, width: Float, height: Float)

    /// As a `Stage` has them.
    package init(size: PixelSize, pond: (origin: PixelPoint, width: Float, height: Float)) {
        self.size = size
        self.pond = pond
    }

    package init(_ stage: Stage) { self.init(size: stage.size, pond: stage.pond) }

    /// As a fraction of this screen; nil beyond it.
    func place(of point: PixelPoint) -> Fraction? {
        // A touch on the very edge may have been rounded to just outside.
        guard point.x > -1, point.y > -1, point.x < Float(size.width + 1), point.y < Float(size.height + 1) else {
            return nil
        }
        return Fraction(x: Double(point.x) / Double(size.width), y: Double(point.y) / Double(size.height)).clamped
    }

    func place(of position: Fraction) -> Fraction? {
        place(
            of: PixelPoint(
                x: pond.origin.x + Float(position.x) * pond.width, y: pond.origin.y + Float(position.y) * pond.height))
    }
}
