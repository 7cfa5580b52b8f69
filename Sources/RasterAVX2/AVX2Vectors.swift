#if arch(x86_64)
    import Raster
    import _Builtin_intrinsics.intel

    // Everything in this module may hold AVX2 instructions. Keep the standard library's generics out of it:
    // the linker could pick this module's copy of one for the whole program.

    struct AVX2Floats: FloatVector {
        let lanes: __m256

        init(lanes: __m256) { self.lanes = lanes }
        init(_ value: Float) { lanes = _mm256_set1_ps(value) }
        init(loading address: UnsafeRawPointer) { lanes = address.loadUnaligned(as: __m256.self) }
        static var laneNumbers: Self { Self(lanes: _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7)) }
        func store(to address: UnsafeMutableRawPointer) { address.storeUnaligned(lanes) }
        static func + (a: Self, b: Self) -> Self { Self(lanes: _mm256_add_ps(a.lanes, b.lanes)) }
        static func - (a: Self, b: Self) -> Self { Self(lanes: _mm256_sub_ps(a.lanes, b.lanes)) }
        static func * (a: Self, b: Self) -> Self { Self(lanes: _mm256_mul_ps(a.lanes, b.lanes)) }
        static func / (a: Self, b: Self) -> Self { Self(lanes: _mm256_div_ps(a.lanes, b.lanes)) }
        func adding(_ a: Self, times b: Self) -> Self { Self(lanes: _mm256_fmadd_ps(a.lanes, b.lanes, lanes)) }
        func atMost(_ other: Self) -> Self { Self(lanes: _mm256_min_ps(lanes, other.lanes)) }
        func atLeast(_ other: Self) -> Self { Self(lanes: _mm256_max_ps(lanes, other.lanes)) }
        var magnitude: Self { Self(lanes: _mm256_andnot_ps(_mm256_set1_ps(-0.0), lanes)) }
        var squareRoot: Self { Self(lanes: _mm256_sqrt_ps(lanes)) }
    }

    struct AVX2Ints: IntVector {
        let lanes: __m256i

        init(lanes: __m256i) { self.lanes = lanes }
        init(_ value: Int32) { lanes = _mm256_set1_epi32(value) }
        init(loading address: UnsafeRawPointer) { lanes = address.loadUnaligned(as: __m256i.self) }
        init(rounding floats: AVX2Floats) { lanes = _mm256_cvtps_epi32(floats.lanes) }
        init(truncating floats: AVX2Floats) { lanes = _mm256_cvttps_epi32(floats.lanes) }
        var floats: AVX2Floats { AVX2Floats(lanes: _mm256_cvtepi32_ps(lanes)) }
        func store(to address: UnsafeMutableRawPointer) { address.storeUnaligned(lanes) }
        static func + (a: Self, b: Self) -> Self { Self(lanes: _mm256_add_epi32(a.lanes, b.lanes)) }
        static func - (a: Self, b: Self) -> Self { Self(lanes: _mm256_sub_epi32(a.lanes, b.lanes)) }
        static func * (a: Self, b: Self) -> Self { Self(lanes: _mm256_mullo_epi32(a.lanes, b.lanes)) }
        func atLeast(_ other: Self) -> Self { Self(lanes: _mm256_max_epi32(lanes, other.lanes)) }
    }

    struct AVX2Shorts: ShortVector {
        let lanes: __m256i

        init(lanes: __m256i) { self.lanes = lanes }
        init(_ value: Int16) { lanes = _mm256_set1_epi16(value) }
        init(loading address: UnsafeRawPointer) { lanes = address.loadUnaligned(as: __m256i.self) }
        init(columns address: UnsafeRawPointer) { lanes = _mm256_set1_epi64x(address.loadUnaligned(as: Int64.self)) }
        init(rows address: UnsafeRawPointer) {
            let spread: __m256i = _mm256_setr_epi64x(
                0x0100_0100_0100_0100, 0x0302_0302_0302_0302, 0x0504_0504_0504_0504, 0x0706_0706_0706_0706)
            lanes = _mm256_shuffle_epi8(Self(columns: address).lanes, spread)
        }
        init(wrapping first: AVX2Ints, _ second: AVX2Ints) {
            let low: __m256i = _mm256_set1_epi32(0xFFFF)
            let packed: __m256i = _mm256_packus_epi32(
                _mm256_and_si256(first.lanes, low), _mm256_and_si256(second.lanes, low))
            lanes = _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7))
        }
        func store(to address: UnsafeMutableRawPointer) { address.storeUnaligned(lanes) }
        static func + (a: Self, b: Self) -> Self { Self(lanes: _mm256_add_epi16(a.lanes, b.lanes)) }
        static func - (a: Self, b: Self) -> Self { Self(lanes: _mm256_sub_epi16(a.lanes, b.lanes)) }
        static func * (a: Self, b: Self) -> Self { Self(lanes: _mm256_mullo_epi16(a.lanes, b.lanes)) }
        static func | (a: Self, b: Self) -> Self { Self(lanes: _mm256_or_si256(a.lanes, b.lanes)) }
        static func & (a: Self, b: Self) -> Self { Self(lanes: _mm256_and_si256(a.lanes, b.lanes)) }
        static var laneNumbers: Self {
            Self(lanes: _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
        }
        func addingSaturated(_ other: Self) -> Self { Self(lanes: _mm256_adds_epi16(lanes, other.lanes)) }
        func atLeast(_ other: Self) -> Self { Self(lanes: _mm256_max_epi16(lanes, other.lanes)) }
        func shiftedDown(by bits: Int32) -> Self { Self(lanes: _mm256_srai_epi16(lanes, bits)) }
        func scaled(by fraction: Self) -> Self { Self(lanes: _mm256_mulhrs_epi16(lanes, fraction.lanes)) }
        func reduced(by other: Self) -> Self { Self(lanes: _mm256_subs_epu16(lanes, other.lanes)) }
        func atMost(_ other: Self) -> Self { Self(lanes: _mm256_min_epi16(lanes, other.lanes)) }
        var magnitude: Self { Self(lanes: _mm256_abs_epi16(lanes)) }
        var isZero: Bool { _mm256_testz_si256(lanes, lanes) != 0 }
        var shiftedUpOneByte: Self { Self(lanes: _mm256_slli_epi16(lanes, 8)) }
        static func storeTile(low: Self, high: Self, to address: UnsafeMutableRawPointer, pitch: Int) {
            let even: __m256i = _mm256_unpacklo_epi16(low.lanes, high.lanes)
            let odd: __m256i = _mm256_unpackhi_epi16(low.lanes, high.lanes)
            address.storeUnaligned(even.lowHalf)
            (address + pitch).storeUnaligned(odd.lowHalf)
            (address + 2 &* pitch).storeUnaligned(even.highHalf)
            (address + 3 &* pitch).storeUnaligned(odd.highHalf)
        }
    }

    // Rows of pixels.
    extension AVX2Shorts {
        @inline(__always) private static func join(_ low: __m128i, _ high: __m128i) -> Self {
            Self(lanes: _mm256_set_m128i(high, low))
        }

        @inline(__always) func interleaved(with other: Self) -> (first: Self, second: Self) {
            let even: __m256i = _mm256_unpacklo_epi16(lanes, other.lanes)
            let odd: __m256i = _mm256_unpackhi_epi16(lanes, other.lanes)
            return (
                Self.join(_mm256_castsi256_si128(even), _mm256_castsi256_si128(odd)),
                Self.join(even.highHalf, odd.highHalf)
            )
        }

        @inline(__always) static func loadRow(_ address: UnsafeRawPointer) -> (low: Self, high: Self) {
            let (first, second): (AVX2Ints, AVX2Ints) = (AVX2Ints(loading: address), AVX2Ints(loading: address + 32))
            return (
                Self(wrapping: first, second),
                Self(
                    wrapping: AVX2Ints(lanes: _mm256_srli_epi32(first.lanes, 16)),
                    AVX2Ints(lanes: _mm256_srli_epi32(second.lanes, 16)))
            )
        }

        /// The order is 0–3, 8–11, 4–7, 12–15.
        @inline(__always) static func storeIndices(x: Self, y: Self, stride: Int16, to address: UnsafeMutableRawPointer)
        {
            let steps: __m256i = _mm256_unpacklo_epi16(_mm256_set1_epi16(1), _mm256_set1_epi16(stride))
            address.storeUnaligned(_mm256_madd_epi16(_mm256_unpacklo_epi16(x.lanes, y.lanes), steps))
            (address + 32).storeUnaligned(_mm256_madd_epi16(_mm256_unpackhi_epi16(x.lanes, y.lanes), steps))
        }

        @inline(__always) static func blendPairs(of pixels: UnsafeRawPointer, indices: UnsafeRawPointer, share: Self)
            -> Channels<Self>
        {
            let byChannel: __m256i = _mm256_setr_epi64x(
                0x0D09_0501_0C08_0400, 0x0F0B_0703_0E0A_0602, 0x0D09_0501_0C08_0400, 0x0F0B_0703_0E0A_0602)
            @inline(__always) func four(_ entry: Int) -> __m256i {
                let pairs: __m256i = _mm256_setr_epi64x(
                    pixels.pixelPair(indices, entry), pixels.pixelPair(indices, entry &+ 1),
                    pixels.pixelPair(indices, entry &+ 4), pixels.pixelPair(indices, entry &+ 5))
                return _mm256_shuffle_epi8(pairs, byChannel)
            }
            let (a, b, c, d): (__m256i, __m256i, __m256i, __m256i) = (four(0), four(2), four(8), four(10))
            let blueGreen: (__m256i, __m256i) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d))
            let redAlpha: (__m256i, __m256i) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d))
            let weights: __m256i = (Self(64) - share | share.shiftedUpOneByte).lanes
            return Channels(
                red: Self(lanes: _mm256_maddubs_epi16(_mm256_unpacklo_epi64(redAlpha.0, redAlpha.1), weights)),
                green: Self(lanes: _mm256_maddubs_epi16(_mm256_unpackhi_epi64(blueGreen.0, blueGreen.1), weights)),
                blue: Self(lanes: _mm256_maddubs_epi16(_mm256_unpacklo_epi64(blueGreen.0, blueGreen.1), weights)),
                alpha: Self(lanes: _mm256_maddubs_epi16(_mm256_unpackhi_epi64(redAlpha.0, redAlpha.1), weights)))
        }
    }

    struct AVX2Kernel: VectorKernel {
        typealias Shorts = AVX2Shorts
        var name: String { "avx2" }
    }

    /// Call this only after `Machine.hasAVX2` has said yes.
    @inline(never) package func makeAVX2Kernel() -> any Kernel { AVX2Kernel() }
#endif
