/// Sixteen 16-bit values, read as four cells of ink: red, green, blue and the amount, side by side.
@usableFromInline package protocol CellVector: ShortVector {
    /// One cell for each vector: the sum of its four.
    static func sums(_ first: Self, _ second: Self, _ third: Self, _ fourth: Self) -> Self
    /// These cells and the next four, sorted by channel. None may be negative.
    func channels(with next: Self) -> (red: Ints.Floats, green: Ints.Floats, blue: Ints.Floats, amount: Ints.Floats)
}

/// The loops of the ink, for one kind of CPU.
@usableFromInline package protocol InkKernel: Sendable {
    func carry(_ pass: CarryPass, rows: Range<Int>, scratch: UnsafeMutableRawPointer)
    func release(
        _ drop: InkDrop, into ink: Plane, columns: Range<Int>, rows: Range<Int>, scratch: UnsafeMutableRawPointer)
    func spread(_ pass: GlowPass, row: Int)
    func shade(_ pass: ShadePass, into lines: Lines, workspace: UnsafeMutableRawPointer)
}

/// An ink kernel that takes every loop from this folder, over its own vector types.
@usableFromInline package protocol VectorInkKernel: InkKernel {
    associatedtype Cells: CellVector
}

extension VectorInkKernel {
    @usableFromInline package typealias Wholes = Cells.Ints
    @usableFromInline package typealias Reals = Cells.Ints.Floats

    /// Writes sixteen whole numbers, which have to fit in 16 bits.
    @inlinable @inline(__always) func store(_ first: Reals, _ second: Reals, to line: Line) {
        Cells(wrapping: Wholes(rounding: first), Wholes(rounding: second)).store(to: line)
    }
}

extension Kernel {
    /// Every kernel of Pond's has the ink's loops; any other borrows the portable ones.
    package var ink: any InkKernel { self as? any InkKernel ?? PortableKernel() }
}
