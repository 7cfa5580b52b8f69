import Raster

/// Gives each finger a colour, which it keeps until it lifts.
package struct FingerColors: Sendable {
    package enum Order: String, CaseIterable, Sendable {
        /// The entry least used by the fingers now down, the first on a tie.
        case distinct
        /// The next entry each time.
        case rotate
    }

    package static let standardPalette: [Color] = [0x76D6FF, 0xD676FF, 0x76FFD6, 0xFF76D6, 0xFFD676, 0xD6FF76]
        .map(Color.init(rgb:))

    private let palette: [Color]
    private let order: Order
    private var entries: [Int: Int] = [:]
    private var uses: [Int]
    private var next: Int = 0

    package init(palette: [Color] = standardPalette, order: Order = .distinct) {
        self.palette = palette.isEmpty ? Self.standardPalette : palette
        self.order = order
        uses = self.palette.map { _ in 0 }
    }

    package init(settings: Settings) {
        self.init(palette: settings[GeneralSettings.palette], order: settings[GeneralSettings.colors])
    }

    /// The contact's colour, chosen now if it has none.
    package mutating func assign(_ id: Int) -> Color {
        if let entry = entries[id] { return palette[entry] }
        let entry: Int = order == .rotate ? next : uses.indices.min { uses[$0] < uses[$1] } ?? 0
        next = (entry + 1) % palette.count
        entries[id] = entry
        uses[entry] += 1
        return palette[entry]
    }

    package mutating func release(_ id: Int) {
        if let entry = entries.removeValue(forKey: id) { uses[entry] -= 1 }
    }
}
