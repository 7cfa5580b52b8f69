/// Finds the stream function of a curl: (4 + leak) ψ − its four neighbours = curl, with ψ = 0 on the rim.
///
/// It starts from its last answer, so one multigrid cycle a step is enough.
struct StreamSolver {
    /// Layers of floats.
    private static let stream: Int = 0
    private static let spare: Int = 1
    private static let source: Int = 2

    private let levels: [Grid]
    private let leak: Float

    /// The first and last of `nodes` are the rim, and multiples of 8. An eddy is felt for about `reach` nodes.
    init(nodes: PixelRect, reach: Float) {
        leak = 1 / (reach * reach)
        levels = (0..<4).map { (level: Int) -> Grid in
            func halved(_ range: Range<Int>) -> Range<Int> {
                range.lowerBound >> level..<(range.upperBound - 1) >> level + 1
            }
            return Grid(PixelRect(x: halved(nodes.x), y: halved(nodes.y)), layers: 3, entryBytes: 4)
        }
    }

    /// The first layer is ψ.
    var grid: Grid { levels[0] }

    func clear() {
        for level in levels { level.clear() }
    }

    func solve(curl: Plane) { cycle(level: 0, source: curl) }

    private func cycle(level: Int, source: Plane) {
        let grid = levels[level]
        let center = 4 + leak * Float(1 << (2 * level))
        let isLast = level == levels.count - 1
        for _ in 0..<(isLast ? 16 : 1) { relax(grid, source: source, center: center) }
        guard !isLast else { return }
        let coarse = levels[level + 1]
        restrict(grid, source: source, center: center, to: coarse)
        var residual = coarse.plane
        residual.origin += Self.source * residual.layerPitch
        cycle(level: level + 1, source: residual)
        correct(grid, by: coarse)
        relax(grid, source: source, center: center)
    }

    /// Two of Jacobi's sweeps, there and back.
    private func relax(_ grid: Grid, source: Plane, center: Float) {
        let weight = 0.8 / center
        for from in Self.stream...Self.spare {
            grid.forEachInnerRow { y, columns in
                let old = grid.plane.floats(y, from)
                let new = grid.plane.floats(y, 1 - from)
                let curl = source.floats(y)
                let pitch = grid.plane.pitch >> 2
                for x in columns { new[x] = 0.2 * old[x] + weight * (curl[x] + old.around(x, pitch: pitch)) }
            }
        }
    }

    private func restrict(_ grid: Grid, source: Plane, center: Float, to coarse: Grid) {
        let pitch = grid.plane.pitch >> 2
        grid.forEachInnerRow { y, columns in
            let stream = grid.plane.floats(y, Self.stream)
            let residual = grid.plane.floats(y, Self.spare)
            let curl = source.floats(y)
            for x in columns { residual[x] = curl[x] + stream.around(x, pitch: pitch) - center * stream[x] }
        }
        coarse.forEachInnerRow { y, columns in
            let fine = grid.plane.floats(2 * y, Self.spare)
            let sum = coarse.plane.floats(y, Self.source)
            for x in columns { sum[x] = 2 * fine[2 &* x] + 0.5 * fine.around(2 &* x, pitch: pitch) }
            (coarse.plane.floats(y, Self.stream) + columns.lowerBound).update(repeating: 0, count: columns.count)
        }
    }

    private func correct(_ grid: Grid, by coarse: Grid) {
        grid.forEachInnerRow { y, _ in
            let stream = grid.plane.floats(y, Self.stream)
            let upper = coarse.plane.floats(y >> 1, Self.stream)
            let lower = coarse.plane.floats((y + 1) >> 1, Self.stream)
            for x in coarse.area.x.dropLast() {
                let here = upper[x] + lower[x]
                let next = upper[x &+ 1] + lower[x &+ 1]
                stream[2 &* x] += 0.5 * here
                stream[2 &* x &+ 1] += 0.25 * (here + next)
            }
        }
    }
}

extension Grid {
    /// All but the rim.
    var inner: PixelRect { PixelRect(x: area.x.widened(by: -1), y: area.y.widened(by: -1)) }

    @inline(__always) func forEachInnerRow(_ body: (_ y: Int, _ columns: Range<Int>) -> Void) {
        let inner = inner
        for y in inner.y { body(y, inner.x) }
    }
}

extension UnsafeMutablePointer<Float> {
    /// The sum of an entry's four neighbours.
    @inline(__always) func around(_ x: Int, pitch: Int) -> Float {
        let across: Float = self[x &- 1] + self[x &+ 1]
        let down: Float = self[x &- pitch] + self[x &+ pitch]
        return across + down
    }
}
