/// The loops of the mist, for one kind of CPU.
@usableFromInline package protocol MistKernel: Sendable {
    func wipe(_ swath: Swath, radius: Float, color: SIMD3<Float>, _ pass: MistPass)
    /// The lines hold the view.
    func shade(_ pass: MistPass, view: Texture, misted: Texture, over lines: Lines)
    func draw(_ beads: UnsafeBufferPointer<Bead>, bending view: Texture, isBold: Bool, on lines: Lines)
}

extension PortableKernel: MistKernel {}

#if arch(arm64)
    extension NEONKernel: MistKernel {}
#endif

/// A misted pane. Its first layer is how deep within a wipe a pixel lies, at 2048 to a rim's width, and the other
/// three are that wipe's colour.
@usableFromInline package struct MistPass {
    /// The depth at which the mist ends.
    @inlinable static var edge: Int16 { 4096 }

    @usableFromInline let glass: Plane
    @usableFromInline let speckle: Plane
    @usableFromInline let area: PixelRect
    @usableFromInline let rim: Float
    @usableFromInline let stain: Float
    @usableFromInline let isBold: Bool
    @usableFromInline var thickness: Float = 1
    @usableFromInline var wipes: Float = 1
}

extension VectorKernel {
    @inlinable package func wipe(_ swath: Swath, radius: Float, color: SIMD3<Float>, _ pass: MistPass) {
        let unit = 2048 / pass.rim
        let middle = Shorts(Int16(min(29000, radius * unit + Float(MistPass.edge))))
        let paint = Channels<Shorts>(color, alpha: 0)
        // A narrow trail wobbles less, or it would break.
        let wobbling = Shorts(pass.isBold ? 0 : Int16(min(1500, 900 * radius / pass.rim)))
        for y in swath.rows(within: pass.area) {
            let columns = swath.columns(row: y, within: pass.area)
            var x = columns.lowerBound
            while x < columns.upperBound {
                defer { x &+= 16 }
                pass.glass.prefetchBelow(x: x, y: y, layers: 0..<4)
                let wobble: Shorts = pass.speckle.speckle(x: x, y: y, layer: 0)
                let distance = measure(swath, x: x, y: y, unit: unit).distance
                let depth = (middle + wobble.scaled(by: wobbling)).reduced(by: distance)
                let old = Shorts(loading: pass.glass.shorts(y) + x)
                if (depth + Shorts(1024)).reduced(by: old).isZero { continue }
                old.atLeast(depth).store(to: pass.glass.shorts(y) + x)
                // Where two wipes meet, their colours run together.
                let share = (depth - old + Shorts(1024)).atMost(depth).ramp(gain: 16)
                @inline(__always) func lay(_ color: Shorts, layer: Int) {
                    let line = pass.glass.shorts(y, layer) + x
                    Shorts(loading: line).mixed(with: color, by: share).store(to: line)
                }
                lay(paint.red, layer: 1)
                lay(paint.green, layer: 2)
                lay(paint.blue, layer: 3)
            }
        }
    }

    @inlinable package func shade(_ pass: MistPass, view: Texture, misted: Texture, over lines: Lines) {
        let full = Shorts(32767)
        let thickness = Shorts(pass.thickness.fraction)
        let wipes = Shorts(pass.wipes.fraction)
        let wetness = thickness.scaled(by: wipes)
        let stain = Shorts(pass.stain.fraction).scaled(by: wetness)
        // Deep within a wipe, the view is then left as it is.
        let isPlain = pass.stain == 0 && pass.wipes == 1
        // Bold mist ends within a pixel or two. Any other thins out across the rim, or a wipe would look like a tube.
        let sharpness = pass.isBold ? Int16(pass.rim * 8) : 16
        // The steepest slope comes to about 1.
        let steepness = Int16(pass.rim * 5)
        let bending = Shorts((pass.rim * Texture.offsetUnit * 1.5 / 32768).fraction)
        for y in lines.top..<lines.bottom {
            let row = misted.row(near: y)
            let coming = misted.row(near: y &+ 2)
            var x = lines.left
            while x < lines.right {
                defer { x &+= 16 }
                @inline(__always) func load(_ layer: Int) -> Shorts { Shorts(loading: pass.glass.shorts(y, layer) + x) }
                let depth = load(0)
                pass.glass.prefetchBelow(x: x, y: y &+ 1, layers: 0..<1)
                if isPlain && Shorts(12096).reduced(by: depth).isZero { continue }
                let pixels = lines.pixel(x: x, y: y)
                let mist = Channels<Shorts>(loading: row + x &* 4)
                var seen = Channels<Shorts>(loading: pixels)
                prefetch(coming + x &* 4)
                if depth.isZero {
                    Shorts.storeRow(
                        red: seen.red.mixed(with: mist.red, by: thickness),
                        green: seen.green.mixed(with: mist.green, by: thickness),
                        blue: seen.blue.mixed(with: mist.blue, by: thickness), to: pixels)
                    continue
                }
                pass.glass.prefetchBelow(x: x, y: y, layers: 1..<4)
                let inside = depth - Shorts(MistPass.edge)
                let open = inside.ramp(gain: sharpness)
                // Water that the hand has pushed aside lies along the edge, as a long lens.
                let wobble: Shorts = pass.speckle.speckle(x: x &+ 96, y: y &+ 150, layer: 0)
                let fullness = Shorts(20000).addingSaturated(wobble).scaled(by: wetness)
                let water = (Shorts(1100) - (inside - Shorts(1000)).magnitude).ramp(gain: 29).scaled(by: fullness)
                var shine = Shorts(0)
                if !water.isZero && !pass.isBold {
                    @inline(__always) func slope(_ before: Line, _ after: Line) -> Shorts {
                        let most = Shorts(32767 / steepness)
                        let rise = Shorts(loading: after) - Shorts(loading: before)
                        return (rise.atMost(most).atLeast(Shorts(0) - most) * Shorts(steepness)).scaled(by: water)
                    }
                    let across = slope(pass.glass.shorts(y) + (x &- 1), pass.glass.shorts(y) + (x &+ 1))
                    let down = slope(pass.glass.shorts(y &- 1) + x, pass.glass.shorts(y &+ 1) + x)
                    view.locate(
                        x: x, y: y, dx: across.scaled(by: bending), dy: down.scaled(by: bending), into: lines.scratch)
                    seen = view.sample(at: lines.scratch)
                    let side = (Shorts(1000) - inside).atMost(Shorts(1000)).atLeast(Shorts(-1000)) * Shorts(32)
                    let facing = (across.scaled(by: Shorts(14000)) + down.scaled(by: Shorts(18000))).scaled(by: side)
                    shine = facing.addingSaturated(facing).addingSaturated(facing).addingSaturated(
                        facing.atLeast(Shorts(0)))
                }
                let near = (Shorts(8000) - inside).ramp(gain: 4)
                let faint = near.scaled(by: near)
                let soft = faint.scaled(by: faint).scaled(by: Shorts(15000)).addingSaturated(water.shiftedDown(by: 2))
                let edge = pass.isBold ? (Shorts(1100) - inside).ramp(gain: sharpness) : soft
                // A black gap keeps a solid edge from merging with what it frames.
                let gap = pass.isBold ? (Shorts(2048) - inside).ramp(gain: sharpness).scaled(by: wetness) : Shorts(0)
                let tint = edge.scaled(by: wetness).scaled(by: open)
                let stained = stain.scaled(by: open)
                // Outside the edge, the colour seeps a little way into the mist.
                let seep = depth.ramp(gain: 8)
                let seeping = seep.scaled(by: seep).scaled(by: Shorts(pass.isBold ? 0 : 8000)).scaled(by: wetness)
                let fog = (full - open.scaled(by: wipes)).scaled(by: thickness)
                let brightness = seen.green.atLeast(seen.red).shiftedDown(by: 1) + Shorts(16000)
                @inline(__always) func channel(_ seen: Shorts, _ mist: Shorts, layer: Int) -> Shorts {
                    let color = load(layer)
                    let shown = seen.mixed(with: color.scaled(by: brightness), by: stained)
                    let wet = (shown - shown.scaled(by: gap)).mixed(with: color, by: tint)
                    let lit = wet.addingSaturated(shine).atLeast(wet.shiftedDown(by: 1))
                    return lit.mixed(with: mist.mixed(with: color, by: seeping), by: fog)
                }
                Shorts.storeRow(
                    red: channel(seen.red, mist.red, layer: 1), green: channel(seen.green, mist.green, layer: 2),
                    blue: channel(seen.blue, mist.blue, layer: 3), to: pixels)
            }
        }
    }
}
