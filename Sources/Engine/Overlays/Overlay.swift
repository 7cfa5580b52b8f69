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
