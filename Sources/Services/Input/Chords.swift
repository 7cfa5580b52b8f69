import Touch

/// The key combinations that the muted console would have acted on.
package struct Chords {
    package enum Chord: Equatable {
        /// Ctrl+C.
        case quit
        /// Ctrl+Alt+F1 to F12.
        case terminal(Int)
    }

    private static let controls: Set<UInt16> = [29, 97]
    private static let alts: Set<UInt16> = [56, 100]
    private static let letterC: UInt16 = 46
    private static let functionKeys: [UInt16] = Array(59...68) + [87, 88]

    private var held: Set<UInt16> = []

    package init() {}

    package static func canBeTyped(on device: DeviceDescription) -> Bool { controls.contains { device.has(.key($0)) } }

    package mutating func receive(_ event: InputEvent) -> Chord? {
        guard event.code.isKey else { return nil }
        let key: UInt16 = event.code.number
        if Self.controls.contains(key) || Self.alts.contains(key) {
            if event.value == 0 { held.remove(key) } else { held.insert(key) }
        }
        guard event.value == 1, !held.isDisjoint(with: Self.controls) else { return nil }
        if held.isDisjoint(with: Self.alts) { return key == Self.letterC ? .quit : nil }
        return Self.functionKeys.firstIndex(of: key).map { .terminal($0 + 1) }
    }
}
