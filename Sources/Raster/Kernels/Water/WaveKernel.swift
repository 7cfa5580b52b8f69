/// What one step of the waves works on. The layers are height, velocity and strain.
@usableFromInline package struct WavePass {
    @usableFromInline let field: Plane
    /// A multiple of eight wide.
    @usableFromInline let columns: Range<Int>
    /// The share of its velocity that a cell keeps near the banks: for each column, and for each row.
    @usableFromInline let keptAcross: UnsafeMutablePointer<Float>
    @usableFromInline let keptDown: UnsafeMutablePointer<Float>
    @usableFromInline let physics: WavePhysics
}

/// With L the Laplacian, a step is: u = gravity h − tension L(h) + viscosity v; v += L(u); h += v.
/// It is stable while 5.33 gravity + 28.4 tension + 10.7 viscosity stays under 4.
@usableFromInline package struct WavePhysics: Sendable {
    @usableFromInline package var gravity: Float
    /// Makes short waves outrun long ones, so that one splash becomes several rings.
    @usableFromInline package var tension: Float
    @usableFromInline package var viscosity: Float
    /// The shares of velocity and of height that a step keeps.
    @usableFromInline package var keptVelocity: Float
    @usableFromInline package var keptHeight: Float

    package init(gravity: Float, tension: Float, viscosity: Float, keptVelocity: Float, keptHeight: Float) {
        (self.gravity, self.tension, self.viscosity) = (gravity, tension, viscosity)
        (self.keptVelocity, self.keptHeight) = (keptVelocity, keptHeight)
    }
}

extension VectorKernel {
    /// Six times the nine-point Laplacian, which unlike the five-point one keeps rings round.
    @inlinable @inline(__always) func curvature(at cell: UnsafeMutablePointer<Float>, pitch: Int) -> Floats {
        let (above, below): (UnsafeMutablePointer<Float>, UnsafeMutablePointer<Float>) = (cell - pitch, cell + pitch)
        let across: Floats = Floats(loading: cell - 1) + Floats(loading: cell + 1)
        let sides: Floats = across + (Floats(loading: above) + Floats(loading: below))
        let upper: Floats = Floats(loading: above - 1) + Floats(loading: above + 1)
        let corners: Floats = upper + (Floats(loading: below - 1) + Floats(loading: below + 1))
        return corners.adding(sides, times: Floats(4)).adding(Floats(loading: cell), times: Floats(-20))
    }

    @inlinable package func strain(_ waves: WavePass, rows: Range<Int>) {
        let (gravity, viscosity): (Floats, Floats) = (Floats(waves.physics.gravity), Floats(waves.physics.viscosity))
        let (tension, field): (Floats, Plane) = (Floats(waves.physics.tension / -6), waves.field)
        let columns: Range<Int> = waves.columns
        for y in rows {
            var x: Int = columns.lowerBound
            while x < columns.upperBound {
                let height: UnsafeMutablePointer<Float> = field.floats(y, 0) + x
                (Floats(loading: height) * gravity).adding(Floats(loading: field.floats(y, 1) + x), times: viscosity)
                    .adding(curvature(at: height, pitch: field.pitch >> 2), times: tension)
                    .store(to: field.floats(y, 2) + x)
                x &+= 8
            }
        }
    }

    @inlinable package func move(_ waves: WavePass, rows: Range<Int>) {
        let (keptHeight, field): (Floats, Plane) = (Floats(waves.physics.keptHeight), waves.field)
        let (columns, keptAcross): (Range<Int>, UnsafeMutablePointer<Float>) = (waves.columns, waves.keptAcross)
        for y in rows {
            let kept: Floats = Floats(waves.keptDown[y] * waves.physics.keptVelocity)
            var x: Int = columns.lowerBound
            while x < columns.upperBound {
                let force: Floats = curvature(at: field.floats(y, 2) + x, pitch: field.pitch >> 2)
                let free: Floats = Floats(loading: field.floats(y, 1) + x).adding(force, times: Floats(1 / 6))
                // Adding and taking away 1 flushes the tiny numbers ahead of a wave, which are slow on some CPUs.
                let velocity: Floats = Floats(1).adding(free, times: kept * Floats(loading: keptAcross + x)) - Floats(1)
                velocity.store(to: field.floats(y, 1) + x)
                ((Floats(loading: field.floats(y, 0) + x) + velocity) * keptHeight).store(to: field.floats(y, 0) + x)
                x &+= 8
            }
        }
    }
}
