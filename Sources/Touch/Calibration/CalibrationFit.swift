/// The least-squares matrix that takes touches to the targets that they were aimed at.
package struct CalibrationFit: Sendable {
    /// The furthest, as a fraction of the screen, that a corrected touch may lie from its target.
    package static let tolerance: Double = 0.025

    package let matrix: TouchMatrix
    package let worstError: Double

    package var isAcceptable: Bool { worstError <= Self.tolerance }

    /// Nil when the touches lie on one line or in one spot, which says nothing about the panel.
    package init?(touches: [Fraction], targets: [Fraction]) {
        let xs: [Double] = touches.map(\.x)
        let ys: [Double] = touches.map(\.y)
        func mean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }
        func covariance(_ left: [Double], _ right: [Double]) -> Double {
            mean(zip(left, right).map(*)) - mean(left) * mean(right)
        }
        let (xx, xy, yy): (Double, Double, Double) = (covariance(xs, xs), covariance(xs, ys), covariance(ys, ys))
        let determinant: Double = xx * yy - xy * xy
        guard touches.count == targets.count, determinant > 1e-6 else { return nil }
        func row(for goal: [Double]) -> [Double] {
            let ofX: Double = (covariance(xs, goal) * yy - covariance(ys, goal) * xy) / determinant
            let ofY: Double = (covariance(ys, goal) * xx - covariance(xs, goal) * xy) / determinant
            return [ofX, ofY, mean(goal) - ofX * mean(xs) - ofY * mean(ys)]
        }
        guard let fitted = TouchMatrix(numbers: row(for: targets.map(\.x)) + row(for: targets.map(\.y))) else {
            return nil
        }
        matrix = fitted
        worstError = zip(touches, targets).map { fitted.applied(to: $0).distance(to: $1) }.max() ?? 0
    }
}
