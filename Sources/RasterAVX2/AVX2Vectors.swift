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
        @inline(__always) static func storeColumns(
            low: Self, high: Self, upwards: Bool, to address: UnsafeMutableRawPointer, pitch: Int
        ) {
            let even = _mm256_unpacklo_epi16(low.lanes, high.lanes)
            let odd = _mm256_unpackhi_epi16(low.lanes, high.lanes)
            let order = upwards ? _mm256_setr_epi32(5, 4, 1, 0, 7, 6, 3, 2) : _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7)
            let left = _mm256_permutevar8x32_epi32(_mm256_unpacklo_epi32(even, odd), order)
            let right = _mm256_permutevar8x32_epi32(_mm256_unpackhi_epi32(even, odd), order)
            address.storeUnaligned(left.lowHalf)
            (address + pitch).storeUnaligned(left.highHalf)
            (address + 2 &* pitch).storeUnaligned(right.lowHalf)
            (address + 3 &* pitch).storeUnaligned(right.highHalf)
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

        /// Packing to bytes does the clamping.
        @inline(__always) static func storeRow(red: Self, green: Self, blue: Self, to pixels: UnsafeMutableRawPointer) {
            let blueRed = _mm256_packus_epi16(blue.scaled(by: Self(256)).lanes, red.scaled(by: Self(256)).lanes)
            let greenAlpha = _mm256_packus_epi16(green.scaled(by: Self(256)).lanes, Self(255).lanes)
            let (first, second) = Self(lanes: _mm256_unpacklo_epi8(blueRed, greenAlpha))
                .interleaved(with: Self(lanes: _mm256_unpackhi_epi8(blueRed, greenAlpha)))
            first.store(to: pixels)
            second.store(to: pixels + 32)
        }

        /// A plain store first reads the line that it is about to replace, and pushes a useful one out.
        /// The lock that a worker takes after each band is the fence that these stores need.
        @inline(__always) static func send(
            _ source: UnsafeRawPointer, byteCount: Int, to target: UnsafeMutableRawPointer
        ) {
            guard byteCount >= 1024 else { return target.copyMemory(from: source, byteCount: byteCount) }
            let head = (0 &- Int(bitPattern: target)) & 63
            let end = head &+ (byteCount &- head) & ~63
            target.copyMemory(from: source, byteCount: head)
            var offset = head
            while offset < end {
                // Swift 6.0 takes an opaque pointer here, and later ones a raw pointer.
                _mm256_stream_si256(.init(target + offset), Self(loading: source + offset).lanes)
                offset &+= 32
            }
            (target + end).copyMemory(from: source + end, byteCount: byteCount &- end)
        }

        /// The order is 0–3, 8–11, 4–7, 12–15.
        @inline(__always) static func storeIndices(x: Self, y: Self, stride: Int16, to address: UnsafeMutableRawPointer)
        {
            let steps: __m256i = _mm256_unpacklo_epi16(_mm256_set1_epi16(1), _mm256_set1_epi16(stride))
            address.storeUnaligned(_mm256_madd_epi16(_mm256_unpacklo_epi16(x.lanes, y.lanes), steps))
            (address + 32).storeUnaligned(_mm256_madd_epi16(_mm256_unpackhi_epi16(x.lanes, y.lanes), steps))
        }

        /// The pairs of pixels for entries 0, 1, 4 and 5 from `entry`, with the bytes of each half in `order`.
        @inline(__always) private static func pairs(
            of pixels: UnsafeRawPointer, indices: UnsafeRawPointer, from entry: Int, order: __m256i
        ) -> __m256i {
            // As doubles, the second pair of each half is merged by its load.
            let pairs = _mm256_setr_pd(
                pixels.pixelPair(indices, entry), pixels.pixelPair(indices, entry &+ 1),
                pixels.pixelPair(indices, entry &+ 4), pixels.pixelPair(indices, entry &+ 5))
            return _mm256_shuffle_epi8(_mm256_castpd_si256(pairs), order)
        }

        // With one light for every channel, the pixels need never be sorted by channel and back.
        @inline(__always) static func storeSquares(
            of pixels: UnsafeRawPointer, pitch: Int, indices: UnsafeRawPointer, across: Self, down: Self, light: Self,
            to row: UnsafeMutableRawPointer
        ) {
            let weights = (Self(64) - across | across.shiftedUpOneByte).lanes
            // Adding it before the levels are doubled gives the same pixels, a step sooner.
            let halfLight = light.shiftedDown(by: 1).lanes
            @inline(__always) func finish(_ upper: __m256i, _ lower: __m256i, lanes: Int64) -> __m256i {
                let first = 0x0100_0100_0100_0100 &+ lanes &* 0x0202_0202_0202_0202
                let second = first &+ 0x0202_0202_0202_0202
                @inline(__always) func spread(_ values: __m256i) -> Self {
                    Self(lanes: _mm256_shuffle_epi8(values, _mm256_setr_epi64x(first, second, first, second)))
                }
                let above = Self(lanes: _mm256_maddubs_epi16(upper, spread(weights).lanes))
                let fall = above - Self(lanes: _mm256_maddubs_epi16(lower, spread(weights).lanes))
                let lit = above + spread(halfLight)
                return (lit + fall.scaled(by: spread(down.lanes))).scaled(by: Self(512)).lanes
            }
            @inline(__always) func store(_ left: __m256i, _ right: __m256i, at offset: Int) {
                let opaque = _mm256_or_si256(_mm256_packus_epi16(left, right), _mm256_set1_epi32(-0x100_0000))
                (row + offset).storeUnaligned(opaque.lowHalf)
                (row + offset + 32).storeUnaligned(opaque.highHalf)
            }
            let first = indices.load(as: Int32.self)
            let inLine = AVX2Ints(first) + AVX2Ints(lanes: _mm256_setr_epi32(0, 1, 2, 3, 8, 9, 10, 11))
            let strays = _mm256_or_si256(
                (AVX2Ints(loading: indices) - inLine).lanes,
                (AVX2Ints(loading: indices + 32) - inLine - AVX2Ints(4)).lanes)
            // Under a gentle wave the sixteen often lie side by side, and whole loads fetch them.
            if Self(lanes: strays).isZero {
                @inline(__always) func load(_ offset: Int) -> __m256i {
                    let start = pixels + Int(first) &* 4 + offset
                    return join(start.loadUnaligned(as: __m128i.self), (start + 32).loadUnaligned(as: __m128i.self))
                        .lanes
                }
                @inline(__always) func eight(at offset: Int, lanes: Int64) {
                    let upper = (load(offset), load(offset &+ 4))
                    let lower = (load(offset &+ pitch), load(offset &+ pitch &+ 4))
                    store(
                        finish(
                            _mm256_unpacklo_epi8(upper.0, upper.1), _mm256_unpacklo_epi8(lower.0, lower.1), lanes: lanes
                        ),
                        finish(
                            _mm256_unpackhi_epi8(upper.0, upper.1), _mm256_unpackhi_epi8(lower.0, lower.1),
                            lanes: lanes &+ 2),
                        at: offset)
                }
                eight(at: 0, lanes: 0)
                eight(at: 16, lanes: 4)
            } else {
                // After a store the compiler reads the indices again, which beats pulling them out of a vector.
                row.storeBytes(of: 0, as: UInt32.self)
                let byPixel = _mm256_setr_epi64x(
                    0x0703_0602_0501_0400, 0x0F0B_0E0A_0D09_0C08, 0x0703_0602_0501_0400, 0x0F0B_0E0A_0D09_0C08)
                @inline(__always) func four(_ entry: Int, lanes: Int64) -> __m256i {
                    finish(
                        pairs(of: pixels, indices: indices, from: entry, order: byPixel),
                        pairs(of: pixels + pitch, indices: indices, from: entry, order: byPixel), lanes: lanes)
                }
                store(four(0, lanes: 0), four(2, lanes: 2), at: 0)
                store(four(8, lanes: 4), four(10, lanes: 6), at: 16)
            }
        }

        // Four pixels are finished at a time and only then sorted by channel, so that nothing spills.
        @inline(__always) static func blendSquares(
            of pixels: UnsafeRawPointer, pitch: Int, indices: UnsafeRawPointer, across: Self, down: Self
        ) -> Channels<Self> {
            let weights = (Self(64) - across | across.shiftedUpOneByte).lanes
            let byChannel = _mm256_setr_epi64x(
                0x0D09_0501_0C08_0400, 0x0F0B_0703_0E0A_0602, 0x0D09_0501_0C08_0400, 0x0F0B_0703_0E0A_0602)
            @inline(__always) func four(_ entry: Int, lanes: Int32) -> __m256i {
                let spread = _mm256_set1_epi32(0x0302_0100 &+ lanes &* 0x0202_0202)
                @inline(__always) func row(_ pixels: UnsafeRawPointer) -> Self {
                    let sorted = pairs(of: pixels, indices: indices, from: entry, order: byChannel)
                    return Self(lanes: _mm256_maddubs_epi16(sorted, _mm256_shuffle_epi8(weights, spread)))
                }
                let share = Self(lanes: _mm256_shuffle_epi8(down.lanes, spread))
                return row(pixels).blended(with: row(pixels + pitch), down: share).lanes
            }
            let (a, b, c, d) = (four(0, lanes: 0), four(2, lanes: 2), four(8, lanes: 4), four(10, lanes: 6))
            let blueGreen = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d))
            let redAlpha = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d))
            return Channels(
                red: Self(lanes: _mm256_unpacklo_epi64(redAlpha.0, redAlpha.1)),
                green: Self(lanes: _mm256_unpackhi_epi64(blueGreen.0, blueGreen.1)),
                blue: Self(lanes: _mm256_unpacklo_epi64(blueGreen.0, blueGreen.1)),
                alpha: Self(lanes: _mm256_unpackhi_epi64(redAlpha.0, redAlpha.1)))
        }
    }

    struct AVX2Kernel: VectorKernel {
        typealias Shorts = AVX2Shorts
        var name: String { "avx2" }
    }

    /// Call this only after `Machine.hasAVX2` has said yes.
    @inline(never) package func makeAVX2Kernel() -> any Kernel { AVX2Kernel() }
#endif
