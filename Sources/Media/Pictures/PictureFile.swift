import Glibc
import Raster
import System

// Why a picture cannot be shown, and the cure, worded to follow "cannot show the picture 'path': ".
extension Failure {
    static func damaged(_ format: String, _ detail: String) -> Failure {
        Failure("this \(format) is damaged or of an unusual kind (\(detail)). Copy it again, or save it anew.")
    }

    /// Refuses, from the header alone, what would take too long or too much memory.
    package static func checkLimits(size: PixelSize, bytes: Double, memory: Int = Machine.memory) throws(Failure) {
        if Double(size.width) * Double(size.height) > 128e6 || max(size.width, size.height) > 65535 {
            throw Failure(
                "it is \(size), and the limits are 128 megapixels and 65535 a side. Save a smaller copy.")
        }
        // The system, the screen's buffers and the scene that is showing need the rest.
        let megabytes = min(300, memory / 4_000_000)
        if bytes > Double(megabytes) * 1e6 {
            let limit = "\(megabytes) MB" + (megabytes < 300 ? ", a quarter of this machine's memory" : "")
            throw Failure(
                "decoding it would take \(Int(bytes / 1e6)) MB, and the limit is \(limit). "
                    + "Save a smaller copy, or one that is not progressive or interlaced.")
        }
    }
}

/// A user's PNG or JPEG file.
package enum PictureFile {
    package static func load(_ path: String, covering size: PixelSize) throws(Failure) -> Picture {
        try load(path, .covering(size))
    }

    /// The picture, upright. The format is told from the content, not the name.
    package static func load(_ path: String, _ framing: Framing) throws(Failure) -> Picture {
        // Opening a named pipe that nobody writes would wait for ever.
        let descriptor: CInt = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY)
        guard descriptor >= 0, let file = fdopen(descriptor, "rb") else {
            let reason: String = String(cString: strerror(errno)).lowercased()
            let cure: String =
                errno == EACCES
                ? "Copy it to a folder that every user may read, such as /etc/pond, and make it readable."
                : "Give the whole path of a PNG or JPEG file."
            if descriptor >= 0 { close(descriptor) }
            throw Failure("\(reason). \(cure)")
        }
        defer { fclose(file) }
        var status: stat = stat()
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
            throw Failure("it is a folder or a device. Name a PNG or JPEG file.")
        }
        var head: [UInt8] = [UInt8](repeating: 0, count: 16)
        guard pread(descriptor, &head, head.count, 0) > 0 else {
            throw Failure("the file is empty. Copy it again.")
        }
        if head.starts(with: [0x89, 0x50, 0x4E, 0x47]) { return try PNGDecoder.picture(in: file, framing: framing) }
        if head.starts(with: [0xFF, 0xD8]) {
            return try JPEGDecoder.picture(in: file, length: Int(status.st_size), framing: framing)
        }
        throw refusal(of: head)
    }

    private static func refusal(of head: [UInt8]) -> Failure {
        func has(_ text: String, at offset: Int) -> Bool { head[offset...].starts(with: text.utf8) }
        if has("ftyp", at: 4) && ["hei", "hev", "mif1", "msf1"].contains(where: { has($0, at: 8) }) {
            return Failure(
                "it is a HEIC picture, as phones take them. Export it as a JPEG; changing the name is not enough.")
        }
        let others: [(mark: String, offset: Int, name: String)] = [
            ("ftypavi", 4, "an AVIF"), ("WEBP", 8, "a WebP"), ("GIF8", 0, "a GIF"), ("BM", 0, "a BMP"),
            ("II*", 0, "a TIFF or raw"), ("MM\0*", 0, "a TIFF or raw"), ("%PDF", 0, "a PDF"),
        ]
        let kind: String? = others.first { has($0.mark, at: $0.offset) }.map { "\($0.name) file" }
        return Failure("it is \(kind ?? "neither a PNG nor a JPEG"). Export it as a PNG or a JPEG.")
    }
}
