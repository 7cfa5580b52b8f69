import Glibc
import Raster

/// What lies still behind a scene's marks: one colour, or a picture that is painted once.
struct Background {
    /// The main colour.
    let color: Color
    private let picture: Picture?

    init(color: Color, picture: Picture? = nil) {
        self.color = color
        self.picture = picture
    }

    /// A dithered gradient over the whole pond, or the `plain` colour if there is none.
    init(gradient colors: [Color]?, stars: Double, plain: Color, stage: Stage) {
        guard let colors else {
            self.init(color: plain)
            return
        }
        let gradient = Gradient(colors)
        // The last colour rises in a low dome, like the glow after sunset, and the sides are a little darker.
        let sides = (0..<stage.size.width).map { (x: Int) -> Float in
            let across = (Float(x) + 0.5 - stage.pond.origin.x) / stage.pond.width - 0.56
            return min(0.4, across * across)
        }
        let left = Int(stage.pond.origin.x.rounded())
        let top = Int(stage.pond.origin.y.rounded())
        var picture = Picture(size: stage.size) { (x: Int, y: Int) in
            let down = (Float(y - top) + 0.5) / stage.pond.height
            return (gradient[down * (1 - 0.6 * sides[x])] * (1 - 0.5 * sides[x])).stored(x: x - left, y: y - top)
        }
        if stars > 0 { Self.paintStars(on: &picture, share: Float(stars), stage: stage) }
        self.init(color: gradient.middle, picture: picture)
    }

    /// At most one in each square of a grid over the pond. They pale towards the bottom.
    private static func paintStars(on picture: inout Picture, share: Float, stage: Stage) {
        let side = max(16, 44 * stage.scale)
        let origin = stage.pond.origin
        func squares(from start: Float, over length: Int) -> ClosedRange<Int> {
            Int(-start / side) - 2...Int((Float(length) - start) / side) + 1
        }
        for row in squares(from: origin.y, over: stage.size.height) {
            for column in squares(from: origin.x, over: stage.size.width) where scatter(column, row) < share {
                let center = PixelPoint(
                    x: origin.x + (Float(column) + scatter(column + 7919, row)) * side,
                    y: origin.y + (Float(row) + scatter(column, row + 7919)) * side)
                let rank = pow(scatter(column + 104_729, row), 4)
                let radius = max(1.4, (1.3 + 1.5 * rank) * stage.scale)
                let strength = (0.2 + 0.6 * rank) * (Float(row) * side / stage.pond.height).ramp(1, 0.1)
                for y in (Int(center.y - radius)..<Int(center.y + radius) + 1).clamped(to: 0..<stage.size.height) {
                    for x in (Int(center.x - radius)..<Int(center.x + radius) + 1).clamped(to: 0..<stage.size.width) {
                        let light = center.distance(to: PixelPoint(x: Float(x) + 0.5, y: Float(y) + 0.5)).ramp(
                            radius, 0)
                        picture[x, y] = Tone(stored: picture[x, y])
                            .mixed(with: Tone(0.84, 0.88, 1), by: light * strength).stored(x: 0, y: 0)
                    }
                }
            }
        }
    }

    func draw(on band: inout Band) {
        if let picture { band.fill(picture) } else { band.fill(color) }
    }
}
