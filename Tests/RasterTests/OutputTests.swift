import Raster
import Scenes
import Support
import Testing

private let size: PixelSize = PixelSize(width: 101, height: 70)

private func speckles() -> Sketch {
    var random: SeededRandom = SeededRandom(seed: 4)
    let rings: [Ring] = (0..<80).map { _ in
        PlainRing(
            center: PixelPoint(x: random.float(in: 0...101), y: random.float(in: 0...70)),
            radius: random.float(in: 0...40),
            color: Color(rgb: UInt32(random.integer(in: 0..<1 << 24)))
        ).fast
    }
    return Sketch {
        $0.fill(.white)
        $0.draw(rings)
    }
}

/// The bytes of each row, with 12 bytes of padding that have to stay 0.
private func written(
    _ sketch: Sketch, as format: Surface.Format = .xrgb8888, rotation: Rotation = .upright, brightness: Float = 1,
    kernel: any Kernel = allKernels[0]
) -> (Int, Int) -> UInt32 {
    let panel: PixelSize = size.turned(by: rotation)
    let pitch: Int = panel.width * format.bytesPerPixel + 12
    let storage: Storage = Storage(byteCount: pitch * panel.height)
    Renderer(size: size, kernel: kernel, workers: Workers(count: 1)).draw(
        sketch, damage: Damage(size: size, everything: true),
        to: Surface(address: storage.address, size: panel, pitch: pitch, format: format), rotation: rotation,
        brightness: brightness)
    return { x, y in
        let address: UnsafeMutableRawPointer = storage.address + y * pitch + x * format.bytesPerPixel
        return format == .rgb565 ? UInt32(address.load(as: UInt16.self)) : address.load(as: UInt32.self)
    }
}

@Test(arguments: Rotation.allCases, allKernels.indices) func aTurnedPictureHasEveryPixelInItsPlace(
    rotation: Rotation, kernel: Int
) {
    let upright: Picture = speckles().picture(size: size, kernel: allKernels[kernel])
    let panel: (Int, Int) -> UInt32 = written(speckles(), rotation: rotation, kernel: allKernels[kernel])
    var wrong: Int = 0
    for y in 0..<size.height {
        for x in 0..<size.width {
            let places: [(Int, Int)] = [(x, y), (69 - y, x), (100 - x, 69 - y), (y, 100 - x)]
            let (u, v): (Int, Int) = places[rotation.rawValue / 90]
            if panel(u, v) != upright[x, y] { wrong += 1 }
            if PixelRect(x: x..<x + 1, y: y..<y + 1).turned(by: rotation, in: size)
                != PixelRect(x: u..<u + 1, y: v..<v + 1)
            {
                wrong += 1
            }
        }
    }
    #expect(wrong == 0)
    let turned: PixelSize = size.turned(by: rotation)
    #expect((0..<turned.height).allSatisfy { y in (0..<3).allSatisfy { panel(turned.width + $0, y) == 0 } })
}

@Test func ditheringKeepsEveryLevelOnAverageAndWhitePure() {
    for level in [0, 1, 37, 128, 250, 255] as [UInt32] {
        let panel: (Int, Int) -> UInt32 = written(Sketch { $0.fill(Color(rgb: level * 0x010101)) }, as: .rgb565)
        let pixels: [UInt32] = (0..<16).map { panel($0 % 4, $0 / 4) }
        for (shift, top) in [(11, 31), (5, 63), (0, 31)] as [(UInt32, UInt32)] {
            let sum: UInt32 = pixels.map { ($0 >> shift) & top }.reduce(0, +)
            let error: Double = Double(sum * 255) / Double(16 * top) - Double(level)
            #expect(abs(error) < 0.5)
        }
        if level == 255 { #expect(pixels.allSatisfy { $0 == 0xFFFF }) }
    }
}

@Test func dimmingAndSwappedChannelsApplyOnTheWayOut() {
    let orange: Sketch = Sketch { $0.fill(Color(rgb: 0xF08020)) }
    #expect(written(orange, brightness: 0.5)(100, 69) == 0xFF78_4010)
    #expect(written(orange, as: .xbgr8888)(100, 69) == 0xFF20_80F0)
}

@Test func aMaskOverTheEdgeIsCutOff() {
    let mask: Mask = Mask(size: PixelSize(width: 2, height: 2), coverage: [255, 255, 255, 128])
    let picture: Picture = Sketch {
        $0.fill(.white)
        $0.draw(mask, left: -1, top: -1, color: .black, opacity: 1)
        $0.draw(mask, left: 100, top: 69, color: .black, opacity: 1)
    }.picture(size: size)
    #expect([picture[0, 0], picture[1, 0], picture[100, 69]] == [0xFF7F_7F7F, 0xFFFF_FFFF, 0xFF00_0000])
}
