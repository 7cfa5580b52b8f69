import Scenes
import Touch

extension Compositor {
    /// Whether the scene wants a motion sensor.
    package var followsTilt: Bool { (scene as? SparksScene)?.followsTilt ?? false }

    /// Nil means that the sensor has gone.
    package func receive(_ tilt: Tilt?, at time: Instant) { (scene as? SparksScene)?.receive(tilt, at: time) }
}
