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
        func adding(_ a: Self, times b: Self) -> Self {
            Self(vfmaq_f32(low, a.low, b.low), vfmaq_f32(high, a.high, b.high))
        }
        func atMost(_ other: Self) -> Self { Self(vminnmq_f32(low, other.low), vminnmq_f32(high, other.high)) }
        func atLeast(_ other: Self) -> Self { Self(vmaxnmq_f32(low, other.low), vmaxnmq_f32(high, other.high)) }
        var magnitude: Self { Self(vabsq_f32(low), vabsq_f32(high)) }
        var squareRoot: Self { Self(vsqrtq_f32(low), vsqrtq_f32(high)) }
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
        var shiftedUpOneByte: Self { Self(vshlq_s16(low, vdupq_n_s16(8)), vshlq_s16(high, vdupq_n_s16(8))) }
        static func storeTile(low: Self, high: Self, to address: UnsafeMutableRawPointer, pitch: Int) {
            address.storeUnaligned(vzip1q_s16(low.low, high.low))
            (address + pitch).storeUnaligned(vzip2q_s16(low.low, high.low))
            (address + 2 &* pitch).storeUnaligned(vzip1q_s16(low.high, high.high))
            (address + 3 &* pitch).storeUnaligned(vzip2q_s16(low.high, high.high))
        }
    }

    struct NEONKernel: VectorKernel {
        typealias Shorts = NEONShorts
        let name: String = "neon"
    }
#endif
