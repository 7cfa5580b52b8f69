/// Delay lines, which are written and read four frames at a time.
struct Delays {
    /// Frames that repeat a line's start after its end, so that no read has to wrap around.
    private static let overlap: Int = 8

    /// The lines while they are in use.
    struct Access {
        fileprivate let start: Quads
        fileprivate let span: Int

        /// From that frame on, or from up to three later.
        @inline(__always) func read(_ line: Int, at frame: Int, later: Int = 0) -> Quad {
            let index = line &* (span &+ overlap) &+ frame & (span &- 1) &+ later
            return UnsafeRawPointer(start).loadUnaligned(fromByteOffset: 4 &* index, as: Quad.self)
        }

        /// `frame` is a multiple of four. What would become denormal, and slow, is rounded away.
        @inline(__always) func write(_ values: Quad, to line: Int, at frame: Int) {
            let place = frame & (span &- 1)
            let index = (line &* (span &+ overlap) &+ place) >> 2
            start[index] = (values + 1e-12) - 1e-12
            if place < overlap { start[index &+ span >> 2] = start[index] }
        }
    }

    private let span: Int
    private var quads: [Quad]

    /// `span` is a power of two, longer than every delay.
    init(count: Int, span: Int) {
        self.span = span
        quads = Array(repeating: .zero, count: count * (span + Self.overlap) / 4)
    }

    mutating func clear() { quads.withUnsafeMutableBufferPointer { $0.update(repeating: .zero) } }

    @inline(__always) mutating func use(_ body: (Access) -> Void) {
        let span = span
        quads.withUnsafeMutableBufferPointer { quads in
            if let start = quads.baseAddress { body(Access(start: start, span: span)) }
        }
    }
}
