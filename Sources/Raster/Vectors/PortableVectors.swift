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
    var shiftedUpOneByte: Self { Self(lanes: lanes &<< 8) }
    static func storeTile(low: Self, high: Self, to address: UnsafeMutableRawPointer, pitch: Int) {
        let pixels: SIMD16<Int32> =
            SIMD16(truncatingIfNeeded: low.lanes) & 0xFFFF | SIMD16(truncatingIfNeeded: high.lanes) &<< 16
        address.storeUnaligned(pixels.lowHalf.lowHalf)
        (address + pitch).storeUnaligned(pixels.lowHalf.highHalf)
        (address + 2 * pitch).storeUnaligned(pixels.highHalf.lowHalf)
        (address + 3 * pitch).storeUnaligned(pixels.highHalf.highHalf)
    }
}

struct PortableKernel: VectorKernel {
    typealias Shorts = PortableShorts
    let name: String = "portable"
}
