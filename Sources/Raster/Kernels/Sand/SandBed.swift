/// One pull of a rake, or rings round a point. Lengths are in furrows, from the middle of one to the next.
@usableFromInline package struct Raking {
    @usableFromInline package var swath: Swath
    /// From the line to the top of the bank.
    @usableFromInline package var edge: Float
    /// How far the hand has come. Furrows that it made lately are joined, and all others are raked over.
    @usableFromInline package var travel: Float
    /// The coloured sand in the furrows, and how much of it there is.
    @usableFromInline package var dye: SIMD4<Float>
    /// The sine of the turn since the last pull, or 1 beyond a quarter turn. Nil makes both ends round.
    @usableFromInline package var turn: Float?

    package init(_ swath: Swath, edge: Float, travel: Float, dye: SIMD4<Float>, turn: Float? = nil) {
        self.swath = swath
        self.edge = min(edge, 13)
        self.travel = travel
        self.dye = dye
        self.turn = turn
    }
}

/// How sand looks. Colours are as the screen stores them.
@usableFromInline package struct SandLight: Sendable {
    /// Sand that faces the sun, at the top of the picture and at its bottom; and sand in shadow.
    @usableFromInline package var sunlit: (top: SIMD3<Float>, bottom: SIMD3<Float>)
    @usableFromInline package var shaded: SIMD3<Float>
    /// From 0 to 1: how much single grains show, and how far coloured sand shines by itself.
    @usableFromInline package var grain: Float = 1
    @usableFromInline package var glow: Float = 0
    /// Whether colour fills a furrow up to a sharp line, and only crests are lit.
    @usableFromInline package var isBold: Bool = false

    package init(sunlit: (top: SIMD3<Float>, bottom: SIMD3<Float>), shaded: SIMD3<Float>) {
        self.sunlit = sunlit
        self.shaded = shaded
    }
}

/// A height and a colour for each pixel of a sand garden, and the parts of it that have changed.
package final class SandBed {
    package let size: PixelSize
    private let grid: Grid
    private let speckle: Speckle
    private let kernel: any SandKernel
    private let pass: SandPass
    private var changes: Damage

    /// `pitch` is a furrow's width in pixels. The speckle's layers are the grains' slope and shade, and a slow wobble.
    package init(size: PixelSize, pitch: Float, light: SandLight, speckle: Speckle, kernel: any Kernel) {
        precondition((4...100).contains(pitch))
        self.size = size
        self.speckle = speckle
        self.kernel = kernel as? any SandKernel ?? PortableKernel()
        // Shadows fall from beyond the top left corner.
        let area = PixelRect(x: -32..<(size.width + 31) & ~31 + 16, y: -32..<size.height + 1)
        grid = Grid(area, layers: SandPass.layerCount, entryBytes: 2)
        pass = SandPass(
            sand: grid.plane, speckle: speckle.grid.plane, area: area, height: size.height, pitch: pitch, light: light)
        changes = Damage(size: size)
    }

    /// The pixels that it holds, which are more than are shown.
    package var area: PixelRect { grid.area }

    /// A crest is at 1, and the bottom of a furrow at −1.
    package func height(x: Int, y: Int) -> Float { Float(grid.plane.shorts(y, SandPass.height)[x]) / 4096 }

    /// Lays a row of `area`. Each entry has a phase in turns and a height for the wind's ripples, and the sunshine.
    package func lay(row y: Int, _ entries: [SIMD4<Float>]) {
        precondition(entries.count >= area.x.count && area.y.contains(y))
        let heights = grid.plane.shorts(y, SandPass.height) + area.x.lowerBound
        let sunshine = grid.plane.shorts(y, SandPass.sunshine) + area.x.lowerBound
        for x in 0..<area.x.count {
            let entry = entries[x]
            // Adding 1.5 × 2²³ rounds a number to a whole one, which is then in the low bits.
            let rise = 2 * abs(entry.x - ((entry.x + 12_582_912) - 12_582_912))
            let height = (rise * rise * (3 - 2 * rise) - 0.5) * entry.y * 8192
            heights[x] = Int16(truncatingIfNeeded: (height + 12_582_912).bitPattern)
            sunshine[x] = Int16(truncatingIfNeeded: (entry.z * 32000 + 12_582_912).bitPattern)
        }
    }

    /// The sand as it lies now is what the wind brings back.
    package func settle() {
        grid.copy(layer: SandPass.height, to: SandPass.rest)
        grid.clear(layer: SandPass.nearness)
    }

    package func rake(_ raking: Raking) {
        var raking = raking
        raking.swath.reach = (raking.edge + 0.8) * pass.pitch
        if let turn = raking.turn, !pass.light.isBold {
            raking.swath.back = 0.85 * pass.pitch + turn * raking.swath.reach
            raking.swath.front = raking.swath.back
        }
        kernel.rake(raking, pass)
        changes.add(raking.swath, within: area, before: 1, after: 3 * pass.stride)
    }

    /// Smooths a strip that slants across the bed: not at all at column `front`, and wholly `width` pixels behind.
    package func blow(front: Float, width: Float) {
        var swath = Swath(
            from: SIMD2(front - width / 2 + 32 * Self.slant, -32),
            to: SIMD2(front - width / 2 - Self.slant * Float(size.height), Float(size.height)))
        swath.reach = width / 2
        kernel.blow(swath, pass)
        changes.add(swath, within: area, before: 1, after: 3 * pass.stride)
    }

    /// How many pixels the wind lags for each row.
    package static var slant: Float { 0.3 }

    /// Takes over what has been raked in the same garden at another resolution.
    package func carryOn(from old: SandBed, ratio: SIMD2<Float>) {
        for layer in [SandPass.height] + Array(SandPass.nearness..<SandPass.layerCount) {
            grid.stretch(layer: layer, from: old.grid, ratio: ratio)
        }
    }

    package func markChanges(in damage: inout Damage) {
        damage.add(changes)
        changes.removeAll()
    }

    package func draw(on band: inout Band) {
        band.withLines(covers: true) { _, lines in kernel.shade(pass, into: lines) }
    }
}
