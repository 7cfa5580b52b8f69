import Glibc
import System

/// A panel's backlight, in sysfs.
package struct Backlight: Equatable, Sendable {
    /// Some panels go black below about 3%.
    private static let lowestLit: Double = 0.05

    package let folder: String
    private let maximum: Int

    /// Names vary, so this is the first that is there. Nil when there is none.
    package static func find(in parent: String = "/sys/class/backlight") -> Backlight? {
        Files.names(in: parent).lazy.compactMap { name in
            Files.text("\(parent)/\(name)/max_brightness").flatMap { Int32($0) }
                .flatMap { $0 > 0 ? Backlight(folder: "\(parent)/\(name)", maximum: Int($0)) : nil }
        }.first
    }

    package var isWritable: Bool { access(folder + "/brightness", W_OK) == 0 }
    /// Some can only be on or off.
    package var canDim: Bool { maximum > 1 }

    /// The nearest step to a brightness from 0 to 1. Only 0 switches it off.
    package func step(for level: Float) -> Int {
        level > 0 ? max(1, Int(max(Self.lowestLit, Double(min(1, level))) * Double(maximum) + 0.5)) : 0
    }

    /// A write can take milliseconds, since it may go over I²C.
    package func set(step: Int) throws(SystemError) {
        try Descriptor(opening: folder + "/brightness", O_WRONLY | O_TRUNC).write("\(step)\n")
    }
}
