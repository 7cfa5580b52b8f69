import Media
import Raster
import Scenes
import Touch

/// A quiet line at the foot of the screen, for a wall that has no keyboard to ask with.
final class Notice: Overlay {
    private static let fade: Interval = .seconds(1)

    private let stage: Stage
    private lazy var font: Font? = stage.font(points: 18)
    private var texts: [String] = []
    private var label: Label?
    private var end: Instant = .zero
    private var now: Instant = .zero
    private var backdrop: Color = .white
    private var opacity: Float = 0
    private var hasChanged: Bool = false
    private var trail: InkTrail

    init(stage: Stage) {
        self.stage = stage
        trail = InkTrail(size: stage.size)
    }

    /// Shows the first of the texts, and how many follow. None takes the line away.
    func show(_ texts: [String], until end: Instant) {
        guard texts != self.texts || (end != self.end && !texts.isEmpty) else { return }
        (self.texts, self.end, hasChanged, label) = (texts, end, true, nil)
        guard let first = texts.first, let font else { return }
        let text: String = first.printable + (texts.count > 1 ? " ('pond doctor' lists \(texts.count - 1) more.)" : "")
        label = Label(font: font, text: text, widest: stage.size.width * 9 / 10)
        guard let size = label?.size else { return }
        // High enough to clear a TV's overscan.
        label?.corner = ((stage.size.width - size.width) / 2, stage.size.height * 19 / 20 - size.height)
    }

    var nextChange: Instant? { hasChanged ? now : label == nil ? nil : max(now, end - Self.fade) }

    func advance(to now: Instant, over scene: any Scene) {
        let faded: Float = Float(((end - now).seconds / Self.fade.seconds).clamped(to: 0...1))
        if label != nil && (faded != opacity || backdrop != scene.backdrop) { hasChanged = true }
        (self.now, backdrop, opacity) = (now, scene.backdrop, faded)
        if now >= end { label = nil }
    }

    func markChanges(in damage: inout Damage) {
        guard hasChanged else { return }
        trail.markChanges(in: &damage) { label?.mark(in: &$0) }
        hasChanged = false
    }

    func draw(on band: inout Band) { label?.draw(on: &band, over: backdrop, opacity: opacity) }
}
