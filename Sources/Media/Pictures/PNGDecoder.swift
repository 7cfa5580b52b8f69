import CSpng
import Glibc
import Raster
import System

/// Reads a PNG row by row, with libspng. In an opaque picture, what is transparent shows white.
enum PNGDecoder {
    static func picture(in file: UnsafeMutablePointer<FILE>, framing: Framing) throws(Failure) -> Picture {
        guard let context = spng_ctx_new(0) else { throw .outOfMemory }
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
        let result = max(framing.bytes(for: size), framing.bytes(for: size.turned(by: .quarter)))
        try Failure.checkLimits(size: size, bytes: Double(pitch) * Double(keptRows) + result)
        let flags: UInt32 = SPNG_DECODE_TRNS.rawValue | SPNG_DECODE_PROGRESSIVE.rawValue
        try check(spng_decode_image(context, nil, 0, Int32(SPNG_FMT_RGBA8.rawValue), Int32(flags)))

        var resampler = Resampler(from: size, orientation: orientation(in: context), framing: framing)
        var bytes: [UInt8] = [UInt8](repeating: 0, count: pitch * keptRows)
        func pass(row: Int) {
            bytes.withUnsafeBufferPointer { samples in
                if let start = samples.baseAddress { resampler.add(start + row * pitch, hasAlpha: true) }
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
        try profile(in: context, codes: colorCodes(in: file))?.convert(&resampler.picture)
        return resampler.picture
    }

    /// The chunk cICP, which libspng would keep only with every other that it does not know, however many.
    private static func colorCodes(in file: UnsafeMutablePointer<FILE>) -> (primaries: UInt8, transfer: UInt8)? {
        var offset = 8
        var head = [UInt8](repeating: 0, count: 10)
        for _ in 0..<64 {
            guard pread(fileno(file), &head, 10, offset) == 10, !head[4...].starts(with: "IDAT".utf8) else { break }
            if head[4...].starts(with: "cICP".utf8) { return (head[8], head[9]) }
            offset += 12 + head[..<4].reduce(0) { $0 << 8 | Int($1) }
        }
        return nil
    }

    /// Of several, the one that PNG's standard puts first.
    private static func profile(in context: OpaquePointer, codes: (primaries: UInt8, transfer: UInt8)?) -> ColorProfile?
    {
        if let codes { return ColorProfile(primaries: Int(codes.primaries), transfer: Int(codes.transfer)) }
        var icc = spng_iccp()
        if spng_get_iccp(context, &icc) == 0 {
            return .icc(Array(UnsafeRawBufferPointer(start: icc.profile, count: icc.profile_len)))
        }
        var intent: UInt8 = 0
        guard spng_get_srgb(context, &intent) != 0 else { return nil }
        var gamma = 0.0
        var points = spng_chrm()
        let xy =
            spng_get_chrm(context, &points) != 0
            ? ColorProfile.standardChromaticities
            : [
                points.white_point_x, points.white_point_y, points.red_x, points.red_y, points.green_x, points.green_y,
                points.blue_x, points.blue_y,
            ]
        // Many programs write 1/2.2 and mean sRGB.
        if spng_get_gama(context, &gamma) == 0, gamma > 0.1, abs(gamma - 1 / 2.2) > 0.01 {
            return .described(chromaticities: xy, light: { [gamma] in pow($0, 1 / gamma) })
        }
        let isStandard = zip(xy, ColorProfile.standardChromaticities).allSatisfy { abs($0 - $1) < 0.005 }
        return isStandard ? nil : .described(chromaticities: xy, light: ColorProfile.standardLight)
    }

    private static func orientation(in context: OpaquePointer) -> Orientation {
        var exif: spng_exif = spng_exif()
        guard spng_get_exif(context, &exif) == 0 else { return Orientation() }
        return Orientation(exif: Array(UnsafeRawBufferPointer(start: exif.data, count: exif.length)))
    }
}
