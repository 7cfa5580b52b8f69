import Raster
import Scenes

/// How many pixels a scene is drawn in, before it is enlarged to fill the screen.
package enum Resolution: Equatable, Sendable {
    case auto
    case full
    case size(PixelSize)

    private static let smaller: [Double] = [3, 4, 6, 8].map { (parts: Double) -> Double in 2 / parts }

    package func largest(on screen: PixelSize) -> PixelSize { sizes(on: screen, leastScale: nil)[0] }

    /// Those that a scene may be drawn at, from the largest down. All have the screen's shape.
    package func sizes(on screen: PixelSize, for scene: any Scene.Type) -> [PixelSize] {
        sizes(on: screen, leastScale: scene.bearsEnlarging ? scene.leastScale : nil)
    }

    private func sizes(on screen: PixelSize, leastScale: Double?) -> [PixelSize] {
        let long = Double(max(screen.width, screen.height))
        let short = Double(min(screen.width, screen.height))
        var shares: [Double] = [1]
        if case .size(let wish) = self {
            shares = [min(Double(max(wish.width, wish.height)) / long, Double(min(wish.width, wish.height)) / short)]
        } else if self == .auto, let leastScale {
            let scale = max(1, short / 800)
            shares += Self.smaller.filter { scale * $0 >= leastScale }
        }
        return shares.map { share in
            let share = max(share, Double(PixelSize.sides.lowerBound) / short)
            let size = PixelSize(
                width: Int(Double(screen.width) * share + 0.5), height: Int(Double(screen.height) * share + 0.5))
            return size.width < screen.width && size.height < screen.height ? size : screen
        }
    }
}

extension ValueFormat where Value == Resolution {
    static var resolution: Self {
        let size = ValueFormat<PixelSize>.size(PixelSize.sides)
        return Self(
            allowed: "auto, full, or \(size.allowed)",
            read: { text in
                let words: [String: Resolution] = ["auto": .auto, "full": .full]
                return try words[text.lowercased()] ?? size.read(text).map(Resolution.size)
            },
            spell: {
                switch $0 {
                case .auto: "auto"
                case .full: "full"
                case .size(let wish): wish.description
                }
            })
    }
}
