import Media
import Raster
import Scenes
import System
import Touch

/// The code that a phone is pointed at, in the middle of the screen, or the reason why there is none.
final class InvitationCard: Overlay {
    struct Content: Equatable {
        let result: Result<Invitation, Failure>
        var time: Range<Instant>
    }

    static let fade: Interval = .milliseconds(400)
    private static let slate: Color = Color(rgb: 0x12262E)

    private(set) var frame: PixelRect?
    private let stage: Stage
    private var content: Content?
    /// From the back.
    private var shapes: [(mask: Mask, frame: PixelRect, color: Color)] = []
    private var texts: [(label: Label, color: Color)] = []
    private var now: Instant = .zero
    private var opacity: Float = 0
    private var hasChanged: Bool = false
    private var trail: InkTrail

    init(stage: Stage) {
        self.stage = stage
        trail = InkTrail(size: stage.size)
    }

    func show(_ content: Content?) {
        guard content != self.content else { return }
        let isNew = content?.result != self.content?.result
        self.content = content
        hasChanged = true
        guard isNew else { return }
        (shapes, texts, frame) = ([], [], nil)
        if let content { layOut(content.result) }
    }

    private func layOut(_ result: Result<Invitation, Failure>) {
        let short = Float(min(stage.size.width, stage.size.height))
        let unit = min(short / 520, 1.3 * stage.scale)
        let width = min(stage.size.width, Int(440 * unit))
        var y = Int(14 * unit)
        func write(_ text: String, size: Float, rgb: UInt32) {
            guard let font = Font(height: max(6, Int(size * unit))) else { return }
            var label = Label(font: font, text: text, widest: width - Int(8 * unit), lineLimit: 8)
            label.corner = ((stage.size.width - label.size.width) / 2, y - font.height / 4)
            texts.append((label, Color(rgb: rgb)))
            y += label.size.height - font.height / 2
        }
        func centered(width: Int, rows: Range<Int>) -> PixelRect {
            PixelRect(x: (stage.size.width - width) / 2..<(stage.size.width + width) / 2, y: rows)
        }
        switch result {
        case .success(let invitation):
            write("Point your phone's camera here", size: 22, rgb: 0xE8F3F6)
            if let code = QRCode(invitation.url) {
                let mask = code.mask(pitch: max(1, Int(300 * unit) / code.side))
                y += Int(10 * unit)
                let box = centered(width: mask.size.width, rows: y..<y + mask.size.height)
                shapes = [(Mask(roundedRectangle: mask.size, radius: 16 * unit), box, .white), (mask, box, Self.slate)]
                y += mask.size.height + Int(12 * unit)
            }
            write("Or open \(invitation.address)", size: 17, rgb: 0xA9C4CD)
            write("and type \(invitation.spacedCode)", size: 17, rgb: 0xA9C4CD)
            write("The phone has to be on the same Wi-Fi.", size: 15, rgb: 0xA9C4CD)
        case .failure(let failure):
            write("A phone cannot connect", size: 22, rgb: 0xE8F3F6)
            write(failure.description.printable.asSentence, size: 17, rgb: 0xA9C4CD)
        }
        write("Touch here to close", size: 15, rgb: 0x76D6FF)
        let height = y + Int(16 * unit)
        let top = max(0, (stage.size.height - height) / 2)
        for index in texts.indices { texts[index].label.corner.top += top }
        for (index, shape) in shapes.enumerated() {
            let rows = shape.frame.y.lowerBound + top..<shape.frame.y.upperBound + top
            shapes[index].frame = PixelRect(x: shape.frame.x, y: rows)
        }
        let plate = centered(width: width, rows: top..<top + height)
        shapes.insert((Mask(roundedRectangle: plate.size, radius: 28 * unit), plate, Self.slate), at: 0)
        frame = plate
    }

    func isHit(by touch: Touch) -> Bool {
        touch.phase == .began && frame?.contains(stage.pixel(at: stage.position(of: touch.position))) == true
    }

    var isVisible: Bool { frame != nil }

    var nextChange: Instant? {
        guard !hasChanged else { return now }
        return content.map { opacity < 1 ? now : max(now, $0.time.upperBound - Self.fade) }
    }

    func advance(to now: Instant, over scene: any Scene) {
        self.now = now
        guard let time = content?.time else { return }
        let margin = min(now - time.lowerBound, time.upperBound - now)
        let faded = Float((margin.seconds / Self.fade.seconds).clamped(to: 0...1))
        if faded != opacity { hasChanged = true }
        opacity = faded
    }

    func markChanges(in damage: inout Damage) {
        guard hasChanged else { return }
        hasChanged = false
        trail.markChanges(in: &damage) { ink in
            if let frame { ink.add(frame) }
        }
    }

    func draw(on band: inout Band) {
        guard let frame, band.rows.overlaps(frame.y) else { return }
        for shape in shapes { band.draw(shape.mask, centeredIn: shape.frame, color: shape.color, opacity: opacity) }
        for (label, color) in texts { label.drawText(on: &band, color: color, opacity: opacity) }
    }
}

extension String {
    /// A message that is worded to follow "pond: ", on its own.
    package var asSentence: String { prefix(1).uppercased() + dropFirst() }
}
