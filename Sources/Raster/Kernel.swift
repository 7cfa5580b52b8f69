/// The pixel loops for one kind of CPU.
@usableFromInline package protocol Kernel: Sendable {
    var name: String { get }
    /// Paints `count` neighbouring tiles, whatever was there.
    func fill(_ tiles: UnsafeMutableRawPointer, count: Int, with paint: Paint)
    /// Turns `count` neighbouring tiles into four rows of pixels, `pitch` bytes apart.
    func pack(_ tiles: UnsafeRawPointer, count: Int, into rows: UnsafeMutableRawPointer, pitch: Int)
    /// Turns each column of pixels in `count` columns of tiles into a row of 32, read from the top or `upwards`.
    func turn(
        _ tiles: Tiles, from first: Int, count: Int, upwards: Bool, into rows: UnsafeMutableRawPointer, pitch: Int)
    func draw(_ rings: UnsafeBufferPointer<Ring>, on tiles: Tiles)
    func draw(_ shapes: UnsafeBufferPointer<Shape>, on tiles: Tiles)
    func draw(_ glows: UnsafeBufferPointer<Glow>, on tiles: Tiles)
    func draw(_ halos: UnsafeBufferPointer<Halo>, on tiles: Tiles)
    func draw(_ streaks: UnsafeBufferPointer<Streak>, on tiles: Tiles)
    /// `pixels` are those of the stamp's picture.
    func draw(_ pixels: UnsafeRawPointer, at stamp: Stamp, on lines: Lines)
    /// Turns rows of pixels into tiles, with a dither of less than half a level.
    func unpack(_ lines: Lines, into tiles: Tiles)
    func spread(_ nodes: Tiles, over tiles: Tiles, columns: Range<Int>)
    /// Copies pixels to where they will not be read again.
    func send(_ pixels: UnsafeRawPointer, count: Int, to screen: UnsafeMutableRawPointer)
    func draw(_ texture: Texture, at sprite: Sprite, on lines: Lines)
    func enlarge(_ texture: Texture, by enlarger: Enlarger, on lines: Lines)
    func mix(
        _ levels: UnsafeMutableRawPointer, fractions: UnsafeMutableRawPointer, kept: SIMD4<Float>, into lines: Lines,
        at x: Int)
    /// The texture has its corner at `left` and `top`. A layer goes over what is there; any other covers it.
    func refract(
        _ texture: Texture, left: Int, top: Int, isLayer: Bool, through waves: UnsafeBufferPointer<Wave>,
        _ refraction: Refraction,
        on lines: Lines)
}

/// A kernel that takes every loop from `Kernels/`, over its own vector types.
@usableFromInline package protocol VectorKernel: Kernel {
    associatedtype Shorts: ShortVector
}

extension VectorKernel {
    @usableFromInline package typealias Ints = Shorts.Ints
    @usableFromInline package typealias Floats = Shorts.Ints.Floats
}

/// The kernels that every CPU of this architecture can run, fastest first. An executable may add AVX2.
package var baselineKernels: [any Kernel] {
    #if arch(arm64)
        [NEONKernel(), PortableKernel()]
    #else
        [PortableKernel()]
    #endif
}
