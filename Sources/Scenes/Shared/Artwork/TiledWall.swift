import Raster
import Touch

/// Glazed tiles with rounded edges and sunken grout, lit from the top left.
struct TiledWall {
    let stage: Stage
    /// Pixels from one tile to the next.
    let pitch: Float
    /// Each tile's glaze lies between these.
    let glazes: (Tone, Tone)
    let grout: Tone
    /// The colour of what the glaze reflects.
    let sheen: Tone

    static func pool(stage: Stage) -> TiledWall {
        TiledWall(
            stage: stage, pitch: max(12, 66 * stage.scale), glazes: (Tone(rgb: 0x1B74B0), Tone(rgb: 0x4CC0CE)),
            grout: Tone(rgb: 0xD9E2DE), sheen: Tone(rgb: 0xEAFBFF))
    }

    var picture: Picture {
        var random: SeededRandom = SeededRandom(seed: stage.seed)
        let noise: Noise = Noise(&random)
        let center: PixelPoint = stage.pixel(at: .center)
        let side: Int = Int(pitch)
        // All tiles have one form, so only their glaze is worked out for each pixel.
        let form: [Relief] = (0..<side * side).map { relief(x: Float($0 % side) + 0.5, y: Float($0 / side) + 0.5) }
        let (left, top): (Int, Int) = (side << 18 + side / 2 - Int(center.x), side << 18 - Int(center.y))
        var picture: Picture = Picture(size: stage.size)
        for row in top / side...(top + stage.size.height) / side {
            for column in left / side...(left + stage.size.width) / side {
                let glaze: Tone = glazes.0.mixed(
                    with: glazes.1, by: noise.corner(column, row).clamped(to: -1...1) * 0.5 + 0.5)
                // No two tiles are set quite level, so each catches the window differently.
                let lean: Float = 0.16 * noise.corner(column + 977, row)
                let (tileX, tileY): (Int, Int) = (column * side - left, row * side - top)
                for y in (tileY..<tileY + side).clamped(to: 0..<stage.size.height) {
                    for x in (tileX..<tileX + side).clamped(to: 0..<stage.size.width) {
                        let here: Relief = form[(y - tileY) * side + x - tileX]
                        let across: Float = (Float(x) - center.x) / stage.pond.width + 0.2
                        let down: Float = (Float(y) - center.y) / stage.pond.height + 0.25
                        let lamp: Float = 1 / (1 + 2.2 * (across * across + down * down))
                        let slant: Float = here.slant + lean
                        let streak: Float = slant.ramp(0.02, 0.3) * (1 - slant.ramp(0.3, 0.56))
                        let shine: Float = min(1, here.glint * (0.5 + 0.5 * lamp) + streak * (0.1 + 0.3 * lamp))
                        var tone: Tone = (glaze * here.shade).mixed(with: sheen, by: shine)
                        if here.cover < 1 {
                            let sand: Float = here.groutShade + 0.035 * noise.corner(x + left, y + top)
                            tone = (grout * sand).mixed(with: tone, by: here.cover)
                        }
                        picture[x, y] = (tone * (0.87 + 0.13 * lamp)).stored(x: x, y: y)
                    }
                }
            }
        }
        return picture
    }

    private struct Relief {
        let cover: Float
        let shade: Float
        let glint: Float
        let groutShade: Float
        /// From 0 at the top left corner to 1 at the bottom right.
        let slant: Float
    }

    private func relief(x: Float, y: Float) -> Relief {
        let side: Float = pitch.rounded(.down)
        let (joint, corner, bevel): (Float, Float, Float) = (max(0.7, 0.022 * side), 0.07 * side, 0.06 * side)
        let (dx, dy): (Float, Float) = (x - side / 2, y - side / 2)
        let outX: Float = max(0, abs(dx) - (side / 2 - joint - corner))
        let outY: Float = max(0, abs(dy) - (side / 2 - joint - corner))
        let out: Float = max(1e-3, (outX * outX + outY * outY).squareRoot())
        let inside: Float = corner - out
        let facing: Float = -(0.55 * (dx < 0 ? -outX : outX) + 0.83 * (dy < 0 ? -outY : outY)) / out
        let slope: Float = (1 - inside / bevel).clamped(to: 0...1)
        let slant: Float = (0.55 * x + 0.45 * y) / side
        return Relief(
            cover: (inside + 0.5).clamped(to: 0...1),
            shade: 1.01 - 0.05 * slant + slope * slope * (0.14 * facing - 0.13),
            glint: 3.6 * slope * (1 - slope) * max(0, facing) * max(0, facing),
            groutShade: 0.94 + 0.1 * facing * (1 + inside / joint).clamped(to: 0...1), slant: slant)
    }
}
