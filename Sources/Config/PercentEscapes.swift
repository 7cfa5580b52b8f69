extension String {
    /// In ASCII, without all that the reader of people's files would tidy away.
    var percentEscaped: String {
        utf8.enumerated().map { index, byte in
            let isInnerSpace = byte == 32 && index > 0 && index < utf8.count - 1
            let isPlain = isInnerSpace || ((33...126).contains(byte) && !"%#;\"'".utf8.contains(byte))
            return isPlain ? String(Unicode.Scalar(byte)) : "%" + String(Int(byte) | 256, radix: 16).dropFirst()
        }.joined()
    }

    /// A `%` with no two hex digits after it stands for itself.
    var percentUnescaped: String {
        let mark = UInt8(ascii: "%")
        let parts = utf8.split(separator: mark, omittingEmptySubsequences: false)
        let bytes: [UInt8] = parts.dropFirst().reduce(into: Array(parts[0])) { bytes, part in
            let digits = String(decoding: part.prefix(2), as: UTF8.self)
            let byte = digits.count == 2 && digits.allSatisfy(\.isHexDigit) ? UInt8(digits, radix: 16) : nil
            bytes.append(byte ?? mark)
            bytes += part.dropFirst(byte == nil ? 0 : 2)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
