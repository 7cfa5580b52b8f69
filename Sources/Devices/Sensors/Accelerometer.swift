import Glibc
import System

/// An IIO accelerometer, read through sysfs.
package final class Accelerometer: Sendable {
    package static let systemFolder: String = "/sys/bus/iio/devices"

    /// Its own folder.
    package let path: String
    package let name: String
    private let axes: [Descriptor]
    private let offset: SIMD3<Double>
    private let scale: SIMD3<Double>
    /// The mount matrix, row by row, which turns the chip's axes into the screen's.
    private let mount: [SIMD3<Double>]

    /// The first in a folder shaped like `systemFolder`.
    package static func first(in folder: String) -> Accelerometer? {
        Files.names(in: folder).lazy.compactMap { Accelerometer(path: folder + "/" + $0) }.first
    }

    private init?(path: String) {
        let letters: [String] = ["x", "y", "z"]
        axes = letters.compactMap { try? Descriptor(opening: "\(path)/in_accel_\($0)_raw", O_RDONLY | O_NONBLOCK) }
        guard axes.count == 3 else { return nil }
        // A driver gives each figure for every axis, or once for all.
        func figures(_ kind: String, otherwise: Double) -> SIMD3<Double> {
            SIMD3(
                letters.map { letter in
                    let text: String? =
                        Files.text("\(path)/in_accel_\(letter)_\(kind)") ?? Files.text("\(path)/in_accel_\(kind)")
                    return text.flatMap { Double($0) } ?? otherwise
                })
        }
        (self.path, name) = (path, Files.text(path + "/name") ?? Files.name(of: path))
        (offset, scale) = (figures("offset", otherwise: 0), figures("scale", otherwise: 1))
        let matrix: String? = ["in_accel_mount_matrix", "in_mount_matrix", "mount_matrix"]
            .compactMap { Files.text(path + "/" + $0) }.first
        let numbers: [Double] = (matrix ?? "").split { ",; ".contains($0) }.compactMap { Double($0) }
        let entries: [Double] = numbers.count == 9 ? numbers : [1, 0, 0, 0, 1, 0, 0, 0, 1]
        mount = [0, 3, 6].map { SIMD3(entries[$0..<$0 + 3]) }
    }

    /// In m/s², pointing up. Nil when the sensor does not answer. A slow bus can make this wait.
    package func read() -> SIMD3<Double>? {
        var raw: SIMD3<Double> = .zero
        for axis in 0..<3 {
            guard let value = Self.number(in: axes[axis]) else { return nil }
            raw[axis] = value
        }
        let chip: SIMD3<Double> = (raw + offset) * scale
        return SIMD3((mount[0] * chip).sum(), (mount[1] * chip).sum(), (mount[2] * chip).sum())
    }

    private static func number(in file: Descriptor) -> Double? {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: 32) { buffer in
            guard let text = buffer.baseAddress else { return nil }
            text[max(0, pread(file.raw, text, 31, 0))] = 0
            var end: UnsafeMutablePointer<CChar>?
            let value: Int = strtol(text, &end, 10)
            return end == text ? nil : Double(value)
        }
    }
}
