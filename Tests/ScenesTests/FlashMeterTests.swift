import Glibc
import Raster
import Scenes
import Support
import Testing

private let wall: PixelSize = PixelSize(width: 960, height: 540)

/// Two seconds of two pictures that take turns.
private func strobe(hertz: Double, window: Int? = nil, _ color: (PixelPoint, _ isOn: Bool) -> Color)
    -> FlashMeter.Reading
{
    let pictures: [Picture] = [false, true].map { isOn in Picture(size: wall) { color($0, isOn) } }
    var meter: FlashMeter = FlashMeter(size: wall, window: window)
    for frame in 0..<120 { meter.add(pictures[Int((Double(frame) + 0.5) * hertz / 30) % 2]) }
    return meter.reading
}

private func strobe(hertz: Double, _ first: UInt32, _ second: UInt32) -> FlashMeter.Reading {
    strobe(hertz: hertz) { Color(rgb: $1 ? first : second) }
}

@Test(arguments: [(2, true), (3, true), (4, false), (5, false), (30, false)])
func aBlackAndWhiteStrobeFailsAboveThreeHertz(hertz: Double, passes: Bool) {
    let reading: FlashMeter.Reading = strobe(hertz: hertz, 0xFFFFFF, 0)
    #expect(reading.passes == passes && reading.worstArea == (passes ? 0 : 1) && reading.redArea == 0)
}

@Test func aRedStrobeFailsEvenWithNoChangeOfLuminance() {
    let againstGrey: FlashMeter.Reading = strobe(hertz: 5, 0xFF0000, 0x7F7F7F)
    #expect(!againstGrey.passes && againstGrey.redArea == 1 && againstGrey.generalArea == 0)
    #expect(strobe(hertz: 5, 0x800000, 0).redArea == 1)
    #expect(strobe(hertz: 2, 0xFF0000, 0).passes)
    // Neither of these is a saturated red, and these two are too alike.
    #expect(strobe(hertz: 5, 0x009400, 0x7F7F7F).passes && strobe(hertz: 5, 0xFF0000, 0xE84040).passes)
}

@Test func aChangeCountsFromATenthOfLuminanceIfItsDarkSideIsBelowFourFifths() {
    #expect(strobe(hertz: 5, 0x585858, 0).passes && !strobe(hertz: 5, 0x5A5A5A, 0).passes)
    #expect(strobe(hertz: 5, 0xFFFFFF, 0xE8E8E8).passes && !strobe(hertz: 5, 0xFFFFFF, 0xE6E6E6).passes)
}

@Test(arguments: [(40, false), (20, false), (0.5, true)] as [(Float, Bool)])
func reversingStripesFailUnlessTheyAreFine(width: Float, passes: Bool) {
    // Half a pixel stands for a checkerboard, whose cells of three pixels change by a ninth of its contrast.
    let reading: FlashMeter.Reading = strobe(hertz: 5) { point, isOn in
        let stripe: Int = width < 1 ? Int(point.x) + Int(point.y) : Int(point.x / width)
        return (stripe % 2 == 0) == isOn ? Color(rgb: 0xE0E0E0) : .black
    }
    #expect(reading.passes == passes)
}

@Test func aSmallPatchPassesButFillsASmallWindow() {
    func patch(_ point: PixelPoint, _ isOn: Bool) -> Color { isOn && point.x > 870 && point.y > 450 ? .white : .black }
    let reading: FlashMeter.Reading = strobe(hertz: 5, patch)
    #expect(reading.passes && abs(reading.worstArea - 90.0 * 90 / (320 * 180)) < 0.002)
    #expect(strobe(hertz: 5, window: 70, patch).worstArea == 1)
}

@Test func aSmoothPulseCountsThoughNoSingleFrameChangesMuch() {
    let size: PixelSize = PixelSize(width: 17, height: 1001)
    var meter: FlashMeter = FlashMeter(size: size, window: 8192)
    for frame in 0..<90 {
        let level: Float = 0.5 + 0.09 * sinf(Float(frame) * 2 * .pi * 4 / 60)
        meter.add(Picture(size: size, color: Color(red: level, green: level, blue: level)))
    }
    #expect(meter.reading.worstArea == 1 && meter.window == size)
}
