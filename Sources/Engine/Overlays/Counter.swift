import Media
import Raster
import Scenes
import System
import Touch

/// "Ripples: N" and the frame time, at the top left. Its pieces are set once, so that a frame allocates nothing.
final class Counter: Overlay {
    /// The first ten are the digits.
    private static let pieces: [String] = (0...9).map(String.init) + ["Ripples: ", ".", " ms"]

    /// Nil on a virtual clock, where the same arguments have to give the same pixels.
    var frameTime: Interval?
    private(set) var nextChange: Instant?
    private let frame: PixelRect
    private let plate: Mask
    private let height: Int
    private let masks: Supply<Float, [Mask]>
    private var placed: [(piece: Int, left: Int, top: Int)] = []
    private var backdrop: Color = .white
    private var opacity: Float = 0
    private var wasVisible: Bool = false

    init(stage: Stage, work: any BackgroundWork) {
        let corner = Int(8 * stage.scale)
        height = Int(stage.textHeight(points: 20))
        frame = PixelRect(x: corner..<corner + 9 * height, y: corner..<corner + height * 18 / 5)
        plate = Mask(roundedRectangle: frame.size, radius: 0.8 * Float(height))
        placed.reserveCapacity(64)
        masks = Supply(work: work) { height in
            let typesetter = try? Typesetter()
            return Counter.pieces.map { typesetter.mask(of: $0, height: height, widest: 2000) }
        }
        masks.onArrival = { [unowned self] in nextChange = .zero }
        masks.order(Float(height))
    }

    var isVisible: Bool { opacity > 0 }

    func advance(to now: Instant, over scene: any Scene) {
        backdrop = scene.backdrop
        opacity = scene.presence
        nextChange = nil
        placed.removeAll(keepingCapacity: true)
        guard let masks = masks.product else { return }
        let start = SIMD2(frame.x.lowerBound + height * 4 / 5, frame.y.lowerBound + height * 2 / 5)
        var pen = start
        write(piece: 10, of: masks, at: &pen)
        write(number: scene.population, of: masks, at: &pen)
        guard let tenths = frameTime.map({ Int($0.milliseconds * 10 + 0.5) }) else { return }
        pen = SIMD2(start.x, start.y + height * 7 / 5)
        write(number: tenths / 10, of: masks, at: &pen)
        write(piece: 11, of: masks, at: &pen)
        write(piece: tenths % 10, of: masks, at: &pen)
        write(piece: 12, of: masks, at: &pen)
    }

    // No local function, as Swift 6.0 would put the pen that it changes on the heap.
    private func write(piece: Int, of masks: [Mask], at pen: inout SIMD2<Int>) {
        // Digits share one width, so that a changing number does not shake.
        let width = piece < 10 ? height * 3 / 5 : masks[piece].size.width - height / 4
        if pen.x + width < frame.x.upperBound {
            placed.append((piece, pen.x + (width - masks[piece].size.width) / 2, pen.y))
        }
        pen.x += width
    }

    private func write(number: Int, of masks: [Mask], at pen: inout SIMD2<Int>) {
        if number >= 10 { write(number: number / 10, of: masks, at: &pen) }
        write(piece: max(0, number) % 10, of: masks, at: &pen)
    }

    func markChanges(in damage: inout Damage) {
        if wasVisible || isVisible { damage.add(frame) }
        wasVisible = isVisible
    }

    func draw(on band: inout Band) {
        guard band.rows.overlaps(frame.y), let masks = masks.product else { return }
        band.draw(plate, centeredIn: frame, color: backdrop, opacity: 0.8 * opacity)
        for (piece, left, top) in placed {
            band.draw(masks[piece], left: left, top: top, color: backdrop.ink, opacity: opacity)
        }
    }
}
