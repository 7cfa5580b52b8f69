/// An affine map on fractions, in libinput's order: x′ = ax + by + c, y′ = dx + ey + f.
package struct TouchMatrix: Hashable, Sendable {
    package static let identity: TouchMatrix = TouchMatrix(1, 0, 0, 0, 1, 0)
    package static let swappingAxes: TouchMatrix = TouchMatrix(0, 1, 0, 1, 0, 0)
    package static let invertingX: TouchMatrix = TouchMatrix(-1, 0, 1, 0, 1, 0)
    package static let invertingY: TouchMatrix = TouchMatrix(1, 0, 0, 0, -1, 1)

    private let a: Double, b: Double, c: Double, d: Double, e: Double, f: Double

    package init(_ a: Double, _ b: Double, _ c: Double, _ d: Double, _ e: Double, _ f: Double) {
        (self.a, self.b, self.c, self.d, self.e, self.f) = (a, b, c, d, e, f)
    }

    /// Nil unless there are six modest numbers that do not flatten the panel to a line.
    package init?(numbers: [Double]) {
        guard numbers.count == 6, numbers.allSatisfy({ abs($0) <= 1000 }) else { return nil }
        self.init(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5])
        guard abs(a * e - b * d) > 1e-6 else { return nil }
    }

    /// From udev's `LIBINPUT_CALIBRATION_MATRIX`. Like libinput it takes the first six: many rules have xinput's nine.
    package init?(udevRule text: String) {
        self.init(numbers: text.split(whereSeparator: \.isWhitespace).prefix(6).compactMap { Double($0) })
    }

    /// From a panel to the picture that is shown on it, turned clockwise.
    package init(undoingQuarterTurns turns: Int) {
        self = (0..<turns & 3).reduce(.identity) { matrix, _ in matrix.then(TouchMatrix(0, 1, 0, -1, 0, 1)) }
    }

    package var numbers: [Double] { [a, b, c, d, e, f] }

    package func applied(to point: Fraction) -> Fraction {
        Fraction(x: a * point.x + b * point.y + c, y: d * point.x + e * point.y + f)
    }

    package func then(_ next: TouchMatrix) -> TouchMatrix {
        TouchMatrix(
            next.a * a + next.b * d, next.a * b + next.b * e, next.a * c + next.b * f + next.c,
            next.d * a + next.e * d, next.d * b + next.e * e, next.d * c + next.e * f + next.f)
    }
}
