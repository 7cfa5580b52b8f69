#if arch(arm64)
    import _Builtin_intrinsics.arm.neon

    // Each vector is two registers, which also hides the latency of an in-order core.

    struct NEONFloats: FloatVector {
        let low: SIMD4<Float>
        let high: SIMD4<Float>

        init(_ low: SIMD4<Float>, _ high: SIMD4<Float>) { (self.low, self.high) = (low, high) }
        init(_ value: Float) { self.init(SIMD4(value, value, value, value), SIMD4(value, value, value, value)) }
        init(loading address: UnsafeRawPointer) {
            self.init(address.loadUnaligned(as: SIMD4.self), (address + 16).loadUnaligned(as: SIMD4.self))
        }
        static var laneNumbers: Self { Self(SIMD4(0, 1, 2, 3), SIMD4(4, 5, 6, 7)) }
        func store(to address: UnsafeMutableRawPointer) {
            address.storeUnaligned(low)
            (address + 16).storeUnaligned(high)
        }
        static func + (a: Self, b: Self) -> Self { Self(vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)) }
        static func - (a: Self, b: Self) -> Self { Self(vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)) }
        static func * (a: Self, b: Self) -> Self { Self(vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)) }
        static func / (a: Self, b: Self) -> Self { Self(vdivq_f32(a.low, b.low), vdivq_f32(a.high, b.high)) }
        func adding(_ a: Self, times b: Self) -> Self {
            Self(vfmaq_f32(low, a.low, b.low), vfmaq_f32(high, a.high, b.high))
        }
        func atMost(_ other: Self) -> Self { Self(vminnmq_f32(low, other.low), vminnmq_f32(high, other.high)) }
        func atLeast(_ other: Self) -> Self { Self(vmaxnmq_f32(low, other.low), vmaxnmq_f32(high, other.high)) }
        var magnitude: Self { Self(vabsq_f32(low), vabsq_f32(high)) }
        var squareRoot: Self { Self(vsqrtq_f32(low), vsqrtq_f32(high)) }
        /// A Cortex's square root and division each block the unit for longer than two of Newton's steps take.
        @inline(__always) var squareRootAndInverse: (root: Self, inverse: Self) {
            @inline(__always) func inverse(_ x: SIMD4<Float>) -> SIMD4<Float> {
                let rough: SIMD4<Float> = vrsqrteq_f32(x)
                let closer: SIMD4<Float> = vmulq_f32(rough, vrsqrtsq_f32(vmulq_f32(x, rough), rough))
                return vmulq_f32(closer, vrsqrtsq_f32(vmulq_f32(x, closer), closer))
            }
            let inverses: Self = Self(inverse(low), inverse(high))
            return (self * inverses, inverses)
        }
    }

    struct NEONInts: IntVector {
        let low: SIMD4<Int32>
        let high: SIMD4<Int32>

        init(_ low: SIMD4<Int32>, _ high: SIMD4<Int32>) { (self.low, self.high) = (low, high) }
        init(_ value: Int32) { self.init(vdupq_n_s32(value), vdupq_n_s32(value)) }
        init(loading address: UnsafeRawPointer) {
            self.init(address.loadUnaligned(as: SIMD4.self), (address + 16).loadUnaligned(as: SIMD4.self))
        }
        init(rounding floats: NEONFloats) { self.init(vcvtnq_s32_f32(floats.low), vcvtnq_s32_f32(floats.high)) }
        init(truncating floats: NEONFloats) { self.init(vcvtq_s32_f32(floats.low), vcvtq_s32_f32(floats.high)) }
        var floats: NEONFloats { NEONFloats(vcvtq_f32_s32(low), vcvtq_f32_s32(high)) }
        func store(to address: UnsafeMutableRawPointer) {
            address.storeUnaligned(low)
            (address + 16).storeUnaligned(high)
        }
        static func + (a: Self, b: Self) -> Self { Self(vaddq_s32(a.low, b.low), vaddq_s32(a.high, b.high)) }
        static func - (a: Self, b: Self) -> Self { Self(vsubq_s32(a.low, b.low), vsubq_s32(a.high, b.high)) }
        static func * (a: Self, b: Self) -> Self { Self(vmulq_s32(a.low, b.low), vmulq_s32(a.high, b.high)) }
        func atLeast(_ other: Self) -> Self { Self(vmaxq_s32(low, other.low), vmaxq_s32(high, other.high)) }
    }

    struct NEONShorts: ShortVector {
        let low: SIMD8<Int16>
        let high: SIMD8<Int16>

        init(_ low: SIMD8<Int16>, _ high: SIMD8<Int16>) { (self.low, self.high) = (low, high) }
        init(_ value: Int16) { self.init(vdupq_n_s16(value), vdupq_n_s16(value)) }
        init(loading address: UnsafeRawPointer) {
            self.init(address.loadUnaligned(as: SIMD8.self), (address + 16).loadUnaligned(as: SIMD8.self))
        }
        init(columns address: UnsafeRawPointer) {
            let twice: SIMD8<Int16> = vreinterpretq_s16_s64(vdupq_n_s64(address.loadUnaligned(as: Int64.self)))
            self.init(twice, twice)
        }
        init(rows address: UnsafeRawPointer) {
            let values: SIMD8<Int16> = Self(columns: address).low
            let pairs: SIMD8<Int16> = vzip1q_s16(values, values)
            self.init(vzip1q_s16(pairs, pairs), vzip2q_s16(pairs, pairs))
        }
        init(wrapping first: NEONInts, _ second: NEONInts) {
            self.init(
                vuzp1q_s16(vreinterpretq_s16_s32(first.low), vreinterpretq_s16_s32(first.high)),
                vuzp1q_s16(vreinterpretq_s16_s32(second.low), vreinterpretq_s16_s32(second.high)))
        }
        func store(to address: UnsafeMutableRawPointer) {
            address.storeUnaligned(low)
            (address + 16).storeUnaligned(high)
        }
        static func + (a: Self, b: Self) -> Self { Self(vaddq_s16(a.low, b.low), vaddq_s16(a.high, b.high)) }
        static func - (a: Self, b: Self) -> Self { Self(vsubq_s16(a.low, b.low), vsubq_s16(a.high, b.high)) }
        static func * (a: Self, b: Self) -> Self { Self(vmulq_s16(a.low, b.low), vmulq_s16(a.high, b.high)) }
        static func | (a: Self, b: Self) -> Self { Self(vorrq_s16(a.low, b.low), vorrq_s16(a.high, b.high)) }
        static func & (a: Self, b: Self) -> Self { Self(vandq_s16(a.low, b.low), vandq_s16(a.high, b.high)) }
        static var laneNumbers: Self { Self(SIMD8(0, 1, 2, 3, 4, 5, 6, 7), SIMD8(8, 9, 10, 11, 12, 13, 14, 15)) }
        func addingSaturated(_ other: Self) -> Self { Self(vqaddq_s16(low, other.low), vqaddq_s16(high, other.high)) }
        func atLeast(_ other: Self) -> Self { Self(vmaxq_s16(low, other.low), vmaxq_s16(high, other.high)) }
        func shiftedDown(by bits: Int32) -> Self {
            let count: SIMD8<Int16> = vdupq_n_s16(Int16(truncatingIfNeeded: 0 &- bits))
            return Self(vshlq_s16(low, count), vshlq_s16(high, count))
        }
        func scaled(by fraction: Self) -> Self {
            Self(vqrdmulhq_s16(low, fraction.low), vqrdmulhq_s16(high, fraction.high))
        }
        func reduced(by other: Self) -> Self {
            Self(
                vreinterpretq_s16_u16(vqsubq_u16(vreinterpretq_u16_s16(low), vreinterpretq_u16_s16(other.low))),
                vreinterpretq_s16_u16(vqsubq_u16(vreinterpretq_u16_s16(high), vreinterpretq_u16_s16(other.high))))
        }
        func atMost(_ other: Self) -> Self { Self(vminq_s16(low, other.low), vminq_s16(high, other.high)) }
        var magnitude: Self { Self(vabsq_s16(low), vabsq_s16(high)) }
        var isZero: Bool { vmaxvq_u32(vreinterpretq_u32_s16(vorrq_s16(low, high))) == 0 }
        var shiftedUpOneByte: Self { Self(vshlq_s16(low, vdupq_n_s16(8)), vshlq_s16(high, vdupq_n_s16(8))) }
        static func storeTile(low: Self, high: Self, to address: UnsafeMutableRawPointer, pitch: Int) {
            address.storeUnaligned(vzip1q_s16(low.low, high.low))
            (address + pitch).storeUnaligned(vzip2q_s16(low.low, high.low))
            (address + 2 &* pitch).storeUnaligned(vzip1q_s16(low.high, high.high))
            (address + 3 &* pitch).storeUnaligned(vzip2q_s16(low.high, high.high))
        }
        @inline(__always) static func storeColumns(
            low: Self, high: Self, upwards: Bool, to address: UnsafeMutableRawPointer, pitch: Int
        ) {
            let (upper, lower) = low.interleaved(with: high)
            let a = vreinterpretq_s32_s16(upwards ? lower.high : upper.low)
            let b = vreinterpretq_s32_s16(upwards ? lower.low : upper.high)
            let c = vreinterpretq_s32_s16(upwards ? upper.high : lower.low)
            let d = vreinterpretq_s32_s16(upwards ? upper.low : lower.high)
            address.storeUnaligned(vzip1q_s32(vzip1q_s32(a, c), vzip1q_s32(b, d)))
            (address + pitch).storeUnaligned(vzip2q_s32(vzip1q_s32(a, c), vzip1q_s32(b, d)))
            (address + 2 &* pitch).storeUnaligned(vzip1q_s32(vzip2q_s32(a, c), vzip2q_s32(b, d)))
            (address + 3 &* pitch).storeUnaligned(vzip2q_s32(vzip2q_s32(a, c), vzip2q_s32(b, d)))
        }
    }

    // Rows of pixels.
    extension NEONShorts {
        private typealias Bytes = SIMD16<UInt8>
        private typealias Half = SIMD8<Int16>

        @inline(__always) func interleaved(with other: Self) -> (first: Self, second: Self) {
            (
                Self(vzip1q_s16(low, other.low), vzip2q_s16(low, other.low)),
                Self(vzip1q_s16(high, other.high), vzip2q_s16(high, other.high))
            )
        }

        @inline(__always) static func loadRow(_ address: UnsafeRawPointer) -> (low: Self, high: Self) {
            let (a, b): (Self, Self) = (Self(loading: address), Self(loading: address + 32))
            return (
                Self(vuzp1q_s16(a.low, a.high), vuzp1q_s16(b.low, b.high)),
                Self(vuzp2q_s16(a.low, a.high), vuzp2q_s16(b.low, b.high))
            )
        }

        @inline(__always) static func storeRow(red: Self, green: Self, blue: Self, to pixels: UnsafeMutableRawPointer) {
            @inline(__always) func levels(_ channel: Self) -> Bytes {
                let down: Half = vdupq_n_s16(-7)
                return vqmovun_high_s16(vqmovun_s16(vrshlq_s16(channel.low, down)), vrshlq_s16(channel.high, down))
            }
            @inline(__always) func zipped(_ a: Bytes, _ b: Bytes) -> Self {
                Self(vreinterpretq_s16_u8(vzip1q_u8(a, b)), vreinterpretq_s16_u8(vzip2q_u8(a, b)))
            }
            let (first, second): (Self, Self) = zipped(levels(blue), levels(green))
                .interleaved(with: zipped(levels(red), vdupq_n_u8(255)))
            first.store(to: pixels)
            second.store(to: pixels + 32)
        }

        /// These indices count bytes, because arm64 cannot scale one by 4 in a load of 8 bytes.
        @inline(__always) static func storeIndices(x: Self, y: Self, stride: Int16, to address: UnsafeMutableRawPointer)
        {
            let pitch: SIMD8<UInt16> = vdupq_n_u16(UInt16(bitPattern: stride) &* 4)
            @inline(__always) func store(_ x: Half, _ y: Half, to address: UnsafeMutableRawPointer) {
                let across: SIMD8<UInt16> = vreinterpretq_u16_s16(vmulq_s16(x, vdupq_n_s16(4)))
                let down: SIMD8<UInt16> = vreinterpretq_u16_s16(y)
                address.storeUnaligned(
                    vmlal_u16(vmovl_u16(vget_low_u16(across)), vget_low_u16(down), vget_low_u16(pitch)))
                (address + 16).storeUnaligned(vmlal_high_u16(vmovl_high_u16(across), down, pitch))
            }
            store(x.low, y.low, to: address)
            store(x.high, y.high, to: address + 32)
        }

        static var indexUnit: Int { 1 }

        @inline(__always) static func blendSquares(
            of pixels: UnsafeRawPointer, pitch: Int, indices: UnsafeRawPointer, across: Self, down: Self
        ) -> Channels<Self> {
            blendPairs(of: pixels, indices: indices, share: across)
                .blended(with: blendPairs(of: pixels + pitch, indices: indices, share: across), down: down)
        }

        // Whole loads and three rounds of zips sort the bytes by channel. A load into one lane would cost an
        // addition and a merge as well.
        @inline(__always) private static func blendPairs(
            of pixels: UnsafeRawPointer, indices: UnsafeRawPointer, share: Self
        )
            -> Channels<Self>
        {
            @inline(__always) func one(_ entry: Int) -> Bytes {
                let offset: Int = Int(indices.load(fromByteOffset: entry &* 4, as: UInt32.self))
                return vcombine_u8(pixels.loadUnaligned(fromByteOffset: offset, as: SIMD8<UInt8>.self), vdup_n_u8(0))
            }
            @inline(__always) func four(from entry: Int) -> (left: SIMD4<Int32>, right: SIMD4<Int32>) {
                let a: Half = vreinterpretq_s16_u8(vzip1q_u8(one(entry), one(entry &+ 1)))
                let b: Half = vreinterpretq_s16_u8(vzip1q_u8(one(entry &+ 2), one(entry &+ 3)))
                return (vreinterpretq_s32_s16(vzip1q_s16(a, b)), vreinterpretq_s32_s16(vzip2q_s16(a, b)))
            }
            @inline(__always) func eight(from entry: Int, _ share: Half) -> (Half, Half, Half, Half) {
                let ofRight: Bytes = vuzp1q_u8(vreinterpretq_u8_s16(share), vreinterpretq_u8_s16(share))
                let ofLeft: Bytes = vsubq_u8(vdupq_n_u8(64), ofRight)
                @inline(__always) func blend(_ left: SIMD4<Int32>, _ right: SIMD4<Int32>) -> (Half, Half) {
                    let (l, r): (Bytes, Bytes) = (vreinterpretq_u8_s32(left), vreinterpretq_u8_s32(right))
                    let low: SIMD8<UInt16> = vmlal_u8(
                        vmull_u8(vget_low_u8(l), vget_low_u8(ofLeft)), vget_low_u8(r), vget_low_u8(ofRight))
                    let high: SIMD8<UInt16> = vmlal_high_u8(vmull_high_u8(l, ofLeft), r, ofRight)
                    return (vreinterpretq_s16_u16(low), vreinterpretq_s16_u16(high))
                }
                let a: (left: SIMD4<Int32>, right: SIMD4<Int32>) = four(from: entry)
                let b: (left: SIMD4<Int32>, right: SIMD4<Int32>) = four(from: entry &+ 4)
                let (blue, green): (Half, Half) = blend(vzip1q_s32(a.left, b.left), vzip1q_s32(a.right, b.right))
                let (red, alpha): (Half, Half) = blend(vzip2q_s32(a.left, b.left), vzip2q_s32(a.right, b.right))
                return (red, green, blue, alpha)
            }
            let left: (Half, Half, Half, Half) = eight(from: 0, share.low)
            let right: (Half, Half, Half, Half) = eight(from: 8, share.high)
            return Channels(
                red: Self(left.0, right.0), green: Self(left.1, right.1), blue: Self(left.2, right.2),
                alpha: Self(left.3, right.3))
        }
    }

    struct NEONKernel: VectorKernel {
        typealias Shorts = NEONShorts
        let name: String = "neon"
    }
#endif
