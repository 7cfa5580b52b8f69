/// The loops of the sand, for one kind of CPU.
@usableFromInline package protocol SandKernel: Sendable {
    func rake(_ raking: Raking, _ pass: SandPass)
    func blow(_ swath: Swath, _ pass: SandPass)
    func shade(_ pass: SandPass, into lines: Lines)
}

extension PortableKernel: SandKernel {}

#if arch(arm64)
    extension NEONKernel: SandKernel {}
#endif

/// A bed of sand. A crest is 4096 high, and distances count 2048 to a furrow.
@usableFromInline package struct SandPass {
    @inlinable static var height: Int { 0 }
    @inlinable static var rest: Int { 1 }
    @inlinable static var sunshine: Int { 2 }
    /// 32767 less the distance from the line that last raked a pixel, and that hand's travel in 16ths of a furrow.
    @inlinable static var nearness: Int { 3 }
    @inlinable static var travel: Int { 4 }
    /// Red, green and blue, each times the amount, and then the amount.
    @inlinable static var dye: Int { 5 }
    static var layerCount: Int { 9 }
    /// Bold light falls only on what is higher.
    @inlinable static var litHeight: Int16 { 2900 }

    @usableFromInline let sand: Plane
    @usableFromInline let speckle: Plane
    @usableFromInline let area: PixelRect
    @usableFromInline let height: Int
    @usableFromInline let pitch: Float
    @usableFromInline let light: SandLight

    /// The pixels, across and down, between the three places where a pixel looks for what shades it.
    @usableFromInline var stride: Int { max(1, Int(pitch / 12 + 0.5)) }
}

extension VectorKernel {
    @inlinable package func rake(_ raking: Raking, _ pass: SandPass) {
        let far = Shorts(32767)
        let edge = Shorts(Int16(raking.edge * 2048))
        let travel = Shorts(Int16(truncatingIfNeeded: Int(raking.travel * 16)))
        let isBold = pass.light.isBold
        let hasHeap = Shorts(raking.turn == nil || isBold ? 0 : -1)
        let dye = Channels<Shorts>(
            SIMD3(raking.dye.x, raking.dye.y, raking.dye.z) * raking.dye.w, alpha: raking.dye.w)
        let grain = Shorts((0.05 * pass.light.grain).fraction)
        let wash = Shorts((0.12 + 0.16 * pass.light.glow).fraction)
        // From 0 to 8192, round at both ends.
        @inline(__always) func eased(_ rise: Shorts) -> Shorts {
            let square = rise.scaled(by: rise)
            return square.shiftedDown(by: 2) + (square - square.scaled(by: rise)).shiftedDown(by: 1)
        }
        // A heap slopes down to level sand and on into any hollow, so every mark meets what lay there without a step.
        @inline(__always) func heap(_ away: Shorts) -> Shorts {
            let foot = away.reduced(by: Shorts(1000)).atMost(Shorts(1000)) * Shorts(7)
            return eased((Shorts(1170) - away).ramp(gain: 28)).shiftedDown(by: 1) - foot
        }
        for y in raking.swath.rows(within: pass.area) {
            let columns = raking.swath.columns(row: y, within: pass.area)
            var x = columns.lowerBound
            while x < columns.upperBound {
                defer { x &+= 16 }
                @inline(__always) func place(_ layer: Int) -> Line { pass.sand.shorts(y, layer) + x }
                pass.sand.prefetchBelow(x: x, y: y, layers: SandPass.height..<SandPass.rest)
                pass.sand.prefetchBelow(x: x, y: y, layers: SandPass.nearness..<SandPass.dye &+ 4)
                let measured = measure(raking.swath, x: x, y: y, unit: 2048 / pass.pitch)
                let wobble: Shorts = isBold ? Shorts(0) : pass.speckle.speckle(x: x, y: y, layer: 2)
                let grit: Shorts = pass.speckle.speckle(x: x, y: y, layer: 0)
                let distance = (measured.distance + wobble.shiftedDown(by: 8)).atLeast(Shorts(0))
                let ahead = measured.ahead + wobble.shiftedDown(by: 6)
                let before = far - Shorts(loading: place(SandPass.nearness))
                let age = (travel - Shorts(loading: place(SandPass.travel))).magnitude.reduced(by: Shorts(90))
                let penalty = (age & far).ramp(gain: 512)
                let isRecent = penalty.isBelow(Shorts(1))
                let held = before.addingSaturated(penalty)
                let fresh = distance.replaced(with: far, where: Shorts(0).isBelow(ahead) & hasHeap)
                let wins = fresh.isBelow(held) & fresh.isBelow(edge + Shorts(1600))
                let nearest = far.replaced(with: before, where: isRecent).replaced(with: fresh, where: wins)
                (far - before.replaced(with: fresh, where: wins)).store(to: place(SandPass.nearness))
                Shorts(loading: place(SandPass.travel)).replaced(with: travel, where: wins)
                    .store(to: place(SandPass.travel))
                if isBold {
                    paint(at: fresh.replaced(with: far, where: held.isBelow(fresh)), edge, dye, x: x, y: y, pass)
                    continue
                }

                let isInside = nearest.isBelow(edge)
                let rise = (Shorts(1024) - ((nearest & Shorts(2047)) - Shorts(1024)).magnitude).ramp(gain: 32)
                let profile = eased(rise) - Shorts(4096)
                let ground = Shorts(loading: place(SandPass.height)).replaced(with: profile, where: isInside)
                let outside = distance.reduced(by: edge)
                let pushed =
                    heap(ahead.magnitude.atLeast(outside) + grit.shiftedDown(by: 7).atLeast(Shorts(0)))
                    + grit.scaled(by: grain)
                let isPushed = hasHeap & (isRecent | distance.isBelow(held))
                let inner = eased((Shorts(1024) - (edge - nearest)).ramp(gain: 32)) - Shorts(4100)
                let ridge = heap(nearest.reduced(by: edge)).replaced(with: inner, where: isInside)
                let bank = ridge.atLeast(Shorts(-8000).replaced(with: pushed, where: isPushed))
                ground.atLeast(bank).store(to: place(SandPass.height))

                let shade: Shorts = pass.speckle.speckle(x: x, y: y, layer: 1)
                let depth = Shorts(21000) - rise
                let filled = depth.addingSaturated(shade.scaled(by: grain) * Shorts(16)).ramp(gain: 2).atLeast(wash)
                let uncovered = far - (bank - ground.atLeast(Shorts(-8000))).ramp(gain: 24)
                // Loose grains of the colour fall on the bank and before the rake, thinning out with distance.
                let flung = outside.atLeast(ahead & hasHeap).atMost(Shorts(1500))
                let isLoose = (Shorts(6000) + flung * Shorts(7)).atMost(Shorts(16384)).isBelow(shade.atLeast(Shorts(0)))
                let loose = isLoose & edge.isBelow(nearest) & Shorts(24000)
                @inline(__always) func lay(_ color: Shorts, layer: Int) {
                    let old = Shorts(loading: place(SandPass.dye &+ layer))
                    let kept = old.replaced(with: color.scaled(by: filled), where: isInside).scaled(by: uncovered)
                    kept.atLeast(color.scaled(by: loose)).store(to: place(SandPass.dye &+ layer))
                }
                lay(dye.red, layer: 0)
                lay(dye.green, layer: 1)
                lay(dye.blue, layer: 2)
                lay(dye.alpha, layer: 3)
            }
        }
    }

    /// A bold mark has no slopes: furrows and crests are solid bands, and a bare margin parts it from older marks.
    @inlinable @inline(__always) func paint(
        at distance: Shorts, _ edge: Shorts, _ dye: Channels<Shorts>, x: Int, y: Int, _ pass: SandPass
    ) {
        let sharpness = Int16(pass.pitch * 12)
        let halfCrest = Shorts(360)
        let within = edge - distance
        let nearly = (within + Shorts(760)).ramp(gain: sharpness)
        if nearly.isZero { return }
        // A ramp stops short of 1, which would let older marks show through.
        let share = nearly.addingSaturated(nearly.shiftedDown(by: 4))
        // Without colour, only the outermost crest is left.
        let fromCrest = ((distance & Shorts(2047)) - Shorts(1024)).magnitude.atMost(within)
            .replaced(with: within, where: dye.alpha.isBelow(Shorts(1)))
        let furrow = (fromCrest - halfCrest).ramp(gain: sharpness)
        let crest = (within + halfCrest).ramp(gain: sharpness).atMost(Shorts(32767) - furrow)
        @inline(__always) func lay(_ value: Shorts, layer: Int) {
            let line = pass.sand.shorts(y, layer) + x
            Shorts(loading: line).mixed(with: value, by: share).store(to: line)
        }
        lay(Shorts(SandPass.litHeight) + crest.scaled(by: Shorts(328)), layer: SandPass.height)
        lay(dye.red.scaled(by: furrow), layer: SandPass.dye)
        lay(dye.green.scaled(by: furrow), layer: SandPass.dye &+ 1)
        lay(dye.blue.scaled(by: furrow), layer: SandPass.dye &+ 2)
        lay(dye.alpha.scaled(by: furrow), layer: SandPass.dye &+ 3)
    }

    /// What differs from the sand at rest is held under a limit, which falls to nothing across the swath.
    @inlinable package func blow(_ swath: Swath, _ pass: SandPass) {
        let perPixel = 15000 / swath.reach
        for y in swath.rows(within: pass.area) {
            let columns = swath.columns(row: y, within: pass.area)
            let middle = swath.start.x + (Float(y) - swath.start.y) * swath.axis.x / swath.axis.y
            var x = columns.lowerBound
            while x < columns.upperBound {
                defer { x &+= 16 }
                @inline(__always) func place(_ layer: Int) -> Line { pass.sand.shorts(y, layer) + x }
                @inline(__always) func eight(from x: Int) -> Ints {
                    let share = Floats(15000 + (Float(x) - middle) * perPixel).adding(
                        .laneNumbers, times: Floats(perPixel))
                    return Ints(rounding: share.atLeast(Floats(0)).atMost(Floats(32767)))
                }
                let share = Shorts(wrapping: eight(from: x), eight(from: x &+ 8))
                let limit = share.scaled(by: share)
                // Blending keeps a furrow's shape as it fills, and the limit sees to it that none is left.
                let kept = Shorts(32767) - (Shorts(30000).reduced(by: share)).shiftedDown(by: 5)
                let rest = Shorts(loading: place(SandPass.rest))
                let left = (Shorts(loading: place(SandPass.height)) - rest).scaled(by: kept)
                (rest + left.atMost(limit).atLeast(Shorts(0) - limit)).store(to: place(SandPass.height))
                Shorts(0).store(to: place(SandPass.nearness))
                for layer in SandPass.dye..<SandPass.dye &+ 4 {
                    let faded = Shorts(loading: place(layer)).scaled(by: kept)
                    faded.atMost(limit.addingSaturated(limit)).store(to: place(layer))
                }
            }
        }
    }

    @inlinable package func shade(_ pass: SandPass, into lines: Lines) {
        let light = pass.light
        let stride = pass.stride
        let gain = Int16(pass.pitch * 0.25 + 0.5)
        let steepest = Shorts(32767 / gain)
        // What a ray of the low sun falls in one stride.
        let fall = Shorts(Int16(16000 * Float(stride) / pass.pitch))
        let shaded = Channels<Shorts>(light.shaded, alpha: 0)
        let roughness = Shorts((0.42 * light.grain).fraction)
        let mottling = Shorts((0.14 * light.grain).fraction)
        let glow = Shorts(light.glow.fraction)
        let full = Shorts(32767)
        for y in lines.top..<lines.bottom {
            let down = Float(y) / Float(pass.height)
            let sunlit = Channels<Shorts>(light.sunlit.top + (light.sunlit.bottom - light.sunlit.top) * down, alpha: 0)
            var x = lines.left
            while x < lines.right {
                defer { x &+= 16 }
                @inline(__always) func load(_ layer: Int) -> Shorts { Shorts(loading: pass.sand.shorts(y, layer) + x) }
                @inline(__always) func height(sunward steps: Int) -> Shorts {
                    Shorts(loading: pass.sand.shorts(y &- steps, SandPass.height) + (x &- steps))
                }
                pass.sand.prefetchBelow(x: x, y: y &+ 1, layers: SandPass.height..<SandPass.rest)
                pass.sand.prefetchBelow(x: x, y: y, layers: SandPass.sunshine..<SandPass.nearness)
                pass.sand.prefetchBelow(x: x, y: y, layers: SandPass.dye..<SandPass.dye &+ 4)
                let here = height(sunward: 0)
                let slope = height(sunward: -1) - height(sunward: 1)
                let tilt = slope.atMost(steepest).atLeast(Shorts(0) - steepest) * Shorts(gain)
                let grit: Shorts = pass.speckle.speckle(x: x, y: y, layer: 0)
                let facing = Shorts(18500).addingSaturated(tilt)
                    .addingSaturated(grit.scaled(by: roughness)).atLeast(Shorts(0))
                let horizon = (height(sunward: 3 &* stride) - fall).atLeast(height(sunward: 2 &* stride)) - fall
                let hidden = (horizon.atLeast(height(sunward: stride)) - fall - here).ramp(gain: 18)
                let sun = facing.scaled(by: full - hidden).scaled(by: load(SandPass.sunshine))
                // Light adds up before it is stored, so the first of it counts for most.
                let soft = sun + sun.scaled(by: full - sun).scaled(by: Shorts(22000))
                let lit = light.isBold ? (here - Shorts(SandPass.litHeight)).ramp(gain: 100) : soft
                // A hollow sees less of the sky, and so does a slope that is turned from the sun.
                let open = (Shorts(32000) + here.atMost(Shorts(700))).addingSaturated(tilt.shiftedDown(by: 4))
                let shade: Shorts = pass.speckle.speckle(x: x, y: y, layer: 1)
                let fleck = (shade + grit.shiftedDown(by: 1)).scaled(by: mottling)
                let tone = (Shorts(20500) + lit.scaled(by: Shorts(12200))).mixed(with: full, by: glow)
                let plain = full - load(SandPass.dye &+ 3)
                @inline(__always) func channel(_ dark: Shorts, _ bright: Shorts, layer: Int) -> Shorts {
                    let sand = dark.mixed(with: bright, by: lit).scaled(by: open).scaled(by: plain)
                    let both = sand.addingSaturated(load(SandPass.dye &+ layer).scaled(by: tone))
                    return both.addingSaturated(both.scaled(by: fleck))
                }
                Shorts.storeRow(
                    red: channel(shaded.red, sunlit.red, layer: 0),
                    green: channel(shaded.green, sunlit.green, layer: 1),
                    blue: channel(shaded.blue, sunlit.blue, layer: 2), to: lines.pixel(x: x, y: y))
            }
        }
    }
}
