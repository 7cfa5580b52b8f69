import Raster
import Scenes
import Support
import Testing

@Test func aHeldPictureStaysHeldAtAnotherSize() {
    let sizes = [
        PixelSize(width: 150, height: 90), PixelSize(width: 100, height: 60), PixelSize(width: 150, height: 90),
    ]
    let afterimage = Afterimage(size: sizes[0])
    for index in afterimage.corners.indices {
        afterimage.corners[index].kept = 1
        afterimage.corners[index].isWatched = true
    }
    for (frame, size) in sizes.enumerated() {
        afterimage.layOut(on: size)
        let new = Picture(size: size, formula: { frame > 0 ? .white : $0.x < 75 ? Color(rgb: 0x2080C0) : .black })
        let shown = Sketch { band in
            band.fill(new)
            afterimage.apply(to: &band)
        }
        .picture(size: size)
        #expect(
            shown[size.width / 2 - 3, size.height - 1] == 0xFF20_80C0 && shown[size.width / 2 + 3, 0] == 0xFF00_0000)
    }
}

@Test func anAfterimageIsWithinALevelOfTheFormula() {
    let size = PixelSize(width: 77, height: 45)
    for kernel in allKernels {
        var random = SeededRandom(seed: 3)
        let afterimage = Afterimage(size: size)
        let renderer = Renderer(size: size, kernel: kernel, workers: Workers(count: 1))
        var plain = [Float](repeating: 0, count: 3 * size.width * size.height)
        for index in afterimage.corners.indices {
            afterimage.corners[index].kept = [0, 1, random.float()][index % 3]
            afterimage.corners[index].isWatched = true
        }
        func kept(x: Int, y: Int) -> Float {
            func row(_ row: Int) -> Float {
                let left = row * afterimage.cornersPerRow + x / 32
                let across = Float(x % 32) / 32
                return afterimage.corners[left].kept * (1 - across) + afterimage.corners[left + 1].kept * across
            }
            return row(y / 32) + (row(y / 32 + 1) - row(y / 32)) * Float(y % 32) / 32
        }
        var worst: Float = 0
        for frame in 0..<8 {
            var new = Picture(size: size)
            for index in new.pixels.indices {
                new.pixels[index] = 0xFF00_0000 | UInt32(truncatingIfNeeded: random.next())
            }
            let shown = renderer.picture(
                of: Sketch { [new] band in
                    band.fill(new)
                    afterimage.apply(to: &band)
                })
            for index in plain.indices {
                let (pixel, channel) = index.quotientAndRemainder(dividingBy: 3)
                let level = Float(new.pixels[pixel] >> (8 * channel) & 255)
                let share = frame == 0 ? 0 : kept(x: pixel % size.width, y: pixel / size.width)
                plain[index] = level + (plain[index] - level) * share
                worst = max(worst, abs(Float(shown.pixels[pixel] >> (8 * channel) & 255) - plain[index]))
            }
        }
        #expect(worst <= 1, "\(kernel.name)")
    }
}

@Test(arguments: allKernels.indices) func aChangeOfLessThanALevelAFrameAddsUpAndEndsWithTheHold(kernel: Int) {
    let size = PixelSize(width: 32, height: 32)
    let afterimage = Afterimage(size: size)
    let renderer = Renderer(size: size, kernel: allKernels[kernel], workers: Workers(count: 1))
    func shown(_ rgb: UInt32, kept: Float, frames: Int = 1) -> Set<UInt32> {
        for index in afterimage.corners.indices {
            afterimage.corners[index].kept = kept
            afterimage.corners[index].isWatched = true
        }
        let new = Picture(size: size, formula: { _ in Color(rgb: rgb) })
        let sketch = Sketch { band in
            band.fill(new)
            afterimage.apply(to: &band)
        }
        for _ in 1..<frames { _ = renderer.picture(of: sketch) }
        return Set(renderer.picture(of: sketch).pixels)
    }
    #expect(shown(0, kept: 0) == [0xFF00_0000])
    // 100 × (1 − (255 / 256)⁴¹) is 14.8.
    #expect(shown(0x646464, kept: 255 / 256, frames: 41) == [0xFF0F_0F0F])
    #expect(shown(0x102030, kept: 0) == [0xFF10_2030])
    #expect(shown(0xFFFFFF, kept: 1) == [0xFF10_2030])
}
