import Glibc
import Raster

/// Paints one of the broad leaves or the flowers that make a carpet, about a unit in radius, within its own soft shade.
struct FallenLeafPainter {
    enum Shape {
        case maple
        case beech
        case oak
        case flower
        case petal
    }

    /// What a shape is like at one place.
    private struct Blade {
        /// From its edge, and negative outside.
        var inside: Float
        var vein: Float = 0
        /// From −1 to 1, as it leans from the light or to it.
        var fold: Float = 0
        /// From 0 at its heart to 1 at its tips.
        var out: Float = 0
    }

    private let shape: Shape
    private let heart: Tone
    private let tips: Tone
    private let isBold: Bool
    private let noise: Noise

    init(_ shape: Shape, heart: Tone, tips: Tone, isBold: Bool, random: inout SeededRandom) {
        self.shape = shape
        self.heart = heart
        self.tips = tips
        self.isBold = isBold
        noise = Noise(&random)
    }

    func artwork(pixels: Float) -> Artwork {
        let half: Float = shape == .beech || shape == .oak ? 0.78 : shape == .petal ? 0.9 : 1.15
        return Artwork(low: Vector(-1.15, -half), high: Vector(1.15, half), pixelsPerUnit: pixels, blur: 0.3) {
            place, texel in
            guard place.length < 1.15 else { return .clear }
            let blade = blade(at: place, texel: texel)
            guard blade.inside > -0.13 else { return .clear }
            let cover = (blade.inside / texel + 0.5).clamped(to: 0...1)
            guard !isBold else {
                let outline = Dab(color: .zero, alpha: ((blade.inside + 0.05) / texel + 0.5).clamped(to: 0...1))
                // Darker veins would flicker as it turns.
                return Dab(color: heart * (1 - 0.12 * blade.vein), alpha: cover).over(outline)
            }
            let shade = blade.inside.ramp(-0.13, 0.05) * place.length.ramp(1.15, 1.05)
            let under = Dab(color: tips * tips * 0.12, alpha: 0.6 * shade)
            return cover > 0 ? Dab(color: color(of: blade, at: place), alpha: cover).over(under) : under
        }
    }

    private func color(of blade: Blade, at place: Vector) -> Tone {
        let mottle = noise.layered(place.x * 2.4 + 20, place.y * 2.4)
        guard shape != .flower && shape != .petal else {
            var color = heart.mixed(with: tips, by: (blade.out + 0.15 * mottle).ramp(0.05, 0.7))
            color = color.mixed(with: .one, by: 0.3 * blade.inside.ramp(0.05, 0)) * (0.97 + 0.07 * blade.fold)
            return color.mixed(with: Tone(rgb: 0xF8D060), by: blade.vein)
        }
        let specks = noise.value(place.x * 19, place.y * 19)
        var color = heart.mixed(with: tips, by: (blade.out + 0.7 * mottle).ramp(0, 1))
        color = color.mixed(
            with: tips * tips * 0.7,
            by: 0.45 * blade.inside.ramp(0.035, 0) + 0.5 * (specks + 0.5 * mottle).ramp(0.85, 1.1))
        color = color.mixed(with: heart.mixed(with: Tone(1, 0.9, 0.55), by: 0.5), by: 0.6 * blade.vein)
        let pores: Float = 0.04 * specks + 0.03 * noise.value(place.x * 44, place.y * 44)
        let light: Float = 0.96 + 0.13 * blade.fold + pores
        color *= light
        return color.mixed(with: Tone(1, 0.94, 0.84), by: 0.16 * (0.6 * blade.fold - mottle).ramp(0.3, 1.1))
    }

    private func blade(at place: Vector, texel: Float) -> Blade {
        let warp = Vector(noise.value(place.x * 1.6, place.y * 1.6), noise.value(place.x * 1.6 + 7, place.y * 1.6))
        let bent = place + warp * (isBold ? 0 : 0.06)
        var blade: Blade
        switch shape {
        case .flower: return flower(at: bent, texel: texel)
        case .petal: return petal(at: Vector((bent.x + 0.95) / 1.9, bent.y / 1.9), size: 1.9)
        case .maple: blade = maple(at: bent + Vector(0.3, 0), texel: texel)
        case .beech, .oak: blade = feathered(at: bent, texel: texel)
        }
        let stalk = min(0.018 - abs(bent.y), bent.x + 1, -0.25 - bent.x)
        if stalk > blade.inside && !isBold { blade = Blade(inside: stalk, vein: 0.3, out: 1) }
        return blade
    }

    private func line(_ distance: Float, width: Float, texel: Float) -> Float {
        isBold ? ((2.4 * width - distance) / texel + 0.5).clamped(to: 0...1) : distance.ramp(width + texel / 2, 0)
    }

    private func maple(at from: Vector, texel: Float) -> Blade {
        var blade = Blade(inside: -1, out: from.length / 1.1)
        var nearest: Float = 9
        for lobe in -2...2 {
            let axis = Vector(angle: Float(lobe) * 0.8)
            let length = 1.3 - 0.115 * Float(lobe * lobe) - 0.06 * Float(abs(lobe))
            let along = from.dot(axis) / length
            let across = from.dot(axis.square)
            let teeth = along * 4.6 - abs(across) * 2.4 + 8.3
            let saw = isBold ? 0 : 0.075 * (teeth - Float(Int(teeth)) - 0.5) * along.ramp(1, 0.7)
            let half = length * 0.56 * min(0.2 + 0.55 * along, 0.95 * (1 - along), 0.43) + saw
            blade.inside = max(blade.inside, min(0.85 * (half - abs(across)), (along + 0.06) * length))
            guard along > 0, abs(across) < nearest else { continue }
            nearest = abs(across)
            let ribs = (along * length - 1.1 * nearest) * 5.5
            let rib = isBold ? 0 : 0.45 * line(abs(ribs - ribs.rounded()) / 8, width: 0.006, texel: texel)
            blade.vein = max(rib, line(nearest, width: 0.016 - 0.012 * along, texel: texel))
            blade.fold =
                (across * 14).clamped(to: -1...1) * nearest.ramp(0.42 * along * length + 0.01, 0) + 0.25
                * sinf(6.28 * ribs)
        }
        return blade
    }

    /// A leaf with one rib down its middle, and veins off both sides.
    private func feathered(at place: Vector, texel: Float) -> Blade {
        let along = ((place.x + 0.78) / 1.78).clamped(to: 0...1)
        let aside = abs(place.y)
        let ribs = (place.x - 0.85 * aside) * (shape == .oak ? 2.7 : 4.6) + (place.y < 0 ? 0.4 : 0)
        let wave = cosf(6.283 * ribs)
        let half =
            shape == .oak
            ? 0.5 * powf(max(0, sinf(.pi * powf(along, 1.25))), 0.7) * (0.86 + 0.24 * wave)
            : 0.56 * sinf(.pi * powf(along, 0.8)) * (isBold ? 1 : 1 + 0.03 * wave)
        let beyond = max(0, place.x - 1, -0.78 - place.x)
        let rib = isBold ? 0 : 0.65 * line(abs(ribs - ribs.rounded()) / 5, width: 0.008, texel: texel)
        return Blade(
            inside: 0.8 * (half - aside) - beyond - 0.004,
            vein: max(rib, line(aside, width: 0.02 - 0.014 * along, texel: texel)),
            fold: 0.7 * (place.y * 25).clamped(to: -1...1) * aside.ramp(0.7, 0) + 0.4 * sinf(6.283 * ribs),
            out: 0.6 * aside / 0.5 + 0.5 * along)
    }

    /// A cherry's, from its root at 0 to its notched tip at 1. `size` is that length in units.
    private func petal(at place: Vector, size: Float) -> Blade {
        let round = (1 - Vector((place.x - 0.58) / 0.45, place.y / 0.37).length) * 0.37
        let root = min(0.04 + 0.62 * place.x - abs(place.y), place.x, 0.5 - place.x)
        let notch = 0.7 * (0.92 + 1.1 * abs(place.y) - place.x)
        let streaks = noise.value(place.y / (abs(place.x) + 0.2) * 16, place.x * 2)
        return Blade(
            inside: min(max(round, 0.8 * root), notch) * size, fold: 2.2 * place.y + 0.3 * streaks, out: place.length)
    }

    private func flower(at place: Vector, texel: Float) -> Blade {
        var top = Blade(inside: -1)
        var second: Float = -1
        for number in 0..<5 {
            let turn = Vector(angle: 1.2566 * Float(number) + 0.08 * noise.corner(number, 3))
            let own = petal(at: place.turned(by: turn) / 0.98, size: 0.98)
            second = max(second, min(top.inside, own.inside))
            if own.inside > top.inside { top = own }
        }
        // Where two petals meet, one shades the other.
        top.fold -= 1.3 * (top.inside - second).ramp(0.07, 0)
        top.inside = max(top.inside, 0.2 - place.length)
        let spoke = (atan2f(place.y, place.x) / 6.283 + 0.5) * 17
        let reach = 0.3 + 0.09 * noise.corner(Int(spoke.rounded()) % 17, 9)
        let aside = abs(spoke - spoke.rounded()) * place.length * 0.37
        let anther = Vector(aside, place.length - reach).length.ramp(0.03 + texel, 0.02)
        top.vein = max(
            anther, place.length < reach ? 0.45 * aside.ramp(0.006 + texel / 2, 0) : 0, place.length.ramp(0.08, 0.04))
        return top
    }
}
