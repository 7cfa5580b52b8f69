import Raster
import Touch

/// The mark under each finger: a soft light in the style `glow`, and otherwise a disc.
struct Spots {
    private let stage: Stage
    private let radius: Float
    private let isSoft: Bool
    private let edge: Float
    private var lights: FingerLights
    private var marks: Marks

    /// Nil if `width`, in points, is 0. A black `edge`, in points too, keeps a disc apart from marks of its colour.
    init?(width: Double, style: MarkStyle, edge: Float = 0, stage: Stage) {
        guard width > 0 else { return nil }
        self.stage = stage
        radius = Float(width) * stage.scale / 2
        self.edge = edge * stage.scale
        isSoft = style == .glow
        lights = FingerLights(reach: 40 * stage.scale, shortest: .milliseconds(600), fade: isSoft ? 1.8 : 0.8)
        marks = isSoft ? Marks(glows: 3 * FingerLights.capacity) : Marks(shapes: 2 * FingerLights.capacity)
    }

    var isAtRest: Bool { lights.all.isEmpty }

    mutating func receive(_ touch: Touch, at position: PixelPoint, color: Color) {
        lights.receive(touch, at: position, color: color)
    }

    mutating func carryOn(from old: Spots?) {
        if let old { lights.carryOn(from: old.lights, ratio: stage.ratio(to: old.stage.size)) }
    }

    mutating func advance(to now: Instant, calm: Float, backdrop: Color) {
        lights.removeFaded(at: now)
        marks.removeAll()
        for light in lights.all {
            let (center, own, level) = lights.look(of: light, at: now)
            guard stage.shows(center, reach: radius + edge) else { continue }
            // However calm the scene, a finger stays well in sight.
            let color = own.calmed(by: 0.4 * calm, over: backdrop)
            if isSoft {
                let size = radius * (0.5 + 0.5 * level)
                marks.addLight(at: center, radius: size, color: color.deepened, strength: 0.55 * level)
                marks.addLight(at: center, radius: 0.45 * size, color: color, strength: 0.8 * level)
                marks.addLight(at: center, radius: 0.2 * size, color: color.paled(by: 0.5), strength: 0.9 * level)
            } else {
                let opacity = min(1, 8 * level)
                if edge > 0 {
                    marks.shapes.append(
                        .disc(center: center, radius: (radius + edge) * level, color: .black, opacity: opacity))
                }
                marks.shapes.append(.disc(center: center, radius: radius * level, color: color, opacity: opacity))
            }
        }
    }

    func add(to ink: inout Damage) { marks.add(to: &ink) }
    func draw(on band: inout Band) { marks.draw(on: &band) }
}
