import Config
import Media
import Raster
import Scenes
import System

// From the `mask` section to a pond's outline.
extension Shore {
    /// Nil with no mask. May be slow.
    static func make(from settings: Settings, on stage: Stage) throws(Failure) -> Shore? {
        guard let shape = settings[MaskSettings.shape] else { return nil }
        let whole = SIMD2(Float(stage.size.width), Float(stage.size.height))
        let middle = whole * SIMD2(Float(settings[MaskSettings.x]), Float(settings[MaskSettings.y]))
        let box = whole * Float(settings[MaskSettings.size])
        let softness = Float(settings[MaskSettings.softness]) * stage.scale
        let shore: Shore?
        switch shape {
        case .circle, .rounded:
            let half = shape == .circle ? SIMD2(repeating: box.min() / 2) : box / 2
            let radius = min(
                half.min(), shape == .circle ? .infinity : Float(settings[MaskSettings.radius]) * stage.scale)
            shore = Shore(
                size: stage.size, softness: softness,
                depth: { point in
                    let beyond = SIMD2(abs(point.x - middle.x), abs(point.y - middle.y)) - half + radius
                    let corner = pointwiseMax(beyond, .zero)
                    return radius - (corner * corner).sum().squareRoot() - min(0, beyond.max())
                })
        case .picture(let path):
            shore = Shore(size: stage.size, softness: softness, water: try water(in: path, box: box, around: middle))
        }
        guard let shore else {
            throw Failure("the mask leaves no water, so it is not used. Make mask.size larger, or its picture bolder.")
        }
        return shore
    }

    private static func water(in path: String, box: SIMD2<Float>, around middle: SIMD2<Float>) throws(Failure)
        -> (PixelPoint) -> Float
    {
        // At a few pixels to each, the picture's smooth edge tells where the outline runs between them.
        let grain: Float = 3
        let size = PixelSize(width: max(1, Int(box.x / grain)), height: max(1, Int(box.y / grain)))
        let picture: Picture
        do { picture = try PictureFile.load(path, .within(size, keepsAlpha: true)) } catch {
            throw Failure("cannot use the mask '\(path.printable)': \(error)")
        }
        let isCutOut = picture.pixels.contains { $0 >> 24 < 128 }
        let whole = PixelRect(size: picture.size)
        return { point in
            let x = Int(((point.x - middle.x) / grain + Float(picture.size.width) / 2).rounded(.down))
            let y = Int(((point.y - middle.y) / grain + Float(picture.size.height) / 2).rounded(.down))
            guard whole.x.contains(x), whole.y.contains(y) else { return 0 }
            return isCutOut ? Float(picture[x, y] >> 24) / 255 : Color(rgb: picture[x, y]).lightness
        }
    }
}
