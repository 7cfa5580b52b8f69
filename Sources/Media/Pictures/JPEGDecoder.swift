import CTurboJPEG
import Glibc
import Raster

/// Reads a JPEG with libturbojpeg, at the smallest scale that still covers the screen.
/// It uses the calls that versions 2.1 and 3 share.
struct JPEGDecoder {
    private var orientation: Orientation = Orientation()
    private var size: PixelSize = PixelSize(width: 0, height: 0)
    /// 3 for RGB, 4 for CMYK.
    private var channels: Int = 3
    private var samples: [UInt8] = []

    static func picture(in file: UnsafeMutablePointer<FILE>, length: Int, covering target: PixelSize)
        throws(PictureError) -> Picture
    {
        // The file's bytes are let go before the result is made, so the two never take memory together.
        let decoded: JPEGDecoder = try JPEGDecoder(file: file, length: length, covering: target)
        var resampler: Resampler = Resampler(from: decoded.size, orientation: decoded.orientation, covering: target)
        for y in 0..<decoded.size.height { resampler.add { decoded.color(x: $0, y: y) } }
        return resampler.picture
    }

    @inline(never) private init(file: UnsafeMutablePointer<FILE>, length: Int, covering target: PixelSize)
        throws(PictureError)
    {
        try PictureError.checkLimits(size: size, bytes: Double(length))
        let bytes: [UInt8] = [UInt8](unsafeUninitializedCapacity: length) {
            $1 = fread($0.baseAddress, 1, length, file)
        }
        guard let handle = tjInitDecompress() else { throw PictureError("out of memory. Save a smaller copy.") }
        defer { tjDestroy(handle) }
        func check(_ status: Int32) throws(PictureError) {
            guard status != 0 else { return }
            let message: String = String(cString: tjGetErrorStr2(handle))
            if message.hasPrefix("Premature end") { throw .damaged("JPEG", "the file ends early") }
            // Many cameras write small faults that do no harm, but lost data would show as grey.
            let isLoss: Bool =
                message.hasPrefix("Corrupt JPEG data") && !message.split(separator: " ").contains("extraneous")
            if isLoss || tjGetErrorCode(handle) != TJERR_WARNING.rawValue { throw .damaged("JPEG", message) }
        }
        var (width, height, subsampling, colorSpace): (Int32, Int32, Int32, Int32) = (0, 0, 0, 0)
        try check(tjDecompressHeader3(handle, bytes, UInt(bytes.count), &width, &height, &subsampling, &colorSpace))
        guard width > 0, height > 0 else { throw .damaged("JPEG", "it holds no picture") }
        let full: PixelSize = PixelSize(width: Int(width), height: Int(height))
        let keptBytes: Double = readSegments(of: bytes) * Double(full.width * full.height)
        let wanted: PixelSize = orientation.stored(target)
        size =
            (1...8).map { PixelSize(width: (full.width * $0 + 7) / 8, height: (full.height * $0 + 7) / 8) }
            .first { $0.width >= wanted.width && $0.height >= wanted.height } ?? full
        channels = [TJCS_CMYK, TJCS_YCCK].contains { $0.rawValue == colorSpace } ? 4 : 3
        let count: Int = size.width * size.height * channels
        try PictureError.checkLimits(size: full, bytes: Double(length + count) + keptBytes)
        samples = [UInt8](repeating: 0, count: count)
        let format: Int32 = Int32((channels == 4 ? TJPF_CMYK : TJPF_RGB).rawValue)
        try check(
            tjDecompress2(
                handle, bytes, UInt(bytes.count), &samples, Int32(size.width), 0, Int32(size.height), format,
                TJFLAG_LIMITSCANS))
    }

    /// Finds the two facts that the library does not give: the orientation, and how many bytes it will keep for
    /// each pixel, which it does when the picture comes in several scans.
    private mutating func readSegments(of bytes: [UInt8]) -> Double {
        var (offset, components, kept, isProgressive): (Int, Int, Double, Bool) = (2, 0, 6, false)
        while offset + 4 < bytes.count {
            let marker: UInt8 = bytes[offset + 1]
            guard bytes[offset] == 0xFF, marker >= 0xC0, marker != 0xFF, !(0xD0...0xD8).contains(marker) else {
                offset += 1
                continue
            }
            let end: Int = (offset + 2 + Int(bytes[offset + 2]) << 8 + Int(bytes[offset + 3]))
                .clamped(to: offset + 4...bytes.count)
            let body: [UInt8] = Array(bytes[offset + 4..<end])
            if marker == 0xE1 && body.starts(with: "Exif\0\0".utf8) {
                orientation = Orientation(exif: Array(body[6...]))
            }
            if [0xC0, 0xC1, 0xC2, 0xC9, 0xCA].contains(marker) {
                let areas: [Int] = stride(from: 7, to: body.count, by: 3).map {
                    Int(body[$0] >> 4) * Int(body[$0] & 15)
                }
                (components, isProgressive) = (areas.count, marker & 3 == 2)
                kept = 2 * Double(areas.reduce(0, +)) / Double(max(1, areas.max() ?? 1))
            }
            if marker == 0xDA { return isProgressive || Int(body.first ?? 0) < components ? kept : 0 }
            offset = end
        }
        return kept
    }

    @inline(__always) private func color(x: Int, y: Int) -> SIMD4<Float> {
        let at: Int = (y * size.width + x) * channels
        let color: SIMD4<Float> = SIMD4(Float(samples[at]), Float(samples[at + 1]), Float(samples[at + 2]), 0)
        // JPEG files store their inks inverted.
        return channels == 4 ? color * (Float(samples[at + 3]) / 255) : color
    }
}
