// The numbers in the messages of a shared pond.
extension [UInt8] {
    package func number(at offset: Int, _ length: Int) -> UInt64 {
        self[offset..<offset + length].reduce(0) { $0 << 8 | UInt64($1) }
    }

    package mutating func put(_ number: some BinaryInteger, _ length: Int) {
        for index in (0..<length).reversed() { append(UInt8(truncatingIfNeeded: number >> (8 * index))) }
    }
}
