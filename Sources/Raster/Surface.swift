/// Borrowed memory that finished pixels go to. It may be a screen's, so it is never read.
package struct Surface {
    package enum Format: String, Sendable {
        case xrgb8888
        case xbgr8888
        case rgb565
        case bgr565

        package var bytesPerPixel: Int { self == .rgb565 || self == .bgr565 ? 2 : 4 }
    }

    let address: UnsafeMutableRawPointer
    package let size: PixelSize
    package let pitch: Int
    package let format: Format

    package init(address: UnsafeMutableRawPointer, size: PixelSize, pitch: Int, format: Format = .xrgb8888) {
        (self.address, self.size, self.pitch, self.format) = (address, size, pitch, format)
    }

    /// The part of that size at the top left.
    package func corner(_ part: PixelSize) -> Surface {
        precondition(part.width <= size.width && part.height <= size.height)
        return Surface(address: address, size: part, pitch: pitch, format: format)
    }

    /// The same memory, with its last row first.
    package var upsideDown: Surface {
        Surface(address: address.advanced(by: (size.height - 1) * pitch), size: size, pitch: -pitch, format: format)
    }
}

/// Pixels in memory, row by row, each 0xAARRGGBB.
public struct Picture: Sendable, Equatable {
    /// Its width and height.
    public let size: PixelSize
    /// From the top left corner, with no gap between rows. In memory that is DRM's XRGB8888 and Cairo's ARGB32.
    public package(set) var pixels: [UInt32]

    package init(size: PixelSize, color: Color = .black) {
        self.size = size
        pixels = [UInt32](repeating: 0xFF00_0000 | color.rgb, count: size.width * size.height)
    }

    package subscript(x: Int, y: Int) -> UInt32 {
        get { pixels[y * size.width + x] }
        set { pixels[y * size.width + x] = newValue }
    }

    package mutating func withSurface(_ body: (Surface) -> Void) {
        let size: PixelSize = size
        pixels.withUnsafeMutableBytes { bytes in
            guard let address = bytes.baseAddress else { return }
            body(Surface(address: address, size: size, pitch: size.width * 4))
        }
    }

    /// Red, green and blue bytes, as image files want them.
    public var rgbBytes: [UInt8] {
        [UInt8](unsafeUninitializedCapacity: pixels.count * 3) { bytes, count in
            for pixel in pixels {
                bytes[count] = UInt8(truncatingIfNeeded: pixel >> 16)
                bytes[count + 1] = UInt8(truncatingIfNeeded: pixel >> 8)
                bytes[count + 2] = UInt8(truncatingIfNeeded: pixel)
                count += 3
            }
        }
    }
}
