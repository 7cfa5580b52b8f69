import Glibc
import Raster
import System

// Why a picture cannot be shown, and the cure, worded to follow "cannot show the picture 'path': ".
extension Failure {
    static let outOfMemory: Failure = Failure("out of memory. Save a smaller copy.", words: tooLarge)
    private static let tooLarge: Words = Words(
        "The wall cannot show this picture: it needs too much memory. Send a smaller copy.")
    fileprivate static let unreadable: Words = Words(
        "The wall cannot show this picture: it is damaged or of an unusual kind. Save it anew.")

    static func unknownKind(_ description: String) -> Failure {
        Failure(
            description,
            words: Words("The wall cannot show this picture: it does not know this kind of file. Send a JPEG or a PNG.")
        )
    }

    static func damaged(_ format: String, _ detail: String) -> Failure {
        Failure(
            "this \(format) is damaged or of an unusual kind (\(detail)). Copy it again, or save it anew.",
            words: unreadable)
    }

    /// Refuses, from the header alone, what would take too long or too much memory.
    package static func checkLimits(size: PixelSize, bytes: Double, memory: Int = Machine.memory) throws(Failure) {
        if Double(size.width) * Double(size.height) > 128e6 || max(size.width, size.height) > 65535 {
            throw Failure(
                "it is \(size), and the limits are 128 megapixels and 65535 a side. Save a smaller copy.",
                words: Words(
                    "The wall cannot show this picture: it takes 128 megapixels at most, and 65535 pixels a side. Send a smaller copy."
                ))
        }
        // The system, the screen's buffers and the scene that is showing need the rest.
        let megabytes = min(115, memory / 4_000_000)
        if bytes > Double(megabytes) * 1e6 {
            let limit = "\(megabytes) MB" + (megabytes < 115 ? ", a quarter of this machine's memory" : "")
            throw Failure(
                "decoding it would take \(Int(bytes / 1e6)) MB, and the limit is \(limit). "
                    + "Save a smaller copy, or one that is not progressive or interlaced.",
                words: tooLarge)
        }
    }
}

/// A user's picture file. Reading one is slow, and may wait for another, so it is not for the frame thread.
package enum PictureFile {
    /// One is decoded at a time, so that the limit on memory holds for all of them together.
    private static let turn: Locked<Void> = Locked(())

    package static func load(_ path: String, covering size: PixelSize) throws(Failure) -> Picture {
        try load(path, .covering(size))
    }

    /// The picture, upright. The format is told from the content, not the name.
    package static func load(_ path: String, _ framing: Framing) throws(Failure) -> Picture {
        try inTurn { () throws(Failure) in try read(path, framing) }
    }

    /// As a JPEG, or with its alpha as a PNG: upright, in sRGB, and without what the camera noted, such as the place.
    package static func copy(of path: String, longSide: Int, keepsAlpha: Bool) throws(Failure) -> [UInt8] {
        try inTurn { () throws(Failure) in
            let picture = try read(path, .atMost(PixelSize(width: longSide, height: longSide), keepsAlpha: keepsAlpha))
            guard let bytes = keepsAlpha ? picture.pngWithAlpha : picture.jpeg else {
                throw .outOfMemory
            }
            return bytes
        }
    }

    private static func inTurn<Value>(_ body: () throws(Failure) -> Value) throws(Failure) -> Value {
        try turn.use { _ -> Result<Value, Failure> in
            returnFreedMemory()
            defer { returnFreedMemory() }
            do throws(Failure) { return .success(try body()) } catch { return .failure(error) }
        }.get()
    }

    private static func read(_ path: String, _ framing: Framing) throws(Failure) -> Picture {
        // Opening a named pipe that nobody writes would wait for ever.
        let descriptor: CInt = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY)
        guard descriptor >= 0, let file = fdopen(descriptor, "rb") else {
            let reason: String = String(cString: strerror(errno)).lowercased()
            let cure: String =
                errno == EACCES
                ? "Copy it to a folder that every user may read, such as /etc/pond, and make it readable."
                : "Give the whole path of a picture file."
            if descriptor >= 0 { close(descriptor) }
            throw Failure("\(reason). \(cure)")
        }
        defer { fclose(file) }
        var status: stat = stat()
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
            throw Failure("it is a folder or a device. Name a picture file.")
        }
        var head: [UInt8] = [UInt8](repeating: 0, count: PictureFormat.headLength)
        guard pread(descriptor, &head, head.count, 0) > 0 else {
            throw Failure("the file is empty. Copy it again.", words: Failure.unreadable)
        }
        guard let format = PictureFormat(of: head) else { throw refusal(of: head) }
        let length = Int(status.st_size)
        if format == .png { return try PNGDecoder.picture(in: file, framing: framing) }
        if format == .jpeg { return try JPEGDecoder.picture(in: file, length: length, framing: framing) }
        try Failure.checkLimits(size: PixelSize(width: 0, height: 0), bytes: Double(length))
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: length, alignment: 16)
        defer { buffer.deallocate() }
        let bytes = UnsafeRawBufferPointer(rebasing: buffer[..<fread(buffer.baseAddress, 1, length, file)])
        if format == .webP { return try WebPDecoder.picture(in: bytes, framing: framing) }
        return try HEIFDecoder.picture(in: bytes, format: format, framing: framing)
    }

    private static func refusal(of head: [UInt8]) -> Failure {
        let others: [(mark: String, name: String)] = [
            ("GIF8", "a GIF"), ("BM", "a BMP"), ("II*", "a TIFF or raw"), ("MM\0*", "a TIFF or raw"), ("%PDF", "a PDF"),
        ]
        let kind = others.first { head.starts(with: $0.mark.utf8) }?.name ?? "not a \(PictureFormat.names)"
        return .unknownKind("it is \(kind) file. Export it as a PNG or a JPEG.")
    }
}
