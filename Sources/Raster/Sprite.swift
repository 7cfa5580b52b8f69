/// Where a small picture is shown. The picture's colours are multiplied by its alpha, and its border is clear.
@usableFromInline package struct Sprite: Sendable {
    @usableFromInline let left: Float
    @usableFromInline let top: Float
    @usableFromInline let right: Float
    @usableFromInline let bottom: Float
    /// The picture's pixels for each of the screen's.
    @usableFromInline let step: Float
    @usableFromInline let opacity: Float

    /// `size` is the picture's, and `scale`, from 0.1 to 1, shrinks it.
    package init(size: PixelSize, center: PixelPoint, scale: Float, opacity: Float) {
        let scale: Float = scale.clamped(to: 0.1...1)
        let near: ClosedRange<Float> = -Ring.farthest...Ring.farthest
        left = center.x.clamped(to: near) - Float(size.width) * scale / 2
        top = center.y.clamped(to: near) - Float(size.height) * scale / 2
        (right, bottom) = (left + Float(size.width) * scale, top + Float(size.height) * scale)
        (step, self.opacity) = (1 / scale, opacity.clamped(to: 0...1))
    }
}

extension Band {
    /// Draws `picture` at each of the places, in order, over what is there.
    package mutating func draw(_ picture: Picture, at sprites: [Sprite]) {
        picture.withTexture { texture in
            withLines(covers: false) { kernel, lines in
                for sprite in sprites { kernel.draw(texture, at: sprite, on: lines) }
            }
        }
    }
}

extension Damage {
    package mutating func add(_ sprite: Sprite) {
        add(left: sprite.left - 1, top: sprite.top - 1, right: sprite.right + 1, bottom: sprite.bottom + 1)
    }
}
