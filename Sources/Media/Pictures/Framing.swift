import Raster

/// The size and the form that a picture is wanted in.
package enum Framing {
    /// Cropped to that size, and opaque.
    case covering(PixelSize)
    /// Whole, as large as fits. With `keepsAlpha` its colours are multiplied by its alpha.
    case within(PixelSize, keepsAlpha: Bool)

    var keepsAlpha: Bool { if case .within(_, true) = self { true } else { false } }

    /// `source` is upright.
    func size(for source: PixelSize) -> PixelSize {
        switch self {
        case .covering(let size): return size
        case .within(let box, _):
            let scale = min(Double(box.width) / Double(source.width), Double(box.height) / Double(source.height))
            return PixelSize(
                width: max(1, Int((Double(source.width) * scale).rounded())),
                height: max(1, Int((Double(source.height) * scale).rounded())))
        }
    }
}

extension Picture {
    /// In the middle of that size, with a dim blur of itself beside it.
    package func matted(to whole: PixelSize) -> Picture {
        guard whole != size else { return self }
        // Each enlarging rounds off the corners that the last one left.
        var mat = [10, 24, 60].reduce(self) { picture, rows in
            picture.resampled(covering: PixelSize(width: max(1, rows * whole.width / whole.height), height: rows))
        }.resampled(covering: whole, gain: 0.6)
        let left = (whole.width - size.width) / 2
        let top = (whole.height - size.height) / 2
        for y in 0..<size.height {
            for x in 0..<size.width { mat[left + x, top + y] = self[x, y] }
        }
        return mat
    }

    private func resampled(covering target: PixelSize, gain: Float = 1) -> Picture {
        var resampler = Resampler(from: size, orientation: Orientation(), covering: target)
        for y in 0..<size.height {
            resampler.add { x in
                let pixel = self[x, y]
                return SIMD4(Float(pixel >> 16 & 255), Float(pixel >> 8 & 255), Float(pixel & 255), 0) * gain
            }
        }
        return resampler.picture
    }
}
