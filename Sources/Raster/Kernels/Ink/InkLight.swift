/// How ink is lit.
@usableFromInline package struct InkLight: Equatable, Sendable {
    /// Whether ink takes light from the ground, as paint does, or adds its own.
    @usableFromInline package var isPaint: Bool = false
    /// How strongly the thickest ink shows.
    @usableFromInline package var strength: Float = 1
    /// How fast thin ink becomes opaque.
    @usableFromInline package var body: Float = 5
    /// The light on a slope of the ink that faces the top left.
    @usableFromInline package var relief: Float = 0
    /// The brightness of a fold, or on paper the darkness of a dried edge.
    @usableFromInline package var rim: Float = 0
    /// The white in thick ink.
    @usableFromInline package var core: Float = 0
    /// The halo around ink, or on paper its bleeding.
    @usableFromInline package var halo: Float = 0

    package init() {}
}

/// One step of the halo, which seeps out of the ink on the nodes of the flow and colours the ground.
@usableFromInline package struct GlowPass {
    @usableFromInline let ink: Plane
    @usableFromInline let old: Plane
    @usableFromInline let new: Plane
    /// Red, green and blue, in levels × 64: without the halo, and with it.
    @usableFromInline let backdrop: Plane
    @usableFromInline let ground: Plane
    /// Nodes, in whole vectors.
    @usableFromInline let columns: Range<Int>
    /// The share of the halo that the ink renews.
    @usableFromInline let renewal: Int16
    @usableFromInline let light: InkLight
}

extension VectorInkKernel {
    @inlinable package func spread(_ pass: GlowPass, row: Int) {
        let upper = pass.ink.shorts(4 &* row)
        let lower = pass.ink.shorts(4 &* row &+ 2)
        let old = pass.old.shorts(row)
        let new = pass.new.shorts(row)
        let pitch = pass.old.pitch >> 1
        var x = pass.columns.lowerBound
        while x < pass.columns.upperBound {
            @inline(__always) func node(_ index: Int) -> Cells {
                let first = 16 &* (x &+ index)
                return Cells(loading: upper + first).shiftedDown(by: 3)
                    + Cells(loading: lower + first).shiftedDown(by: 3)
            }
            // Neighbours a knight's move away spread it further in a step than the nearest would.
            @inline(__always) func pair(_ across: Int, _ down: Int) -> Cells {
                let step = 4 &* across &+ down &* pitch
                let here = old + 4 &* x
                return Cells(loading: here + step).shiftedDown(by: 3) + Cells(loading: here - step).shiftedDown(by: 3)
            }
            let near = pair(1, 0) + pair(0, 1)
            let around = near + pair(2, 2) + pair(-2, 2)
            let mean = Cells.sums(node(0), node(1), node(2), node(3))
            (around + (mean - around).scaled(by: Cells(pass.renewal))).store(to: new + 4 &* x)
            x &+= 4
        }
        tint(pass, row: row)
    }

    @inlinable @inline(__always) func tint(_ pass: GlowPass, row: Int) {
        let glow = pass.new.shorts(row)
        let knee = Reals(5000)
        let isPaint = pass.light.isPaint
        let halo = Reals(pass.light.halo * pass.light.strength * 16320)
        @inline(__always) func eight(_ x: Int) -> (red: Reals, green: Reals, blue: Reals) {
            let ink = Cells(loading: glow + 4 &* x).channels(with: Cells(loading: glow + 4 &* x + 16))
            let gain = halo / (ink.amount + knee)
            let white = isPaint ? ink.amount : Reals(0)
            return ((ink.red - white) * gain, (ink.green - white) * gain, (ink.blue - white) * gain)
        }
        var x = pass.columns.lowerBound
        while x < pass.columns.upperBound {
            @inline(__always) func add(_ first: Reals, _ second: Reals, layer: Int) {
                let light = Cells(wrapping: Wholes(rounding: first), Wholes(rounding: second))
                let sum = Cells(loading: pass.backdrop.shorts(row, layer) + x).addingSaturated(light)
                sum.atLeast(Cells(0)).atMost(Cells(16320)).store(to: pass.ground.shorts(row, layer) + x)
            }
            let left = eight(x)
            let right = eight(x &+ 8)
            add(left.red, right.red, layer: 0)
            add(left.green, right.green, layer: 1)
            add(left.blue, right.blue, layer: 2)
            x &+= 16
        }
    }
}
