import Media
import Raster
import Scenes
import Touch

/// Something shown over the scene. A frame takes the same three steps as a scene's.
protocol Overlay: AnyObject {
    func advance(to now: Instant, over scene: any Scene)
    func markChanges(in damage: inout Damage)
    func draw(on band: inout Band)
    /// False only when it would draw nothing.
    var isVisible: Bool { get }
    /// When it next looks different of its own accord; nil for never.
    var nextChange: Instant? { get }
}

extension Stage {
    /// Nil when no font is installed.
    func font(points: Float) -> Font? { Font(height: Int((points * scale).clamped(to: 8...200))) }
}

extension PixelRect {
    var center: PixelPoint {
        PixelPoint(x: Float(x.lowerBound + x.upperBound) / 2, y: Float(y.lowerBound + y.upperBound) / 2)
    }
}

extension Damage {
    mutating func add(_ box: PixelRect) {
        add(
            left: Float(box.x.lowerBound), top: Float(box.y.lowerBound), right: Float(box.x.upperBound),
            bottom: Float(box.y.upperBound))
    }
}

extension Band {
    mutating func draw(_ mask: Mask, centeredIn box: PixelRect, color: Color, opacity: Float) {
        draw(
            mask, left: box.x.lowerBound + (box.x.count - mask.size.width) / 2,
            top: box.y.lowerBound + (box.y.count - mask.size.height) / 2, color: color, opacity: opacity)
    }
}
