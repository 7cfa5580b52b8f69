import Raster
import Scenes
import Touch

/// "Ripples: N" and the frame time, at the top left.
final class Counter: Overlay {
    /// Nil on a virtual clock, where the same arguments have to give the same pixels.
    var frameTime: Interval?
    let nextChange: Instant? = nil

    private var label: Label
    private var backdrop: Color = .white
    private var opacity: Float = 0
    private var wasVisible: Bool = false

    init?(stage: Stage) {
        guard let font = stage.font(points: 20) else { return nil }
        label = Label(font: font)
        label.makePlate(textWidth: label.width(of: "Ripples: 000000"), lineCount: 2)
        label.corner = (Int(8 * stage.scale), Int(8 * stage.scale))
    }

    var isVisible: Bool { opacity > 0 }

    func advance(to now: Instant, over scene: any Scene) {
        (backdrop, opacity) = (scene.backdrop, scene.presence)
        // Each piece is short enough for a string to hold it without allocating.
        label.clear()
        label.write("Ripples: ")
        label.write(String(scene.population))
        label.newLine()
        guard let frameTime else { return }
        let tenths: Int = Int(frameTime.milliseconds * 10 + 0.5)
        label.write(String(tenths / 10))
        label.write(".")
        label.write(String(tenths % 10))
        label.write(" ms")
    }

    func markChanges(in damage: inout Damage) {
        if wasVisible || opacity > 0 { label.mark(in: &damage) }
        wasVisible = opacity > 0
    }

    func draw(on band: inout Band) { label.draw(on: &band, over: backdrop, opacity: opacity) }
}
