/// Where a picture is shown in a colour of choice, on whole pixels.
///
/// The picture's red says how much of the colour a pixel takes, and its green how much white. Both are multiplied by
/// its alpha, and `margin` columns on either side are clear.
@usableFromInline package struct Stamp: Sendable {
    package static let margin: Int = 16

    @usableFromInline let left: Int
    @usableFromInline let top: Int
    @usableFromInline let width: Int
    @usableFromInline let height: Int
    @usableFromInline let paint: Paint
    @usableFromInline let opacity: Int16

    /// `size` is the picture's.
    package init(size: PixelSize, corner: PixelPoint, color: Color, opacity: Float) {
        left = Int((corner.x + 0.5).clamped(to: -Ring.farthest...Ring.farthest).rounded(.down))
        top = Int((corner.y + 0.5).clamped(to: -Ring.farthest...Ring.farthest).rounded(.down))
        width = size.width
        height = size.height
        paint = Paint(Color.black.mixed(with: color, by: opacity.clamped(to: 0...1)))
        self.opacity = Int16(opacity.clamped(to: 0...1) * 32767)
    }
}

extension Band {
    /// Draws `picture` at each of the places, in order, over what is there.
    package mutating func draw(_ picture: Picture, at stamps: [Stamp]) {
        let rows = rows
        guard stamps.contains(where: { $0.top < rows.upperBound && $0.top + $0.height > rows.lowerBound }) else {
            return
        }
        picture.withTexture { texture in
            withLines(covers: false) { kernel, lines in
                for stamp in stamps {
                    precondition(stamp.width == picture.size.width && stamp.height == picture.size.height)
                    kernel.draw(texture.pixels, at: stamp, on: lines)
                }
            }
        }
    }
}

extension Damage {
    package mutating func add(_ stamp: Stamp) {
        add(
            left: Float(stamp.left + Stamp.margin), top: Float(stamp.top),
            right: Float(stamp.left + stamp.width - Stamp.margin), bottom: Float(stamp.top + stamp.height))
    }
}
