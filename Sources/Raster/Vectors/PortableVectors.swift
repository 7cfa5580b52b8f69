// For CPUs with neither AVX2 nor NEON: the compiler vectorises these as far as it can.

struct PortableFloats: FloatVector {
    let lanes: SIMD8<Float>

    @inline(__always) init(lanes: SIMD8<Float>) { self.lanes = lanes }
    init(_ value: Float) { lanes = SIMD8(repeating: value) }
    init(loading address: UnsafeRawPointer) { lanes = address.loadUnaligned(as: SIMD8.self) }
    static var laneNumbers: Self { Self(lanes: SIMD8(0, 1, 2, 3, 4, 5, 6, 7)) }
    func store(to address: UnsafeMutableRawPointer) { address.storeUnaligned(lanes) }
    static func + (left: Self, right: Self) -> Self { Self(lanes: left.lanes + right.lanes) }
    static func - (left: Self, right: Self) -> Self { Self(lanes: left.lanes - right.lanes) }
    static func * (left: Self, right: Self) -> Self { Self(lanes: left.lanes * right.lanes) }
    static func / (left: Self, right: Self) -> Self { Self(lanes: left.lanes / right.lanes) }
    func adding(_ left: Self, times right: Self) -> Self { self + left * right }
    func atMost(_ other: Self) -> Self {
        Self(lanes: other.lanes.replacing(with: lanes, where: lanes .< other.lanes))
    }
    func atLeast(_ other: Self) -> Self {
        Self(lanes: other.lanes.replacing(with: lanes, where: lanes .> other.lanes))
    }
    var magnitude: Self { atLeast(Self(lanes: -lanes)) }
    var squareRoot: Self { Self(lanes: lanes.squareRoot()) }
}

struct PortableInts: IntVector {
    let lanes: SIMD8<Int32>

    @inline(__always) init(lanes: SIMD8<Int32>) { self.lanes = lanes }
    init(_ value: Int32) { lanes = SIMD8(repeating: value) }
    init(loading address: UnsafeRawPointer) { lanes = address.loadUnaligned(as: SIMD8.self) }
    init(rounding floats: PortableFloats) {
        let half: SIMD8<Float> = SIMD8(repeating: 0.5).replacing(with: -0.5, where: floats.lanes .< 0)
        self.init(truncating: PortableFloats(lanes: floats.lanes + half))
    }
    init(truncating floats: PortableFloats) {
        let bounded: SIMD8<Float> = floats.atLeast(PortableFloats(-2e9)).atMost(PortableFloats(2e9)).lanes
        var result: SIMD8<Int32> = .zero
        for lane in 0..<8 { result[lane] = Int32(bounded[lane]) }
        lanes = result
    }
    var floats: PortableFloats { PortableFloats(lanes: SIMD8<Float>(lanes)) }
    func store(to address: UnsafeMutableRawPointer) { address.storeUnaligned(lanes) }
    static func + (left: Self, right: Self) -> Self { Self(lanes: left.lanes &+ right.lanes) }
    static func - (left: Self, right: Self) -> Self { Self(lanes: left.lanes &- right.lanes) }
    static func * (left: Self, right: Self) -> Self { Self(lanes: left.lanes &* right.lanes) }
    func atLeast(_ other: Self) -> Self { Self(lanes: pointwiseMax(lanes, other.lanes)) }
}

struct PortableShorts: ShortVector {
    let lanes: SIMD16<Int16>

    @inline(__always) init(lanes: SIMD16<Int16>) { self.lanes = lanes }
    @inline(__always) init(lane value: (Int) -> Int16) {
        var result: SIMD16<Int16> = .zero
        for lane in 0..<16 { result[lane] = value(lane) }
        lanes = result
    }
    init(_ value: Int16) { lanes = SIMD16(repeating: value) }
    init(loading address: UnsafeRawPointer) { lanes = address.loadUnaligned(as: SIMD16.self) }
    init(columns address: UnsafeRawPointer) {
        lanes = unsafeBitCast(SIMD4<UInt64>(repeating: address.loadUnaligned(as: UInt64.self)), to: SIMD16.self)
    }
    init(rows address: UnsafeRawPointer) {
        self.init { address.loadUnaligned(fromByteOffset: $0 / 4 * 2, as: Int16.self) }
    }
    init(wrapping first: PortableInts, _ second: PortableInts) {
        lanes = SIMD16(truncatingIfNeeded: SIMD16<Int32>(lowHalf: first.lanes, highHalf: second.lanes))
    }
    func store(to address: UnsafeMutableRawPointer) { address.storeUnaligned(lanes) }
    static func + (left: Self, right: Self) -> Self { Self(lanes: left.lanes &+ right.lanes) }
    static func - (left: Self, right: Self) -> Self { Self(lanes: left.lanes &- right.lanes) }
    static func * (left: Self, right: Self) -> Self { Self(lanes: left.lanes &* right.lanes) }
    static func | (left: Self, right: Self) -> Self { Self(lanes: left.lanes | right.lanes) }
    static func & (left: Self, right: Self) -> Self { Self(lanes: left.lanes & right.lanes) }
    static var laneNumbers: Self { Self(lanes: SIMD16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) }
    func addingSaturated(_ other: Self) -> Self {
        Self { Int16(truncatingIfNeeded: max(-32768, min(32767, Int32(lanes[$0]) &+ Int32(other.lanes[$0])))) }
    }
    func atLeast(_ other: Self) -> Self { Self(lanes: pointwiseMax(lanes, other.lanes)) }
    func shiftedDown(by bits: Int32) -> Self { Self(lanes: lanes &>> Int16(truncatingIfNeeded: bits)) }
    func scaled(by fraction: Self) -> Self {
        Self { Int16(truncatingIfNeeded: (Int32(lanes[$0]) &* Int32(fraction.lanes[$0]) &+ 0x4000) >> 15) }
    }
    func reduced(by other: Self) -> Self {
        let unsigned: SIMD16<UInt16> = SIMD16(truncatingIfNeeded: lanes)
        let smaller: SIMD16<UInt16> = pointwiseMin(unsigned, SIMD16(truncatingIfNeeded: other.lanes))
        return Self(lanes: SIMD16(truncatingIfNeeded: unsigned &- smaller))
    }
    func atMost(_ other: Self) -> Self { Self(lanes: pointwiseMin(lanes, other.lanes)) }
    var magnitude: Self { Self(lanes: pointwiseMax(lanes, 0 &- lanes)) }
    var isZero: Bool { lanes == .zero }
    var shiftedUpOneByte: Self { Self(lanes: lanes &<< 8) }
    static func storeTile(low: Self, high: Self, to address: UnsafeMutableRawPointer, pitch: Int) {
        let pixels: SIMD16<Int32> =
            SIMD16(truncatingIfNeeded: low.lanes) & 0xFFFF | SIMD16(truncatingIfNeeded: high.lanes) &<< 16
        address.storeUnaligned(pixels.lowHalf.lowHalf)
        (address + pitch).storeUnaligned(pixels.lowHalf.highHalf)
        (address + 2 * pitch).storeUnaligned(pixels.highHalf.lowHalf)
        (address + 3 * pitch).storeUnaligned(pixels.highHalf.highHalf)
    }
    static func storeColumns(low: Self, high: Self, upwards: Bool, to address: UnsafeMutableRawPointer, pitch: Int) {
        @inline(__always) func turned(_ tile: Self) -> Self {
            Self { (lane: Int) in
                let place = lane & 3
                let row = upwards ? 3 &- place : place
                let column = lane >> 2
                return tile.lanes[row &* 4 &+ column]
            }
        }
        storeTile(low: turned(low), high: turned(high), to: address, pitch: pitch)
    }
}

// Rows of pixels.
extension PortableShorts {
    func interleaved(with other: Self) -> (first: Self, second: Self) {
        var both: SIMD32<Int16> = .zero
        (both.evenHalf, both.oddHalf) = (lanes, other.lanes)
        return (Self(lanes: both.lowHalf), Self(lanes: both.highHalf))
    }
    static func loadRow(_ address: UnsafeRawPointer) -> (low: Self, high: Self) {
        let both: SIMD32<Int16> = address.loadUnaligned(as: SIMD32.self)
        return (Self(lanes: both.evenHalf), Self(lanes: both.oddHalf))
    }
    static func storeIndices(x: Self, y: Self, stride: Int16, to address: UnsafeMutableRawPointer) {
        for lane in 0..<16 {
            (address + lane &* 4).storeUnaligned(Int32(x.lanes[lane]) &+ Int32(y.lanes[lane]) &* Int32(stride))
        }
    }
    @inline(__always) static func blendSquares(
        of pixels: UnsafeRawPointer, pitch: Int, indices: UnsafeRawPointer, across: Self, down: Self
    ) -> Channels<Self> {
        blendPairs(of: pixels, indices: indices, share: across)
            .blended(with: blendPairs(of: pixels + pitch, indices: indices, share: across), down: down)
    }
    private static func blendPairs(of pixels: UnsafeRawPointer, indices: UnsafeRawPointer, share: Self) -> Channels<
        Self
    > {
        // Two channels fit side by side in 32 bits.
        var blueRed: SIMD16<Int32> = .zero
        var greenAlpha: SIMD16<Int32> = .zero
        for lane in 0..<16 {
            let pair = Int64(bitPattern: pixels.pixelPair(indices, lane).bitPattern)
            let (left, right): (Int32, Int32) = (Int32(truncatingIfNeeded: pair), Int32(truncatingIfNeeded: pair >> 32))
            let weight: Int32 = Int32(share.lanes[lane])
            blueRed[lane] = (left & 0xFF00FF) &* (64 &- weight) &+ (right & 0xFF00FF) &* weight
            greenAlpha[lane] = (left >> 8 & 0xFF00FF) &* (64 &- weight) &+ (right >> 8 & 0xFF00FF) &* weight
        }
        return Channels(
            red: Self(lanes: SIMD16(truncatingIfNeeded: blueRed &>> 16)),
            green: Self(lanes: SIMD16(truncatingIfNeeded: greenAlpha)),
            blue: Self(lanes: SIMD16(truncatingIfNeeded: blueRed)),
            alpha: Self(lanes: SIMD16(truncatingIfNeeded: greenAlpha &>> 16)))
    }
}

struct PortableKernel: VectorKernel {
    typealias Shorts = PortableShorts
    let name: String = "portable"
}
