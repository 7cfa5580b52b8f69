import Glibc
import Raster

/// Wisteria that hangs from the top of the pond, in layers that fade into the steam. Its lengths are in `unit`s.
struct Wisteria {
    private struct Layer {
        /// How large its flowers are, and how far apart.
        let size: Float
        let spacing: Float
        /// The width of an edge. What is further off is out of focus.
        let blur: Float
        /// The share of its colour that the steam leaves.
        let clarity: Float
        let salt: Int
    }

    private static let layers: [Layer] = [
        Layer(size: 0.62, spacing: 37, blur: 5, clarity: 0.27, salt: 100),
        Layer(size: 0.8, spacing: 58, blur: 2.4, clarity: 0.55, salt: 200),
        Layer(size: 1, spacing: 104, blur: 0, clarity: 1, salt: 300),
    ]
    /// Of the middle flower, which drips.
    private static let drippingLength: Float = 170

    /// The middle of the pond's top edge. All is laid out from there, so it carries on across screens.
    let mount: PixelPoint
    let unit: Float
    let colors: Gradient
    let steam: Tone

    /// Where drops form.
    var outlet: PixelPoint { PixelPoint(x: mount.x, y: mount.y + Self.drippingLength * unit) }

    func paint(on wall: inout Picture) {
        for layer in Self.layers {
            let pitch = layer.spacing * unit
            let columns = Int(-mount.x / pitch) - 3...Int((Float(wall.size.width) - mount.x) / pitch) + 3
            for column in columns { paintFlower(column, of: layer, on: &wall) }
            for column in columns {
                for spray in 0..<2 { paintLeaves(2 * column + spray, of: layer, on: &wall) }
            }
        }
    }

    /// A tapering cluster, open at the top and in bud at the tip.
    private func paintFlower(_ column: Int, of layer: Layer, on wall: inout Picture) {
        func chance(_ number: Int) -> Float { scatter(column, layer.salt + number) }
        let drips = column == 0 && layer.size == 1
        let x = (Float(column) + (drips ? 0 : 0.7 * chance(0) - 0.35)) * layer.spacing
        // They are shortest in the middle, as under an arch.
        let arch = 0.5 - 0.5 * cosf(x / 225)
        let length = drips ? Self.drippingLength : 85 + 130 * arch + 105 * chance(1) + 70 * (1 - layer.size)
        let color = colors[chance(2)]
        let count = Int(length / layer.size * 0.42)
        for petal in (0..<count).reversed() {
            func luck(_ number: Int) -> Float { scatter(column &* 4099 &+ petal, layer.salt + number) }
            let down = Float(petal) / Float(count - 1)
            let open = down.ramp(1.08, 0.25)
            // The golden angle spreads them evenly round the stem.
            let turn = 2.39996 * Float(petal) + luck(3)
            let side = sinf(turn)
            let sway = drips ? 0 : 7 * sinf(3 * down + 6 * chance(4))
            let spread: Float = layer.size * (4 + 29 * open) * (0.55 + 0.45 * luck(5))
            let place = Vector(x + sway + side * spread, length * down - 6)
            let light: Float = 0.8 + 0.12 * cosf(turn) + 0.14 * luck(6)
            let tone = steam.mixed(with: color, by: light * (0.55 + 0.45 * place.y.ramp(0, 90)))
            paintOval(
                at: place, angle: .pi / 2 - side * (0.35 + 0.6 * open) + 0.9 * (luck(7) - 0.5),
                radii: Vector(4.2 + 4.6 * open, 2.2 + 4.4 * open) * layer.size,
                from: tone.mixed(with: Tone(repeating: color.max()), by: 0.7 * open * luck(8)), to: tone * 0.86,
                of: layer, on: &wall)
        }
    }

    /// A drooping stalk, with leaflets in pairs.
    private func paintLeaves(_ number: Int, of layer: Layer, on wall: inout Picture) {
        func chance(_ kind: Int) -> Float { scatter(number, layer.salt + 20 + kind) }
        var place = Vector((Float(number) + chance(0)) * layer.spacing / 2, -16)
        var heading = .pi / 2 + (number & 1 == 0 ? 1 : -1) * (0.7 + 0.7 * chance(1))
        let green = Tone(rgb: 0x1C3450).mixed(with: Tone(rgb: 0x4A8480), by: chance(2)) * colors[0.5].max()
        let pairs = 4 + Int(3 * chance(3))
        for pair in 0...pairs {
            let step = Vector(angle: heading) * 17 * layer.size
            paintOval(
                at: place + step / 2, angle: heading, radii: Vector(11, 0.9) * layer.size, from: green * 0.6,
                to: green * 0.6, of: layer, on: &wall)
            place += step
            for spread: Float in pair == pairs ? [0] : [-0.85, 0.85] {
                let angle = (heading + spread).mixed(with: .pi / 2, by: 0.2)
                paintOval(
                    at: place + Vector(angle: angle) * 15 * layer.size, angle: angle,
                    radii: Vector(16, 5) * layer.size, from: green * 0.6, to: green * 1.1, of: layer, on: &wall)
            }
            heading = heading.mixed(with: .pi / 2, by: 0.14)
        }
    }

    /// A petal or a leaf, shaded from its stalk to its point.
    private func paintOval(
        at place: Vector, angle: Float, radii: Vector, from base: Tone, to tip: Tone, of layer: Layer,
        on wall: inout Picture
    ) {
        let center = Vector(mount) + place * unit
        let edge = max(1.2, layer.blur * unit)
        let reach = radii.max() * unit + edge
        let axis = Vector(angle: angle)
        for y in (Int(center.y - reach)..<Int(center.y + reach) + 1).clamped(to: 0..<wall.size.height) {
            for x in (Int(center.x - reach)..<Int(center.x + reach) + 1).clamped(to: 0..<wall.size.width) {
                let offset = Vector(Float(x), Float(y)) + 0.5 - center
                let along = (offset * axis).sum() / (radii.x * unit)
                let inside = radii.y * unit * (1 - along * along) - abs(offset.x * axis.y - offset.y * axis.x)
                let cover = (inside / edge + 0.5).clamped(to: 0...1)
                guard cover > 0 else { continue }
                let tone = steam.mixed(with: base.mixed(with: tip, by: along.ramp(-0.9, 0.7)), by: layer.clarity)
                wall[x, y] = Tone(stored: wall[x, y]).mixed(with: tone, by: cover).stored(x: x, y: y)
            }
        }
    }
}
