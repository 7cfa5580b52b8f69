import CSpng
import Glibc
import Raster
import System

/// Reads a PNG row by row, with libspng. In an opaque picture, what is transparent shows white.
enum PNGDecoder {
    static func picture(in file: UnsafeMutablePointer<FILE>, framing: Framing) throws(Failure) -> Picture {
        guard let context = spng_ctx_new(0) else { throw Failure("out of memory. Save a smaller copy.") }
        defer { spng_ctx_free(context) }
        func check(_ status: Int32) throws(Failure) {
            guard status != 0, status != SPNG_EOI.rawValue else { return }
            let isShort: Bool = status == SPNG_IO_EOF.rawValue
            throw .damaged("PNG", isShort ? "the file ends early" : String(cString: spng_strerror(status)))
        }
        var header: spng_ihdr = spng_ihdr()
        try check(spng_set_chunk_limits(context, 16 << 20, 32 << 20))
        try check(spng_set_png_file(context, file))
        try check(spng_get_ihdr(context, &header))
        let size: PixelSize = PixelSize(width: Int(header.width), height: Int(header.height))
        // An interlaced file visits every row several times, so all of them have to be kept.
        let keptRows: Int = header.interlace_method == 0 ? 1 : size.height
        let pitch: Int = size.width * 4
        try Failure.checkLimits(size: size, bytes: Double(pitch) * Double(keptRows))
        let flags: UInt32 = SPNG_DECODE_TRNS.rawValue | SPNG_DECODE_PROGRESSIVE.rawValue
        try check(spng_decode_image(context, nil, 0, Int32(SPNG_FMT_RGBA8.rawValue), Int32(flags)))

        let orientation = orientation(in: context)
        var resampler = Resampler(
            from: size, orientation: orientation, covering: framing.size(for: orientation.stored(size)))
        let behind: SIMD4<Float> = framing.keepsAlpha ? SIMD4(0, 0, 0, 255) : SIMD4(255, 255, 255, 0)
        var bytes: [UInt8] = [UInt8](repeating: 0, count: pitch * keptRows)
        func pass(row: Int) {
            resampler.add { x in
                let at: Int = row * pitch + x * 4
                let color: SIMD4<Float> = SIMD4(Float(bytes[at]), Float(bytes[at + 1]), Float(bytes[at + 2]), 0)
                return behind + (color - behind) * (Float(bytes[at + 3]) * (1 / 255))
            }
        }
        var status: Int32 = 0
        while status == 0 {
            var info: spng_row_info = spng_row_info()
            try check(spng_get_row_info(context, &info))
            let start: Int = Int(info.row_num) % keptRows * pitch
            status = bytes.withUnsafeMutableBytes {
                spng_decode_row(context, $0.baseAddress?.advanced(by: start), pitch)
            }
            try check(status)
            if header.interlace_method == 0 { pass(row: 0) }
        }
        if header.interlace_method != 0 { (0..<size.height).forEach(pass) }
        return resampler.picture
    }

    private static func orientation(in context: OpaquePointer) -> Orientation {
        var exif: spng_exif = spng_exif()
        guard spng_get_exif(context, &exif) == 0 else { return Orientation() }
        return Orientation(exif: Array(UnsafeRawBufferPointer(start: exif.data, count: exif.length)))
    }
}
