import Glibc

/// How far a sensor leans from its level, in radians. A marble on it would roll right and down as these grow.
package struct Tilt: Hashable, Sendable {
    package var roll: Double
    package var pitch: Double

    package init(roll: Double, pitch: Double) { (self.roll, self.pitch) = (roll, pitch) }
}

/// Turns an accelerometer's readings into tilts. Level is the first reading, however the sensor is held or worn.
package struct SpiritLevel: Sendable {
    private var axes: (right: SIMD3<Double>, forward: SIMD3<Double>)?

    package init() {}

    /// A reading points up, in any unit, with x to the right, y to the top and z out of the screen.
    /// Nil for one that points nowhere.
    package mutating func tilt(for reading: SIMD3<Double>) -> Tilt? {
        guard let up = Self.direction(of: reading) else { return nil }
        if axes == nil {
            // A sensor that stands on its side has its y axis level, and not its x.
            let side: SIMD3<Double> = abs(up.x) < 0.8 ? SIMD3(1, 0, 0) : SIMD3(0, up.x > 0 ? -1 : 1, 0)
            let right: SIMD3<Double> = Self.direction(of: side - up * (side * up).sum()) ?? side
            let forward: SIMD3<Double> = SIMD3(
                up.y * right.z - up.z * right.y, up.z * right.x - up.x * right.z, up.x * right.y - up.y * right.x)
            axes = (right, forward)
        }
        func lean(_ axis: SIMD3<Double>) -> Double { asin(max(-1, min(1, (up * axis).sum()))) }
        return axes.map { Tilt(roll: -lean($0.right), pitch: lean($0.forward)) }
    }

    private static func direction(of vector: SIMD3<Double>) -> SIMD3<Double>? {
        let length: Double = (vector * vector).sum().squareRoot()
        return length > 0 && length.isFinite ? vector / length : nil
    }
}

/// Turns an evdev motion sensor's events into tilts.
package struct MotionDecoder: Sendable {
    private var units: SIMD3<Double> = .one
    private var reading: SIMD3<Double> = .zero
    private var isDropping: Bool = false
    private var level: SpiritLevel = SpiritLevel()

    /// Nil for a device that is no accelerometer.
    package init?(device: DeviceDescription) {
        guard device.properties.contains(.accelerometer), let x = device.axes[.x], let y = device.axes[.y],
            let z = device.axes[.z]
        else { return nil }
        if min(x.resolution, y.resolution, z.resolution) > 0 {
            units = SIMD3(Double(x.resolution), Double(y.resolution), Double(z.resolution))
        }
    }

    /// Gives a tilt at the end of each whole report.
    package mutating func receive(_ event: InputEvent) -> Tilt? {
        if event.code == .report {
            defer { isDropping = false }
            return isDropping ? nil : level.tilt(for: reading / units)
        }
        if event.code == .dropped { isDropping = true }
        if event.code.isAxis && event.code.number < 3 { reading[Int(event.code.number)] = Double(event.value) }
        return nil
    }
}
