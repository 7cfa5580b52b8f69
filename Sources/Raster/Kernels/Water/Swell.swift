import Glibc

/// The slight unevenness that a breeze gives to water, which draws the net of light on the floor: a sum of sines.
package struct Swell: Sendable {
    package struct Wave: Sendable {
        /// Radians a cell.
        package var down: Float
        package var height: Float
        package var phase: Double
        /// Radians for each unit of the swell's time.
        package var frequency: Double

        package init(down: Float, height: Float, phase: Double, frequency: Double) {
            (self.down, self.height, self.phase, self.frequency) = (down, height, phase, frequency)
        }
    }

    /// Waves that share a wavenumber across cost no more for each cell than one.
    package var families: [(across: Float, waves: [Wave])] = []

    package init() {}
}

/// A swell as tables: its height is the sum over terms of a column's entry times a row's.
struct SwellTables {
    let termCount: Int
    /// A row for each term: the sine and the cosine of each family.
    let columns: Grid
    /// A column for each term.
    let rows: Grid
    private let swell: Swell

    init(_ swell: Swell, area: PixelRect) {
        (self.swell, termCount) = (swell, 2 * swell.families.count)
        columns = Grid(PixelRect(x: area.x.widened(by: 8), y: 0..<termCount), layers: 1, entryBytes: 4)
        rows = Grid(PixelRect(x: 0..<termCount, y: area.y.widened(by: 1)), layers: 1, entryBytes: 4)
        for (index, family) in swell.families.enumerated() {
            for x in columns.area.x {
                columns.plane.floats(2 * index)[x] = sinf(family.across * Float(x))
                columns.plane.floats(2 * index + 1)[x] = cosf(family.across * Float(x))
            }
        }
    }

    func move(to time: Double) {
        rows.clear()
        for (index, family) in swell.families.enumerated() {
            for wave in family.waves {
                let start: Double =
                    wave.phase + wave.frequency * time + Double(wave.down) * Double(rows.area.y.lowerBound)
                var arm: SIMD2<Double> = SIMD2(cos(start), sin(start)) * Double(wave.height)
                let turn: SIMD2<Double> = SIMD2(cos(Double(wave.down)), sin(Double(wave.down)))
                for y in rows.area.y {
                    rows.plane.floats(y)[2 * index] += Float(arm.x)
                    rows.plane.floats(y)[2 * index + 1] += Float(arm.y)
                    arm = SIMD2(arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x)
                }
            }
        }
    }
}
