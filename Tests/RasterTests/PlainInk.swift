import Glibc
import Raster

/// The plain twins of the ink's kernels: their formulas, a cell at a time, over a copy of a field.
struct PlainInk {
    typealias Cell = SIMD4<Float>

    static let backdrop: Color = Color(red: 0.2, green: 0.45, blue: 0.7)

    private let area: PixelRect
    private var cells: [Cell] = []
    private var glows: [Cell] = []
    private var drifts: [Cell] = []

    init(_ field: InkField) {
        area = field.cells
        for y in area.y {
            for x in area.x {
                let drift = field.drift(x: x >> 2, y: y >> 2)
                cells.append(field.ink(x: x, y: y))
                glows.append(field.glow(x: x >> 2, y: y >> 2))
                drifts.append(Cell(drift.x, drift.y, 0, 0))
            }
        }
    }

    static func grain(x: Int, y: Int) -> (levels: Float, thinning: Float) { (Float(x % 3) - 1, Float(y % 5) / 50) }

    func ink(_ x: Int, _ y: Int) -> Cell { cells[index(x, y)] }

    /// The ink from where the drift points, by a cubic, and faded.
    func carried(x: Int, y: Int, pace: InkField.Pace) -> Cell {
        let drift = spline(x, y) { drifts[index(4 * $0, 4 * $1)] }
        let source = cubic(Float(x) + drift.x, Float(y) + drift.y, of: ink) { t in
            let lagrange = Cell(t * (t - 1) * (2 - t) / 6, 0, 0, t * (t - 1) * (1 + t) / 6)
            let ends: Cell = 0.7 * lagrange + 0.3 * Self.catmullRom(t) + 0.0007 * Cell(1 - t, 0, 0, t)
            let far: Float = t + ends.x - 2 * ends.w
            return Cell(ends.x, 1 - ends.x - ends.w - far, far, ends.w)
        }
        let faded: Cell = source * (1 - pace.fade) - pace.loss
        return faded.clamped(lowerBound: .zero, upperBound: Cell(repeating: 18000.0 / 16384))
    }

    /// A node's next halo: the mean of eight neighbours', drawn towards the mean of the `new` ink.
    func spread(x: Int, y: Int, new: PlainInk, renewal: Float) -> Cell {
        var around = Cell.zero
        var mean = Cell.zero
        for (dx, dy) in [(1, 0), (0, 1), (2, 2), (-2, 2)] { around += glow(x + dx, y + dy) + glow(x - dx, y - dy) }
        for cell in 0..<8 { mean += new.ink(4 * x + cell % 4, 4 * y + cell / 4 * 2) }
        return (around + (mean - around) * renewal) / 8
    }

    /// The picture at `share` of the way from `old` to this.
    func picture(size: PixelSize, old: PlainInk, share: Float, light: InkLight) -> Picture {
        Picture(size: size) { (pixel: PixelPoint) -> Color in
            let x = Int(pixel.x)
            let y = Int(pixel.y)
            var color = cubic(Float(x) / 2 - 0.25, Float(y) / 2 - 0.25) { column, row in
                lit(column, row, light: light) { old.ink($0, $1) + (ink($0, $1) - old.ink($0, $1)) * share }
            } weights: {
                Self.catmullRom($0)
            }
            let (levels, thinning) = Self.grain(x: x & 255, y: y & 255)
            if light.isPaint { color += (1 - color) * thinning }
            color += levels / 255
            return Color(red: color.x, green: color.y, blue: color.z)
        }
    }

    private func lit(_ x: Int, _ y: Int, light: InkLight, ink: (Int, Int) -> Cell) -> Cell {
        func cover(_ x: Int, _ y: Int) -> Float { ink(x, y).w * (1 + light.body) / (1 + ink(x, y).w * light.body) }
        let rise = SIMD2<Float>(cover(x + 1, y) - cover(x - 1, y), cover(x, y + 1) - cover(x, y - 1))
        let fold: Float = cover(x, y) + light.rim * min(2 * cover(x, y), (rise * rise).sum().squareRoot())
        let own = ink(x, y)
        let brightest: Float = max(own.x, own.y, own.z)
        let vividness: Float = light.isPaint ? 0 : 0.8
        let color: Cell = own / max(brightest, own.w + (brightest - own.w) * vividness + 1 / 16384)
        let ground = spline(x, y) { self.ground($0, $1, light: light) }
        if light.isPaint {
            let depth: Float = min(fold, 1.15)
            let laid: Float = min(depth, 1) * light.strength
            let deep: Float = powf(depth, 3) * light.core * laid
            let tint: Cell = color * (laid - deep) + color * color * (0.68 * deep)
            return ground * (tint + (1 - laid)).clamped(lowerBound: .zero, upperBound: .one)
        }
        let lean: Float = ((0.6 * rise.x + 0.8 * rise.y) * light.relief).clamped(to: -0.5...0.5)
        let bright: Float = min(1.1, fold + cover(x, y) * lean)
        let white: Float = powf(bright, 4) * light.core
        let plain: Float = bright * min(bright, 1)
        let shine: Cell = color * (plain - white) + color * color * (bright - plain)
        return ground + (1 - ground) * ((shine + white) * light.strength).clamped(lowerBound: .zero, upperBound: .one)
    }

    private func ground(_ x: Int, _ y: Int, light: InkLight) -> Cell {
        let own = glow(x, y)
        let gain: Float = light.halo * light.strength / (own.w + 5000.0 / 16384)
        let halo: Cell = (own - (light.isPaint ? own.w : 0)) * gain
        let backdrop = Cell(Self.backdrop.red, Self.backdrop.green, Self.backdrop.blue, 0)
        return (backdrop + halo).clamped(lowerBound: .zero, upperBound: .one)
    }

    private func glow(_ x: Int, _ y: Int) -> Cell { glows[index(4 * x, 4 * y)] }
    private func index(_ x: Int, _ y: Int) -> Int { (y - area.y.lowerBound) * area.x.count + x - area.x.lowerBound }

    private static func catmullRom(_ t: Float) -> Cell {
        let before: Float = -t * (1 - t) * (1 - t) / 2
        let after: Float = -t * t * (1 - t) / 2
        let far: Float = t + before - 2 * after
        return Cell(before, 1 - before - after - far, far, after)
    }

    /// A cubic B-spline through nodes that lie on every fourth cell.
    private func spline(_ x: Int, _ y: Int, of node: (Int, Int) -> Cell) -> Cell {
        cubic(Float(x) / 4, Float(y) / 4, of: node) { t in
            func middle(_ t: Float) -> Float { 4 + t * t * (3 * t - 6) }
            return Cell(powf(1 - t, 3), middle(t), middle(1 - t), powf(t, 3)) / 6
        }
    }

    private func cubic(_ x: Float, _ y: Float, of value: (Int, Int) -> Cell, weights: (Float) -> Cell) -> Cell {
        let across = weights(x - floorf(x))
        let down = weights(y - floorf(y))
        var sum = Cell.zero
        for tap in 0..<16 {
            let weight: Float = across[tap % 4] * down[tap / 4]
            sum += value(Int(floorf(x)) + tap % 4 - 1, Int(floorf(y)) + tap / 4 - 1) * weight
        }
        return sum
    }
}
