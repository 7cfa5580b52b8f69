import CJPEG
import Glibc
import Raster

extension Picture {
    /// The picture as a JPEG file; nil only when memory runs out.
    package var jpeg: [UInt8]? {
        var start: UnsafeMutablePointer<CChar>?
        var length = 0
        let isWritten = withUnsafeMutablePointer(to: &start) { start in
            withUnsafeMutablePointer(to: &length) { length in
                guard let file = open_memstream(start, length) else { return false }
                let isEncoded = pond_jpeg_encode(rgbBytes, CInt(size.width), CInt(size.height), 85, file)
                return fclose(file) == 0 && isEncoded
            }
        }
        defer { free(start) }
        return isWritten ? Array(UnsafeRawBufferPointer(start: start, count: length)) : nil
    }

    /// Made small enough for `longSide` by averaging whole squares of pixels.
    package func shrunk(toFit longSide: Int) -> Picture {
        let step = min((max(size.width, size.height) + longSide - 1) / longSide, size.width, size.height)
        var small = Picture(size: PixelSize(width: size.width / step, height: size.height / step))
        for y in 0..<small.size.height {
            for x in 0..<small.size.width {
                var sum = SIMD4<UInt32>.zero
                for row in y * step..<(y + 1) * step {
                    for column in x * step..<(x + 1) * step {
                        let channels: SIMD4<UInt32> = SIMD4(repeating: self[column, row]) &>> SIMD4(0, 8, 16, 24)
                        sum &+= channels & 255
                    }
                }
                let mean: SIMD4<UInt32> = sum / UInt32(step * step)
                small[x, y] = (mean &<< SIMD4(0, 8, 16, 24)).wrappedSum()
            }
        }
        return small
    }
}
