import Raster
import Scenes
import Touch

/// What one button does. Nil is as it comes.
package struct SwitchRole: Equatable, Sendable {
    package var color: Color?
    package var place: SwitchPlace?
    package var action: SwitchAction?
    package var mode: SwitchMode?

    package init(color: Color? = nil, place: SwitchPlace? = nil, action: SwitchAction? = nil, mode: SwitchMode? = nil) {
        self.color = color
        self.place = place
        self.action = action
        self.mode = mode
    }
}

package enum SwitchAction: String, CaseIterable, Sendable {
    case ripple
    case path
    case burst
    case nextScene = "next_scene"
}

package enum SwitchMode: String, CaseIterable, Sendable {
    case momentary
    case timed
    case latched
}

package struct SwitchPlace: Equatable, Sendable {
    package static let named: [(name: String, place: SwitchPlace)] = [
        ("left", 22, 50), ("top", 50, 25), ("middle", 50, 50), ("bottom", 50, 75), ("right", 78, 50),
        ("top_left", 22, 25), ("top_right", 78, 25), ("bottom_left", 22, 75), ("bottom_right", 78, 75),
    ].map { ($0.0, SwitchPlace(across: $0.1, down: $0.2)) }

    package static let format: ValueFormat<SwitchPlace> = ValueFormat(
        allowed: named.map(\.name).joined(separator: ", ") + ", or percentages across and down such as 30/60",
        read: { text in
            let numbers = text.filter { $0 != "%" }.split(separator: "/").compactMap { Int($0) }
            if numbers.count == 2 {
                return numbers.allSatisfy((0...100).contains) ? SwitchPlace(across: numbers[0], down: numbers[1]) : nil
            }
            let word = ["center", "centre"].contains(text.folded) ? "middle" : text
            let name = try ValueFormat<String>.word(named.map(\.name)).read(word)
            return named.first { $0.name == name }?.place
        }, spell: { place in named.first { $0.place == place }?.name ?? "\(place.across)/\(place.down)" },
        shape: ValueShape(.text, words: named.map(\.name)))

    /// Percentages of the picture.
    private let across: Int
    private let down: Int

    package var position: Fraction { Fraction(x: Double(across) / 100, y: Double(down) / 100) }
}

/// What tells a button from others, whichever socket it is in and whenever it was plugged in.
package struct SwitchName: Equatable, Sendable {
    /// The vendor and the product. Nil is that key on any device.
    fileprivate let model: SIMD2<UInt16>?
    fileprivate let code: Int

    package func matches(_ pressed: SwitchName) -> Bool {
        code == pressed.code && model ?? pressed.model == pressed.model
    }
}

extension SwitchName {
    package init(code: Int, of device: DeviceIdentity) {
        self.init(model: SIMD2(device.vendor, device.product), code: code)
    }
}

extension ValueFormat where Value == SwitchName {
    static var switchName: Self {
        @Sendable func hex(_ number: UInt16) -> Substring { String(Int(number) | 0x10000, radix: 16).dropFirst() }
        return Self(
            allowed: "vendor:product:key such as 046d:c31c:57, or a key's number alone",
            read: { text in
                let parts = text.split(separator: ":", omittingEmptySubsequences: false)
                guard let code = Int16(parts[parts.count - 1]).map(Int.init) else { return nil }
                if parts.count == 1 { return SwitchName(model: nil, code: code) }
                guard parts.count == 3, let vendor = UInt16(parts[0], radix: 16),
                    let product = UInt16(parts[1], radix: 16)
                else { return nil }
                return SwitchName(model: SIMD2(vendor, product), code: code)
            }, spell: { name in name.model.map { "\(hex($0.x)):\(hex($0.y)):\(name.code)" } ?? String(name.code) })
    }
}
