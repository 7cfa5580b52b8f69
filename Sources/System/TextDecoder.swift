import Glibc

/// Turns bytes into text with `iconv`.
package struct TextDecoder: ~Copyable {
    /// glibc loads each of these from a module at run time. Debian has them in `libc6` itself.
    package enum Encoding: String, Sendable {
        case utf16Little = "UTF-16LE"
        case utf16Big = "UTF-16BE"
        case windows1252 = "CP1252"
    }

    private let encoding: Encoding
    private let handle: iconv_t

    package init(_ encoding: Encoding) throws(SystemError) {
        guard let handle = iconv_open("UTF-8", encoding.rawValue), Int(bitPattern: handle) != -1 else {
            throw SystemError()
        }
        self.encoding = encoding
        self.handle = handle
    }

    deinit { iconv_close(handle) }

    /// Goes on past what is no character, so that one bad byte in a comment does not cost the file.
    package func decode(_ bytes: ArraySlice<UInt8>) -> String {
        let unit = encoding == .windows1252 ? 1 : 2
        var input = bytes.map { CChar(truncatingIfNeeded: $0) }
        // No byte becomes more than three.
        var output = [CChar](repeating: 0, count: 3 * input.count + 1)
        var text = ""
        var left = input.count
        while left >= unit {
            var room = output.count
            input.withUnsafeMutableBufferPointer { input in
                output.withUnsafeMutableBufferPointer { output in
                    var from = input.baseAddress?.advanced(by: input.count - left)
                    var to = output.baseAddress
                    _ = iconv(handle, &from, &left, &to, &room)
                }
            }
            text += String(decoding: output.dropLast(room).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
            guard left >= unit else { break }
            // Windows itself reads the five bytes that 1252 leaves undefined as the controls of the same number.
            text.unicodeScalars.append(unit == 1 ? Unicode.Scalar(bytes[bytes.endIndex - left]) : "\u{FFFD}")
            left -= unit
        }
        return text
    }
}
