#if arch(x86_64)
    import Raster
    import _Builtin_intrinsics.intel

    extension AVX2Shorts: CellVector {
        @inline(__always) static func sums(_ first: Self, _ second: Self, _ third: Self, _ fourth: Self) -> Self {
            @inline(__always) func pair(_ left: __m256i, _ right: __m256i) -> __m256i {
                _mm256_add_epi16(_mm256_unpacklo_epi64(left, right), _mm256_unpackhi_epi64(left, right))
            }
            let early = pair(first.lanes, second.lanes)
            let late = pair(third.lanes, fourth.lanes)
            let lows = _mm256_setr_m128i(early.lowHalf, late.lowHalf)
            return Self(lanes: _mm256_add_epi16(lows, _mm256_setr_m128i(early.highHalf, late.highHalf)))
        }

        @inline(__always) func channels(with next: Self) -> (
            red: AVX2Floats, green: AVX2Floats, blue: AVX2Floats, amount: AVX2Floats
        ) {
            let order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7)
            let early = _mm256_permutevar8x32_epi32(lanes, order)
            let late = _mm256_permutevar8x32_epi32(next.lanes, order)
            let redGreen = _mm256_setr_m128i(early.lowHalf, late.lowHalf)
            let blueAmount = _mm256_setr_m128i(early.highHalf, late.highHalf)
            @inline(__always) func low(_ pairs: __m256i) -> AVX2Floats {
                AVX2Ints(lanes: _mm256_and_si256(pairs, _mm256_set1_epi32(0xFFFF))).floats
            }
            @inline(__always) func high(_ pairs: __m256i) -> AVX2Floats {
                AVX2Ints(lanes: _mm256_srli_epi32(pairs, 16)).floats
            }
            return (low(redGreen), high(redGreen), low(blueAmount), high(blueAmount))
        }
    }

    // Declared here, so that the ink's loops are compiled for AVX2.
    extension AVX2Kernel: VectorInkKernel {
        typealias Cells = AVX2Shorts
    }
#endif
