// Each kernel is written once over these three types. A CPU supplies its own version of each.

/// Eight 32-bit floats.
@usableFromInline package protocol FloatVector {
    init(_ value: Float)
    init(loading address: UnsafeRawPointer)
    /// 0, 1, … 7.
    static var laneNumbers: Self { get }
    func store(to address: UnsafeMutableRawPointer)
    static func + (left: Self, right: Self) -> Self
    static func - (left: Self, right: Self) -> Self
    static func * (left: Self, right: Self) -> Self
    /// self + left × right, fused where the CPU can.
    func adding(_ left: Self, times right: Self) -> Self
    func atMost(_ other: Self) -> Self
    func atLeast(_ other: Self) -> Self
    var magnitude: Self { get }
    var squareRoot: Self { get }
}

/// Eight 32-bit integers. Arithmetic wraps.
@usableFromInline package protocol IntVector {
    associatedtype Floats: FloatVector
    init(_ value: Int32)
    init(loading address: UnsafeRawPointer)
    /// A lane that does not fit gets an unspecified value, as in `init(truncating:)`.
    init(rounding floats: Floats)
    init(truncating floats: Floats)
    func store(to address: UnsafeMutableRawPointer)
    static func + (left: Self, right: Self) -> Self
    static func - (left: Self, right: Self) -> Self
    static func * (left: Self, right: Self) -> Self
    func atLeast(_ other: Self) -> Self
}

/// Sixteen 16-bit integers: one channel of one tile. Arithmetic wraps.
@usableFromInline package protocol ShortVector {
    associatedtype Ints: IntVector
    init(_ value: Int16)
    init(loading address: UnsafeRawPointer)
    /// Four values, the same in every row of a tile.
    init(columns address: UnsafeRawPointer)
    /// Four values, each filling one row of a tile.
    init(rows address: UnsafeRawPointer)
    /// The low 16 bits of each lane.
    init(wrapping first: Ints, _ second: Ints)
    func store(to address: UnsafeMutableRawPointer)
    static func + (left: Self, right: Self) -> Self
    static func - (left: Self, right: Self) -> Self
    static func * (left: Self, right: Self) -> Self
    static func | (left: Self, right: Self) -> Self
    /// self × fraction / 32768, rounded.
    func scaled(by fraction: Self) -> Self
    /// max(0, self − other), both read as unsigned.
    func reduced(by other: Self) -> Self
    func atMost(_ other: Self) -> Self
    var magnitude: Self { get }
    var shiftedUpOneByte: Self { get }
    /// Writes a tile of 32-bit pixels, made of a low and a high half, as four rows `pitch` bytes apart.
    static func storeTile(low: Self, high: Self, to address: UnsafeMutableRawPointer, pitch: Int)
}
