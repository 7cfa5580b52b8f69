import Media
import Raster
import Scenes
import System
import Touch

/// A quiet line at the foot of the screen, for a wall that has no keyboard to ask with.
final class Notice: Overlay {
    private static let fade: Interval = .milliseconds(700)

    private let stage: Stage
    private lazy var font: Font? = stage.font(points: 20)
    private var page: NoticeRound.Page?
    private var label: Label?
    private var now: Instant = .zero
    private var backdrop: Color = .white
    private var opacity: Float = 0
    private var hasChanged: Bool = false
    private var trail: InkTrail

    init(stage: Stage) {
        self.stage = stage
        trail = InkTrail(size: stage.size)
    }

    /// Nil takes the line away.
    func show(_ page: NoticeRound.Page?) {
        guard page != self.page else { return }
        self.page = page
        hasChanged = true
        label = nil
        guard let page, let font else { return }
        label = Label(
            font: font, text: page.text.printable, widest: stage.size.width * 9 / 10,
            lineLimit: max(1, stage.size.height * 3 / 5 / font.height - 1))
        guard let size = label?.size else { return }
        // High enough to clear a TV's overscan.
        label?.corner = ((stage.size.width - size.width) / 2, stage.size.height * 19 / 20 - size.height)
    }

    var isVisible: Bool { label != nil }

    var nextChange: Instant? {
        guard !hasChanged else { return now }
        guard let time = page?.time, label != nil else { return nil }
        return opacity < 1 ? now : max(now, time.upperBound - Self.fade)
    }

    func advance(to now: Instant, over scene: any Scene) {
        let time = page?.time ?? now..<now
        let margin = min(now - time.lowerBound, time.upperBound - now)
        let faded = Float((margin.seconds / Self.fade.seconds).clamped(to: 0...1))
        if label != nil && (faded != opacity || backdrop != scene.backdrop) { hasChanged = true }
        (self.now, backdrop, opacity) = (now, scene.backdrop, faded)
        if now >= time.upperBound { label = nil }
    }

    func markChanges(in damage: inout Damage) {
        guard hasChanged else { return }
        trail.markChanges(in: &damage) { label?.mark(in: &$0) }
        hasChanged = false
    }

    func draw(on band: inout Band) { label?.draw(on: &band, over: backdrop, opacity: opacity, cover: 0.95) }
}
