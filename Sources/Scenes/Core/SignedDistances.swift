/// For each entry of a grid, how many cells it is from where the values cross a half; negative where they are less.
/// Each entry hands its nearest crossing on to its neighbours, in one sweep down and one up.
func signedDistances(of values: [Float], columns: Int) -> [Float] {
    let rows = values.count / columns
    var nearest = [Vector](repeating: Vector(1e5, 1e5), count: values.count)
    func offer(_ crossing: Vector, x: Int, y: Int) {
        let here = Vector(Float(x), Float(y))
        if (crossing - here).length < (nearest[y * columns + x] - here).length { nearest[y * columns + x] = crossing }
    }
    for y in 0..<rows {
        for x in 0..<columns {
            for (right, down) in [(1, 0), (0, 1)] where x + right < columns && y + down < rows {
                let here = values[y * columns + x] - 0.5
                let next = values[(y + down) * columns + x + right] - 0.5
                guard (here < 0) != (next < 0) else { continue }
                let crossing = Vector(Float(x), Float(y)) + Vector(Float(right), Float(down)) * (here / (here - next))
                offer(crossing, x: x, y: y)
                offer(crossing, x: x + right, y: y + down)
            }
        }
    }
    func take(x: Int, y: Int, from right: Int, _ down: Int) {
        guard (0..<columns).contains(x + right), (0..<rows).contains(y + down) else { return }
        offer(nearest[(y + down) * columns + x + right], x: x, y: y)
    }
    for step in [1, -1] {
        for y in stride(from: step > 0 ? 0 : rows - 1, through: step > 0 ? rows - 1 : 0, by: step) {
            for x in 0..<columns {
                for right in -1...1 { take(x: x, y: y, from: right, -step) }
                take(x: x, y: y, from: -1, 0)
            }
            for x in (0..<columns).reversed() { take(x: x, y: y, from: 1, 0) }
        }
    }
    return values.indices.map { index in
        let distance = (nearest[index] - Vector(Float(index % columns), Float(index / columns))).length
        return values[index] < 0.5 ? -distance : distance
    }
}
