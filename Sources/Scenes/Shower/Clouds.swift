import Raster

/// A bank of plain, round clouds along the top of the pond. Its lengths are in `unit`s.
struct Clouds {
    /// The middle of the pond's top edge. All is laid out from there, so it carries on across screens.
    let mount: PixelPoint
    let unit: Float
    let color: Tone

    /// Where drops form.
    var outlet: PixelPoint { PixelPoint(x: mount.x, y: mount.y + 150 * unit) }

    func paint(on wall: inout Picture) {
        for y in (0..<max(0, Int(mount.y + 200 * unit))).clamped(to: 0..<wall.size.height) {
            for x in 0..<wall.size.width {
                let place = (Vector(Float(x), Float(y)) + 0.5 - Vector(mount)) / unit
                let cover = (depth(at: place - Vector(0, 30)) * unit + 0.5).clamped(to: 0...1)
                wall[x, y] = Tone(stored: wall[x, y]).mixed(with: color, by: cover).pixel(alpha: 1)
            }
        }
    }

    /// How far a place lies within the row of puffs, or above it.
    private func depth(at place: Vector) -> Float {
        let spacing: Float = 190
        let nearest = Int((place.x / spacing).rounded())
        var depth = 20 - place.y
        for puff in nearest - 1...nearest + 1 {
            let radius = spacing * (puff == 0 ? 0.64 : 0.6 + 0.16 * scatter(puff, 1))
            depth = max(depth, radius - (place - Vector(Float(puff) * spacing, 0)).length)
        }
        return depth
    }
}
