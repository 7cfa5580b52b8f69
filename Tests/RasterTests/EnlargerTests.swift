import Raster
import Scenes
import Support
import Testing

/// One channel of a pixel, bilinearly, with the edges clamped.
private func plainLevel(of small: Picture, enlargedTo size: PixelSize, x: Int, y: Int, shift: UInt32) -> Double {
    func place(_ pixel: Int, _ from: Int, _ to: Int) -> (Int, Double) {
        let exact = ((Double(pixel) + 0.5) * Double(from) / Double(to) - 0.5).clamped(to: 0...Double(from - 1))
        let first = min(Int(exact), from - 2)
        return (first, exact - Double(first))
    }
    let (left, across) = place(x, small.size.width, size.width)
    let (top, down) = place(y, small.size.height, size.height)
    func row(_ y: Int) -> Double {
        Double(small[left, y] >> shift & 255) * (1 - across) + Double(small[left + 1, y] >> shift & 255) * across
    }
    return row(top) * (1 - down) + row(top + 1) * down
}

@Test(arguments: [[16, 16, 17, 19], [67, 45, 100, 67], [50, 37, 100, 74], [19, 16, 131, 97], [131, 97, 40, 33]])
func enlargingIsWithinThreeLevelsOfTheFormula(sides: [Int]) {
    var random = SeededRandom(seed: 7)
    var small = Picture(size: PixelSize(width: sides[0], height: sides[1]))
    for index in small.pixels.indices { small.pixels[index] = 0xFF00_0000 | UInt32(truncatingIfNeeded: random.next()) }
    let size = PixelSize(width: sides[2], height: sides[3])
    let enlarger = Enlarger(from: small.size, to: size)
    for kernel in allKernels {
        let large = Renderer(size: size, kernel: kernel, workers: Workers(count: 1))
            .picture(of: Sketch { [small] in $0.fill(small, enlargedBy: enlarger) })
        var worst = 0.0
        for index in large.pixels.indices {
            for shift: UInt32 in [0, 8, 16, 24] {
                let plain = plainLevel(
                    of: small, enlargedTo: size, x: index % size.width, y: index / size.width, shift: shift)
                worst = max(worst, abs(Double(large.pixels[index] >> shift & 255) - plain))
            }
        }
        #expect(worst <= 3, "\(kernel.name)")
    }
}
