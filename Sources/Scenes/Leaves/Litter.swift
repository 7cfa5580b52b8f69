import Raster

/// The few paintings of which a whole carpet is made.
struct Litter {
    struct Sort {
        let artwork: Artwork
        /// As a share of the usual leaf's.
        let size: Float
    }

    private typealias Recipe = (shape: FallenLeafPainter.Shape, heart: UInt32, tips: UInt32, size: Float)

    private static let autumn: [Recipe] = [
        (.maple, 0xF4B030, 0xD84818, 1.1), (.maple, 0xE05420, 0xA01820, 1.05), (.maple, 0xF8D048, 0xEC9420, 1.15),
        (.maple, 0xC8B838, 0xE06820, 1), (.beech, 0xF0A830, 0xC85C1C, 0.9), (.beech, 0xD84428, 0x901C28, 0.85),
        (.beech, 0xB4B440, 0xECC038, 0.85), (.oak, 0xD08C38, 0x984C20, 1.05),
    ]
    private static let blossom: [Recipe] = [
        (.flower, 0xD04878, 0xFCDCE4, 0.95), (.flower, 0xC83868, 0xFAC8D8, 0.85), (.flower, 0xE07898, 0xFFF2F0, 1),
        (.flower, 0xB83060, 0xF4B8D0, 0.75), (.flower, 0xD85888, 0xF4DCF0, 0.9), (.petal, 0xE888A8, 0xFFE4EC, 0.46),
        (.petal, 0xD86090, 0xF8C0D4, 0.42),
    ]

    private(set) var sorts: [Sort] = []
    /// The light on them all.
    let light: Tone

    /// `radius` is the usual leaf's, in pixels.
    init(settings: Settings, radius: Float, random: inout SeededRandom) {
        let isAutumn = settings[LeavesSettings.kind] == .autumn
        let hour = settings[LeavesSettings.light]
        var recipes = isAutumn ? Self.autumn : Self.blossom
        switch hour {
        case .morning: light = Tone(1, 0.98, 0.96)
        case .noon, .bold: light = .one
        case .dusk: light = Tone(0.92, 0.86, 0.9)
        case .moon: light = Tone(0.5, 0.6, 0.76)
        }
        if hour == .bold { recipes = (isAutumn ? [.maple, .beech] : [.flower]).map { ($0, 0xF08020, 0, 1) } }
        for recipe in recipes {
            func tone(_ rgb: UInt32) -> Tone {
                let own = Tone(rgb: rgb)
                // With one colour they are dim, so that the water that they uncover is all the colour there is.
                if let only = settings.oneColor {
                    return hour == .bold ? Tone(only) * 0.24 : Tone(repeating: 0.1 + 0.2 * own.y)
                }
                return hour == .moon ? own.mixed(with: Tone(0.75, 0.9, 1) * (own.x + own.y) / 1.7, by: 0.35) : own
            }
            let painter = FallenLeafPainter(
                recipe.shape, heart: tone(recipe.heart), tips: tone(recipe.tips), isBold: hour == .bold, random: &random
            )
            sorts.append(Sort(artwork: painter.artwork(pixels: radius * recipe.size), size: recipe.size))
        }
        guard isAutumn && hour != .bold && hour != .moon && settings.oneColor == nil else { return }
        for number in 1...2 {
            let painter = LeafPainter(number: number, paintStyle: .lifelike, random: &random)
            let size = painter.kind.radius / 54
            sorts.append(Sort(artwork: painter.artwork(pixels: radius * size), size: size))
        }
    }
}
