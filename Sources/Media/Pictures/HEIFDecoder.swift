import CPictures
import Raster
import System

/// Reads a HEIC or an AVIF with libheif.
enum HEIFDecoder {
    static func picture(in bytes: UnsafeRawBufferPointer, format: PictureFormat, framing: Framing) throws(Failure)
        -> Picture
    {
        let library = try LateLibrary.heif.open()
        var job = pond_heif()
        defer { pond_heif_close(&job) }
        guard pond_heif_open(&job, library, bytes.baseAddress, bytes.count), job.width > 0, job.height > 0 else {
            throw failure(of: job, format: format)
        }
        let size = PixelSize(width: Int(job.width), height: Int(job.height))
        try Failure.checkLimits(size: size, bytes: Double(bytes.count) + cost(of: job) + framing.bytes(for: size))
        var resampler = Resampler(from: size, orientation: Orientation(), framing: framing)
        let isRead = job.is_tiled ? readTiles(of: &job, into: &resampler) : readWhole(of: &job, into: &resampler)
        guard isRead else { throw failure(of: job, format: format) }
        try profile(of: &job)?.convert(&resampler.picture)
        return resampler.picture
    }

    /// The codec's frames, the turned copy and the RGB. A HEIC was measured at 6 bytes a pixel.
    private static func cost(of job: pond_heif) -> Double {
        let perPixel: Double = (job.has_alpha ? 12 : 8) * (job.bits > 8 ? 2 : 1)
        guard job.is_tiled else { return perPixel * Double(job.width) * Double(job.height) }
        return Double(job.tiling.tile_height) * (perPixel * Double(job.tiling.tile_width) + 3 * Double(job.width))
    }

    private static func readWhole(of job: inout pond_heif, into resampler: inout Resampler) -> Bool {
        var pitch: CInt = 0
        guard let samples = pond_heif_decode(&job, &pitch) else { return false }
        for y in 0..<Int(job.height) {
            resampler.add(
                samples + y * Int(pitch), hasAlpha: job.has_alpha, isPremultiplied: job.is_premultiplied)
        }
        return true
    }

    private static func readTiles(of job: inout pond_heif, into resampler: inout Resampler) -> Bool {
        let tileHeight = Int(job.tiling.tile_height)
        let pitch = 3 * Int(job.width)
        var strip = [UInt8](repeating: 0, count: pitch * tileHeight)
        for y in 0..<Int(job.height) {
            let (row, line) = (y + Int(job.tiling.top)).quotientAndRemainder(dividingBy: tileHeight)
            if y == 0 || line == 0, !pond_heif_decode_tiles(&job, UInt32(row), &strip) { return false }
            strip[(line * pitch)...].withUnsafeBufferPointer { samples in
                if let start = samples.baseAddress { resampler.add(start, hasAlpha: false) }
            }
        }
        return true
    }

    private static func profile(of job: inout pond_heif) -> ColorProfile? {
        if (1...ColorProfile.byteLimit).contains(job.profile_length) {
            var bytes = [UInt8](repeating: 0, count: job.profile_length)
            if pond_heif_copy_profile(&job, &bytes) { return .icc(bytes) }
        }
        return ColorProfile(primaries: Int(job.primaries), transfer: Int(job.transfer))
    }

    private static func failure(of job: pond_heif, format: PictureFormat) -> Failure {
        guard !job.lacks_codec else {
            let plugin = format == .avif ? "libheif-plugin-dav1d" : "libheif-plugin-libde265"
            return .unknownKind(
                "no decoder for this \(format.rawValue) is installed. Run 'sudo apt install \(plugin)'.")
        }
        let message = withUnsafeBytes(of: job.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
        return .damaged(format.rawValue, message.isEmpty ? "it has no size" : message.trimmed.printable)
    }
}
