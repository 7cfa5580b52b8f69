import Glibc
import Raster

/// A sky with thin cloud, wooded hills, and a dark pool that mirrors them. It spans the whole pond.
struct Lakeside {
    /// The pool's wavelets move its reflection sideways by up to this many pixels.
    private static let margin: Int = 48

    private let stage: Stage
    private let sky: Gradient
    /// In the pond's pixels, as is everything here.
    private let horizon: Float
    private let left: Int
    private let top: Int
    /// Lengths are in 1/800 of the pond's height.
    private let unit: Float
    private let moon: (center: PixelPoint, tone: Tone)?
    /// For each column, the heights of three ridges, the farthest first.
    private let ridges: [SIMD3<Float>]

    init(stage: Stage, sky: Gradient, pool: Float, moon: Color?) {
        let unit = min(stage.pond.height, stage.pond.width) / 800
        let horizon = stage.pond.height * (1 - pool)
        let left = -Int(stage.pond.origin.x.rounded())
        self.stage = stage
        self.sky = sky
        self.unit = unit
        self.horizon = horizon
        self.left = left
        top = -Int(stage.pond.origin.y.rounded())
        self.moon = moon.map { (PixelPoint(x: 0.72 * stage.pond.width, y: 0.42 * horizon), Tone($0)) }
        ridges = (-Self.margin..<stage.size.width + Self.margin).map { (column: Int) -> SIMD3<Float> in
            let x = Float(column + left) / unit
            // The hills part where the light is.
            let valley = 0.3 + 0.7 * abs(Float(column + left) / stage.pond.width - 0.66).ramp(0.02, 0.42)
            func ridge(_ length: Float, _ row: Float) -> Float {
                let broad = 0.68 * billow(x / length, row) + 0.24 * billow(2.7 * x / length, row + 1)
                return valley * (broad + 0.06 * billow(8 * x / length, row + 2) + 0.02 * billow(23 * x / length, row))
            }
            let shore = 52 * ridge(230, 31) - 6
            let heights = SIMD3(
                190 * ridge(260, 3), 112 * ridge(210, 14), shore + Self.trees(at: x) * shore.ramp(0, 22))
            return pool > 0 ? heights * unit : SIMD3(repeating: -1e6)
        }
    }

    private static func trees(at x: Float) -> Float {
        let nearest = Int((x / 6).rounded(.down))
        return (nearest - 2...nearest + 2).reduce(0) { (tallest: Float, tree: Int) -> Float in
            let height = 8 + 24 * scatter(tree, 5) * billow(Float(tree) / 9, 77)
            return max(tallest, height - 3.4 * abs(x - 6 * (Float(tree) + scatter(tree, 6))))
        }
    }

    var picture: Picture {
        var picture = Picture(size: stage.size)
        // Cloud and wavelets are long and level, so every sixteenth column is enough for them.
        let first = left >> 4
        var waves = [Float](repeating: 0, count: stage.size.width / 16 + 3)
        for row in 0..<stage.size.height {
            let y = Float(row + top) + 0.5
            let near = ((y - horizon) / max(1, stage.pond.height - horizon)).clamped(to: 0...1)
            for index in waves.indices {
                let x = Float((first + index) << 4)
                waves[index] = y < horizon ? cloud(x / unit, y / unit) : wavelet(x, near: near)
            }
            for column in 0..<stage.size.width {
                let index = (column + left) >> 4 - first
                let wave = waves[index].mixed(with: waves[index + 1], by: Float((column + left) & 15) / 16)
                let tone = y < horizon ? land(column, y, cloud: wave) : water(column, y, near: near, wavelet: wave)
                picture[column, row] = tone.stored(x: column + left, y: row + top)
            }
        }
        return picture
    }

    private func cloud(_ x: Float, _ y: Float) -> Float {
        let broad = 0.6 * billow(x / 420, y / 64 + x / 1500) + 0.28 * billow(x / 170, y / 27 + 40)
        return (broad + 0.12 * billow(x / 70, y / 11 + 90)).ramp(0.42, 0.85)
    }

    /// From −1 to 1. They crowd together towards the horizon.
    private func wavelet(_ x: Float, near: Float) -> Float {
        let across = (x - stage.pond.width / 2) / (unit * (50 + 130 * near))
        let away = 44 * log(0.22 + near)
        return 1.3 * billow(across, away) + 0.7 * billow(2.3 * across, 2.1 * away + 300) - 1
    }

    @inline(__always) private func land(_ column: Int, _ y: Float, cloud: Float) -> Tone {
        let x = Float(column + left) + 0.5
        let side = min(0.5, abs(x / stage.pond.width - 0.66))
        let down = y / horizon * (1 - 0.6 * side * side)
        var tone = sky[down + 0.13 * cloud * (1.1 - down)]
        if let moon {
            let distance = moon.center.distance(to: PixelPoint(x: x, y: y)) / unit
            let disc = ((36 - distance) * unit / 2 + 0.5).clamped(to: 0...1)
            let haze = 0.5 / (1 + distance * distance / 3000)
            tone = tone.mixed(with: moon.tone, by: haze * (1 + 0.3 * cloud))
            if disc > 0 {
                let seas =
                    1.06 - 0.1 * billow((x + 0.5 * y) / unit / 24, (y - 0.5 * x) / unit / 21) - 0.05
                    * billow(x / unit / 8, y / unit / 8)
                tone = tone.mixed(with: moon.tone * seas, by: disc * (1 - 0.3 * cloud))
            }
        }
        let heights = ridges[column + Self.margin]
        for ridge in 0..<3 {
            let below = heights[ridge] - (horizon - y)
            guard below > -0.5 else { continue }
            // Mist lies at the foot of each, and the nearer are darker.
            let dark = 0.45 + 0.22 * Float(ridge) - 0.14 * (below / unit).ramp(0, 90)
            tone = tone.mixed(with: sky[0.72].mixed(with: sky[0] * 0.6, by: dark), by: min(1, below + 0.5))
        }
        return tone
    }

    private func water(_ column: Int, _ y: Float, near: Float, wavelet: Float) -> Tone {
        let shift = Int((wavelet * unit * (3 + 22 * near)).clamped(to: -Float(Self.margin)...Float(Self.margin)))
        let mirrored = horizon - 1.15 * (y - horizon) + wavelet * unit * (2 + 20 * near)
        var tone = land(column + shift, min(horizon, mirrored), cloud: 0)
            .mixed(with: sky[0] * 0.55, by: 0.16 + 0.6 * near.squareRoot() - 0.04 * wavelet)
        if let moon {
            let aside = (Float(column + left) - moon.center.x) / (unit * (26 + 60 * near)) + 0.7 * wavelet
            let path = 1 / (1 + aside * aside)
            tone = tone.mixed(with: moon.tone, by: path * path * (0.07 + 0.4 * wavelet.ramp(0, 0.7)) * (1 - 0.5 * near))
        }
        return tone
    }
}
