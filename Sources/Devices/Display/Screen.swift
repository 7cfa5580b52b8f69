import Glibc
import Raster
import System
import Touch

/// Somewhere to show frames.
package protocol Screen: AnyObject {
    /// The panel as it is built, before any rotation.
    var size: PixelSize { get }
    var refreshPeriod: Interval { get }
    var bufferCount: Int { get }
    /// The buffer that is neither shown nor queued. While a flip is pending there is none, so do not draw.
    var backIndex: Int { get }
    var backBuffer: Surface { get }

    /// Shows the back buffer, of which `damage` was drawn.
    func present(_ damage: Damage, rotation: Rotation) throws(SystemError) -> Presented
    /// Sets the mode afresh with the latest frame, and forgets a pending flip.
    func setModeAgain() throws(SystemError)
    /// Until the next frame.
    func switchOff()
}

package enum Presented {
    case shown
    /// The screen was set up afresh, which can wipe its buffers, so the next frame has to be whole.
    case modeSet
    /// A flip event will follow.
    case queued
}

/// A screen's memory, mapped into this process.
final class Mapping {
    let address: UnsafeMutableRawPointer
    private let length: Int

    init(_ descriptor: Descriptor, length: Int, offset: Int) throws(SystemError) {
        guard let address = mmap(nil, length, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor.raw, offset),
            address != MAP_FAILED
        else { throw SystemError() }
        (self.address, self.length) = (address, length)
    }

    deinit { munmap(address, length) }
}

extension String {
    /// From a C structure's fixed array of characters.
    init(fixed characters: some BitwiseCopyable) {
        self = withUnsafeBytes(of: characters) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    }
}
