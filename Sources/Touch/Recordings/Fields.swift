/// The space-separated numbers of a line of a recording, up to a comment.
struct Fields {
    private var rest: ArraySlice<UInt8>
    private let dropsCommas: Bool

    init(_ line: ArraySlice<UInt8>, dropsCommas: Bool = false) {
        rest = line.prefix { $0 != UInt8(ascii: "#") }
        self.dropsCommas = dropsCommas
    }

    /// False, with nothing left, when that word does not come.
    mutating func skip(past wanted: String) -> Bool {
        while !isAtEnd { if word().elementsEqual(wanted.utf8) { return true } }
        return false
    }

    var isAtEnd: Bool { rest.allSatisfy { $0 <= 32 } }

    mutating func hex() -> UInt16? { Self.number(word(), radix: 16).flatMap(UInt16.init(exactly:)) }

    /// As in `vendor 0xeef`.
    mutating func hex(after label: String) -> UInt16? {
        guard skip(past: label) else { return nil }
        let text = word()
        return Self.number(text.dropFirst(text.starts(with: "0x".utf8) ? 2 : 0), radix: 16).flatMap(
            UInt16.init(exactly:))
    }

    /// A value's 32 bits, in hexadecimal.
    mutating func bits() -> Int32? {
        Self.number(word(), radix: 16).flatMap(UInt32.init(exactly:)).map(Int32.init(bitPattern:))
    }

    /// An event's type or code, in decimal.
    mutating func code() -> UInt16? { decimal().flatMap(UInt16.init(exactly:)) }

    /// Decimal, even with leading zeros.
    mutating func decimal() -> Int32? {
        let text: ArraySlice<UInt8> = word()
        let isNegative: Bool = text.first == UInt8(ascii: "-")
        return Self.number(text.dropFirst(isNegative ? 1 : 0), radix: 10).flatMap {
            Int32(exactly: isNegative ? -$0 : $0)
        }
    }

    mutating func time() -> Instant? {
        let text: ArraySlice<UInt8> = word()
        let whole: ArraySlice<UInt8> = text.prefix { $0 != UInt8(ascii: ".") }
        let digits: ArraySlice<UInt8> = text.dropFirst(whole.count + 1)
        guard let seconds = Self.number(whole, radix: 10), seconds < 4_000_000_000, digits.count <= 9,
            var part = digits.isEmpty ? 0 : Self.number(digits, radix: 10)
        else { return nil }
        for _ in digits.count..<9 { part *= 10 }
        return Instant(nanoseconds: seconds * 1_000_000_000 + part)
    }

    private mutating func word() -> ArraySlice<UInt8> {
        rest = rest.drop { $0 <= 32 }
        let word: ArraySlice<UInt8> = rest.prefix { $0 > 32 }
        rest = rest.dropFirst(word.count)
        return dropsCommas && word.last == UInt8(ascii: ",") ? word.dropLast() : word
    }

    private static func number(_ text: ArraySlice<UInt8>, radix: Int64) -> Int64? {
        guard (1...15).contains(text.count) else { return nil }
        var value: Int64 = 0
        for byte in text {
            let digit: Int64 = (48...57).contains(byte) ? Int64(byte) - 48 : byte >= 65 ? Int64(byte | 32) - 87 : 99
            guard digit < radix else { return nil }
            value = value * radix + digit
        }
        return value
    }
}
