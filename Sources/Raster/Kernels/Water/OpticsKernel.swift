/// How the water bends, colours and mirrors light.
@usableFromInline package struct WaterOptics: Equatable, Sendable {
    /// What the heights of the waves and of the swell count for in the slope that is seen, whose limit is 1.
    package var seen: SIMD2<Float> = SIMD2(0.1, 0.03)
    /// The same for the bending of the sun's rays: pixels on the floor for a rise of 1 in a cell.
    package var focused: SIMD2<Float> = SIMD2(2, 2)
    /// The furthest that a ray is bent, in pixels: from 8 to 60.
    package var rayReach: Int = 28
    /// How far the sun's slant carries light on its way to the floor, in cells: at most 8.
    package var slant: SIMD2<Int> = .zero
    /// From 0 to 2.
    package var caustics: Float = 1
    /// The most pixels that the floor seems to move by.
    @usableFromInline package var refraction: Float = 10
    /// Multiplies the floor's colours, each by 0 to 2.
    @usableFromInline package var floorTint: SIMD3<Float> = .one
    /// A pixel gains `sky` times about `reflection` t², with t = flat water's + `lean` · slope + `rim` |slope|².
    @usableFromInline package var sky: SIMD3<Float> = .one
    @usableFromInline package var reflection: Float = 0.5
    @usableFromInline package var lean: SIMD2<Float> = .zero
    @usableFromInline package var rim: Float = 0.3
    /// The slope that mirrors the sun, and how brightly.
    @usableFromInline package var glintSlope: SIMD2<Float> = SIMD2(0.36, 0.46)
    @usableFromInline package var glint: Float = 1
    /// How much the strongest dye covers, up to 1.
    @usableFromInline package var dye: Float = 0.5

    package init() {}
}

extension VectorKernel {
    @inlinable @inline(never) func refractFloor(
        _ view: ViewPass, row y: Int, columns: Range<Int>, fields: Plane, places: UnsafeMutableRawPointer, red: Line,
        green: Line, blue: Line
    ) {
        let (across, down): (Line, Line) = (fields.shorts(0, Layer.across), fields.shorts(0, Layer.down))
        let (light, floor, doubling): (Line, Texture, Int) = (
            fields.shorts(0, Layer.light), view.floor, view.doublings.pixels
        )
        let toOffset: Shorts = Shorts((view.optics.refraction / 256).fraction)
        // At half resolution a sample lies between four pixels of the floor, and so is their mean.
        let half: Shorts = Shorts(Int16(truncatingIfNeeded: 32 &* doubling))
        let stride: Shorts = half + Shorts.laneNumbers * (half + half)
        let ahead = y &<< doubling &+ Int(view.optics.refraction) &+ 2
        var coming = floor.row(near: ahead)
        var (x, place): (Int, UnsafeMutableRawPointer) = (columns.lowerBound, places)
        // Slopes stop at 16384, but lanes past the last column may hold twice that.
        let inside: Range<Int> = floor.inside(
            row: y &<< doubling, reach: Int(2 * view.optics.refraction) &+ 3, groupWidth: 16 &<< doubling)
        while x < columns.upperBound {
            let dx: Shorts = Shorts(loading: across + x).scaled(by: toOffset) + stride
            let dy: Shorts = Shorts(loading: down + x).scaled(by: toOffset) + half
            if inside.contains(x &<< doubling) {
                floor.locateInside(x: x &<< doubling, y: y &<< doubling, dx: dx, dy: dy, into: place)
            } else {
                floor.locate(x: x &<< doubling, y: y &<< doubling, dx: dx, dy: dy, into: place)
            }
            // At half resolution a group covers two cache lines in each of two rows. The next loop asks for the first.
            if doubling == 1 {
                let upper = coming.advanced(by: x &* 8)
                let lower = upper.advanced(by: Int(floor.width) &* 4)
                prefetch(upper + 64)
                prefetch(lower)
                prefetch(lower + 64)
            }
            (x, place) = (x &+ 16, place + Texture.bytesPerPlace)
        }
        (x, place) = (columns.lowerBound, places)
        coming += (x &* 4) &<< doubling
        while x < columns.upperBound {
            prefetch(coming)
            coming += 64 &<< doubling
            floor.prefetchSquare(at: place + 3 &* Texture.bytesPerPlace, indexUnit: Shorts.indexUnit)
            let ground: Channels<Shorts> = floor.sample(at: place)
            // Red and blue land a pixel apart, as water parts them. Sunlight is warm, so shadows are cool.
            let warm: Shorts = Shorts(loading: light + x + 1).scaled(by: ground.alpha)
            let middle: Shorts = Shorts(loading: light + x).scaled(by: ground.alpha).scaled(by: Shorts(28500))
            let cool: Shorts = Shorts(loading: light + x - 1).scaled(by: ground.alpha).scaled(by: Shorts(24000))
            ground.red.brightened(by: warm).store(to: red + x)
            ground.green.brightened(by: middle).store(to: green + x)
            ground.blue.brightened(by: cool).store(to: blue + x)
            (x, place) = (x &+ 16, place + Texture.bytesPerPlace)
        }
        guard view.optics.floorTint != .one else { return }
        tint(red, by: view.optics.floorTint.x, columns: columns)
        tint(green, by: view.optics.floorTint.y, columns: columns)
        tint(blue, by: view.optics.floorTint.z, columns: columns)
    }

    @inlinable @inline(__always) func tint(_ line: Line, by factor: Float, columns: Range<Int>) {
        let gain = Shorts(((factor - 1) / 2).fraction)
        var x = columns.lowerBound
        while x < columns.upperBound {
            Shorts(loading: line + x).brightened(by: gain).store(to: line + x)
            x &+= 16
        }
    }

    /// Dye filters what is under it, and glows in the pure part of its colour: its white would look like milk.
    @inlinable @inline(never) func stain(
        _ optics: WaterOptics, columns: Range<Int>, fields: Plane, red: Line, green: Line, blue: Line
    ) {
        let strength: Shorts = Shorts(optics.dye.fraction)
        let fields = fields
        var x: Int = columns.lowerBound
        while x < columns.upperBound {
            @inline(__always) func dye(_ channel: Int) -> Shorts {
                Shorts(loading: fields.shorts(0, Layer.dye &+ channel) + x)
            }
            @inline(__always) func seen(_ dye: Shorts) -> Shorts { (dye + dye).scaled(by: strength) }
            defer { x &+= 16 }
            // Most of the water is clear.
            if (dye(0) | dye(1) | dye(2)).isZero { continue }
            let (r, g, b): (Shorts, Shorts, Shorts) = (seen(dye(0)), seen(dye(1)), seen(dye(2)))
            let (cover, common): (Shorts, Shorts) = (r.atLeast(g).atLeast(b), r.atMost(g).atMost(b).shiftedDown(by: 1))
            @inline(__always) func stain(_ line: Line, _ own: Shorts) {
                let old: Shorts = Shorts(loading: line + x)
                (old + old.scaled(by: own - cover)).addingSaturated(own - common).store(to: line + x)
            }
            stain(red, r)
            stain(green, g)
            stain(blue, b)
        }
    }

    /// Adds the sky and the sun. The colours go to a row of `pixels` if there is one, and else back to their lines.
    @inlinable @inline(never) func mirror(
        _ optics: WaterOptics, columns: Range<Int>, fields: Plane, red: Line, green: Line, blue: Line,
        pixels: UnsafeMutableRawPointer?
    ) {
        let across = fields.shorts(0, Layer.across)
        let down = fields.shorts(0, Layer.down)
        let flat = fields.shorts(0, Layer.sky)
        let sky = Channels<Shorts>(optics.sky, alpha: optics.reflection)
        let lean = (x: Shorts((optics.lean.x / 2).fraction), y: Shorts((optics.lean.y / 2).fraction))
        let sun = (x: Shorts((optics.glintSlope.x / 2).fraction), y: Shorts((optics.glintSlope.y / 2).fraction))
        let rim = Shorts((optics.rim / 16).fraction)
        let glint = Shorts(optics.glint.fraction)
        let reach = Shorts(2730)
        var x = columns.lowerBound
        while x < columns.upperBound {
            let dx = Shorts(loading: across + x)
            let dy = Shorts(loading: down + x)
            let steep = (dx.scaled(by: dx) + dy.scaled(by: dy)).scaled(by: rim).atMost(Shorts(700)) * Shorts(16)
            let tilt = Shorts(loading: flat + x).shiftedDown(by: 1) + dx.scaled(by: lean.x) + dy.scaled(by: lean.y)
            let t = (tilt + steep).atLeast(Shorts(0)).atMost(Shorts(8191)) * Shorts(4)
            // The edge between the trees and the open sky, whose wobble is what makes a surface look liquid.
            let open = t.reduced(by: Shorts(8000)).atMost(Shorts(1600)) * Shorts(3)
            let share = (t.scaled(by: t).scaled(by: Shorts(27900)) + open).scaled(by: sky.alpha)
            // The face that is turned to the dark bank loses light, which gives a ring its relief.
            let lost = share.shiftedDown(by: 2) - tilt.atMost(Shorts(0))
            @inline(__always) func mirrored(_ line: Line, _ color: Shorts) -> Shorts {
                let old = Shorts(loading: line + x)
                return (old - old.scaled(by: lost)).addingSaturated(color.scaled(by: share))
            }
            var seen = Channels(
                red: mirrored(red, sky.red), green: mirrored(green, sky.green), blue: mirrored(blue, sky.blue),
                alpha: sky.alpha)
            let away = (x: (dx - sun.x).magnitude, y: (dy - sun.y).magnitude)
            // The slope is close to the one that mirrors the sun in few places.
            if !reach.reduced(by: away.x.atLeast(away.y)).isZero {
                let off = (x: away.x.atMost(reach) * Shorts(12), y: away.y.atMost(reach) * Shorts(12))
                let near = Shorts(32767).reduced(by: off.x.scaled(by: off.x) + off.y.scaled(by: off.y))
                let nearer = near.scaled(by: near)
                seen = seen.adding(nearer.scaled(by: nearer).scaled(by: glint))
            }
            if let pixels {
                seen.store(to: pixels + x &* 4)
            } else {
                seen.red.store(to: red + x)
                seen.green.store(to: green + x)
                seen.blue.store(to: blue + x)
            }
            x &+= 16
        }
    }
}
