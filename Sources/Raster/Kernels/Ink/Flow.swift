/// Water that cannot be squeezed, kept as its curl. Its velocity is worked out from that, so it has no divergence to
/// remove, and eddies stay round for as long as they last. Lengths are nodes.
package final class Flow {
    /// Pixels from node to node.
    static let spacing: Float = 8
    /// The most curl. An eddy with more would turn too far in a step to stay round.
    package static let strongestCurl: Float = 36

    /// The walls lie beyond the picture, so that no ink is seen to smear along them.
    package let nodes: PixelRect
    private var curl: Grid
    private var spare: Grid
    private let solver: StreamSolver
    /// The slow current's stream function, and the share of curl that the water keeps near a wall.
    private let fixed: Grid
    /// Across and down: the velocity, and then how far the water comes from in a step.
    private let motion: Grid
    /// The furthest that water goes in a step.
    private let limit: Float

    /// `current` is a stream function in square pixels a second. An eddy is felt for about `reach` pixels.
    package init(size: PixelSize, reach: Float, current: (PixelPoint) -> Float) {
        nodes = PixelRect(x: -8..<(size.width + 127) / 128 * 16 + 9, y: -8..<(size.height + 119) / 64 * 8 + 1)
        curl = Grid(nodes, layers: 1, entryBytes: 4, spareRows: 6)
        spare = Grid(nodes, layers: 1, entryBytes: 4, spareRows: 6)
        solver = StreamSolver(nodes: nodes, reach: reach / Self.spacing)
        fixed = Grid(nodes, layers: 2, entryBytes: 4)
        motion = Grid(nodes, layers: 4, entryBytes: 4)
        // The ink finds its source by an offset of 16 bits.
        limit = Float(min(15, 32767 / (4 * nodes.x.count + 96) - 1)) / 4
        for y in nodes.y {
            for x in nodes.x {
                let sides = min(x - nodes.x.lowerBound, nodes.x.upperBound - 1 - x)
                let inside = Float(min(8, sides, y - nodes.y.lowerBound, nodes.y.upperBound - 1 - y)) / 8
                let place = PixelPoint(x: Float(x) * Self.spacing, y: Float(y) * Self.spacing)
                fixed.plane.floats(y, 0)[x] = current(place) * inside * (2 - inside) / (Self.spacing * Self.spacing)
                fixed.plane.floats(y, 1)[x] = 1 - 0.1 * (1 - inside) * (1 - inside)
            }
        }
    }

    package func curl(x: Int, y: Int) -> Float { curl.plane.floats(y)[x] }
    package func stream(x: Int, y: Int) -> Float { solver.grid.plane.floats(y)[x] }

    package func clear() {
        curl.clear()
        solver.clear()
        motion.clear()
    }

    /// Takes over the eddies of a flow with 1 / `ratio` of the nodes.
    func carryOn(from old: Flow, ratio: SIMD2<Float>) {
        clear()
        let source = old.curl.plane
        let target = curl.plane
        curl.resample(from: old.curl, ratio: ratio) {
            source.floats($1)[$0]
        } write: {
            target.floats($1)[$0] = $2
        }
        for _ in 0..<3 { solver.solve(curl: curl.plane) }
    }

    /// Moves on by `seconds`, keeping that share of the curl.
    package func step(seconds: Float, kept: Float, impulses: [Impulse]) {
        carryCurl(kept: kept)
        for impulse in impulses { stir(by: impulse) }
        solver.solve(curl: curl.plane)
        findVelocity()
        for impulse in impulses { well(by: impulse) }
        traceBack(seconds: seconds)
    }

    /// Writes how far the water at each node comes from, in the ink's phases.
    func writeDrift(to drift: Plane) {
        let plane = motion.plane
        motion.forEachInnerRow { y, columns in
            for layer in 0..<2 {
                let source = plane.floats(y, 2 + layer)
                let target = drift.shorts(y, layer)
                // Adding 1.5 × 2²³ leaves the rounded whole number in the low bits.
                for x in columns { target[x] = Int16(truncatingIfNeeded: (source[x] * 4096 + 12_582_912).bitPattern) }
            }
        }
    }

    private func carryCurl(kept: Float) {
        let old = curl.plane
        let pitch = old.pitch
        curl.forEachInnerRow { y, columns in
            let across = motion.plane.floats(y, 2)
            let down = motion.plane.floats(y, 3)
            let sponge = fixed.plane.floats(y, 1)
            let new = spare.plane.floats(y)
            let corner = UnsafeRawPointer(old.floats(y - 1) - 1)
            for x in columns {
                let (right, sideways) = Self.cubic(at: across[x])
                let (lower, upright) = Self.cubic(at: down[x])
                let source = corner + ((x &+ right) &* 4 &+ lower &* pitch)
                @inline(__always) func row(_ index: Int) -> SIMD4<Float> {
                    source.loadUnaligned(fromByteOffset: index &* pitch, as: SIMD4<Float>.self) * upright[index]
                }
                let upper = row(0) + row(1)
                let sum = (upper + row(2) + row(3)) * sideways
                let halves = sum.lowHalf + sum.highHalf
                new[x] = halves.x + halves.y
            }
            for x in columns {
                // Adding and taking away rounds off the faintest curl, which would decay into slow denormals.
                let value = new[x] * kept * sponge[x] + 1 - 1
                new[x] = value.clamped(to: -Self.strongestCurl...Self.strongestCurl)
            }
        }
        swap(&curl, &spare)
    }

    /// The node before an offset, and the weights of a cubic through the four around it.
    @inline(__always) private static func cubic(at offset: Float) -> (node: Int, weights: SIMD4<Float>) {
        let shifted = offset - 0.5 + 12_582_912
        let t = SIMD4<Float>(repeating: offset - (shifted - 12_582_912))
        let first = (t + SIMD4(0, 1, 1, 1)) * SIMD4(-1.0 / 6, 0.5, -0.5, 1.0 / 6)
        let second = t - SIMD4(1, 1, 0, 0)
        let third = t - SIMD4(2, 2, 2, 1)
        return (Int(Int16(truncatingIfNeeded: shifted.bitPattern)), first * second * third)
    }

    private func stir(by impulse: Impulse) {
        let curl = curl.plane
        let inner = motion.inner
        switch impulse.kind {
        case .eddy(let strength):
            impulse.forEachNode(in: inner) { x, y, _, bell in curl.floats(y)[x] += strength * bell }
        case .drag(let velocity, let grip):
            let wanted = velocity / Self.spacing
            let motion = motion.plane
            // The curl of a push that is the bell times what the water lacks, at that node.
            let slope = -6 * grip / (impulse.radius * impulse.radius)
            let narrowness = 1 / (impulse.radius * impulse.radius)
            impulse.forEachNode(in: inner) { x, y, offset, bell in
                let inside = max(0, 1 - (offset.x * offset.x + offset.y * offset.y) * narrowness)
                let lack = wanted - SIMD2(motion.floats(y, 0)[x], motion.floats(y, 1)[x])
                let turning = offset.x * lack.y - offset.y * lack.x
                let here = curl.floats(y) + x
                here.pointee += slope * inside * inside * turning - grip * bell * here.pointee
            }
        case .spring: break
        }
    }

    private func well(by impulse: Impulse) {
        guard case .spring(let speed, let core) = impulse.kind else { return }
        let motion = motion.plane
        let width = max(1, core / Self.spacing)
        let rate = 2 * width * speed / Self.spacing
        impulse.forEachNode(in: self.motion.inner) { x, y, offset, bell in
            let outwards = rate * bell / (width * width + offset.x * offset.x + offset.y * offset.y)
            motion.floats(y, 0)[x] += offset.x * outwards
            motion.floats(y, 1)[x] += offset.y * outwards
        }
    }

    private func findVelocity() {
        let pitch = motion.plane.pitch >> 2
        motion.forEachInnerRow { y, columns in
            let stream = solver.grid.plane.floats(y)
            let current = fixed.plane.floats(y, 0)
            let across = motion.plane.floats(y, 0)
            let down = motion.plane.floats(y, 1)
            @inline(__always) func height(_ x: Int) -> Float { stream[x] + current[x] }
            for x in columns { across[x] = 0.5 * (height(x &+ pitch) - height(x &- pitch)) }
            for x in columns { down[x] = 0.5 * (height(x &- 1) - height(x &+ 1)) }
        }
    }

    /// Follows the curve of the flow. A straight line back would drain every eddy into its middle.
    private func traceBack(seconds: Float) {
        let pitch = motion.plane.pitch >> 2
        let limit = limit
        let bend = 0.25 * seconds * seconds
        motion.forEachInnerRow { y, columns in
            let across = motion.plane.floats(y, 0)
            let down = motion.plane.floats(y, 1)
            for layer in 0..<2 {
                let speed = motion.plane.floats(y, layer)
                let back = motion.plane.floats(y, 2 + layer)
                for x in columns {
                    let sideways: Float = across[x] * (speed[x &+ 1] - speed[x &- 1])
                    let upright: Float = down[x] * (speed[x &+ pitch] - speed[x &- pitch])
                    let step: Float = bend * (sideways + upright) - seconds * speed[x]
                    let held = step > -limit ? step : -limit
                    back[x] = held < limit ? held : limit
                }
            }
        }
    }
}
