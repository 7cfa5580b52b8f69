#if arch(arm64)
    import _Builtin_intrinsics.arm.neon

    extension NEONShorts: CellVector {
        @inline(__always) static func sums(_ first: Self, _ second: Self, _ third: Self, _ fourth: Self) -> Self {
            @inline(__always) func pair(_ left: Self, _ right: Self) -> SIMD8<Int16> {
                let a = vreinterpretq_s64_s16(vaddq_s16(left.low, left.high))
                let b = vreinterpretq_s64_s16(vaddq_s16(right.low, right.high))
                return vaddq_s16(vreinterpretq_s16_s64(vzip1q_s64(a, b)), vreinterpretq_s16_s64(vzip2q_s64(a, b)))
            }
            return Self(pair(first, second), pair(third, fourth))
        }

        @inline(__always) func channels(with next: Self) -> (
            red: NEONFloats, green: NEONFloats, blue: NEONFloats, amount: NEONFloats
        ) {
            @inline(__always) func floats(_ values: SIMD8<Int16>) -> NEONFloats {
                NEONFloats(vcvtq_f32_s32(vmovl_s16(vget_low_s16(values))), vcvtq_f32_s32(vmovl_high_s16(values)))
            }
            let redBlue = Self(vuzp1q_s16(low, high), vuzp1q_s16(next.low, next.high))
            let greenAmount = Self(vuzp2q_s16(low, high), vuzp2q_s16(next.low, next.high))
            return (
                floats(vuzp1q_s16(redBlue.low, redBlue.high)), floats(vuzp1q_s16(greenAmount.low, greenAmount.high)),
                floats(vuzp2q_s16(redBlue.low, redBlue.high)), floats(vuzp2q_s16(greenAmount.low, greenAmount.high))
            )
        }
    }

    extension NEONKernel: VectorInkKernel {
        typealias Cells = NEONShorts
    }
#endif

extension PortableShorts: CellVector {
    @inline(__always) static func sums(_ first: Self, _ second: Self, _ third: Self, _ fourth: Self) -> Self {
        @inline(__always) func sum(_ cells: Self) -> SIMD4<Int16> {
            let halves = cells.lanes.lowHalf &+ cells.lanes.highHalf
            return halves.lowHalf &+ halves.highHalf
        }
        let low = SIMD8<Int16>(lowHalf: sum(first), highHalf: sum(second))
        let high = SIMD8<Int16>(lowHalf: sum(third), highHalf: sum(fourth))
        return Self(lanes: SIMD16(lowHalf: low, highHalf: high))
    }

    @inline(__always) func channels(with next: Self) -> (
        red: PortableFloats, green: PortableFloats, blue: PortableFloats, amount: PortableFloats
    ) {
        let both = SIMD32<Int16>(lowHalf: lanes, highHalf: next.lanes)
        @inline(__always) func channel(_ index: Int) -> PortableFloats {
            var values = SIMD8<Float>.zero
            for cell in 0..<8 { values[cell] = Float(both[4 &* cell &+ index]) }
            return PortableFloats(lanes: values)
        }
        return (channel(0), channel(1), channel(2), channel(3))
    }
}

extension PortableKernel: VectorInkKernel {
    typealias Cells = PortableShorts
}
