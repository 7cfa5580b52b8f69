import Raster
import System
import Touch

/// A screen in memory that flips at its vertical blanks, and fails when told to.
package final class FakeScreen: Screen {
    package let size: PixelSize
    package let refreshPeriod: Interval
    package let bufferCount: Int = 2
    package private(set) var backIndex: Int = 0
    package private(set) var isFlipPending: Bool = false
    package private(set) var flips: Int = 0
    package private(set) var modeSets: Int = 0
    package private(set) var isOff: Bool = false
    /// Counts every time a buffer was asked for while both were shown or queued.
    package private(set) var trespasses: Int = 0
    /// The next flips fail with these.
    package var refusals: [CInt] = []
    package var losesFlips: Bool = false
    /// As virtual and SPI displays do.
    package var flipsAtOnce: Bool = false
    /// How long drawing a frame takes on virtual time.
    package var frameCost: Interval = .milliseconds(2)
    /// When the pending flip will be done.
    private(set) var flipDue: Instant?
    private let clock: TestClock
    private let buffers: [Storage]
    private let finished: Mailbox<Instant>

    package init(size: PixelSize, rate: Double = 60, clock: TestClock) throws {
        self.clock = clock
        finished = try Mailbox(capacity: 8)
        (self.size, refreshPeriod) = (size, .seconds(1 / rate))
        buffers = (0..<2).map { _ in Storage(byteCount: size.width * size.height * 4) }
    }

    package var backBuffer: Surface {
        if isFlipPending { trespasses += 1 }
        clock.spend(frameCost)
        return Surface(address: buffers[backIndex].address, size: size, pitch: size.width * 4)
    }

    package var picture: Picture {
        var picture: Picture = Picture(size: size)
        let pixels: UnsafeMutablePointer<UInt32> = buffers[1 - backIndex].address.assumingMemoryBound(to: UInt32.self)
        picture.pixels = Array(UnsafeBufferPointer(start: pixels, count: size.width * size.height))
        return picture
    }

    package func present(_ damage: Damage, rotation: Rotation) throws(SystemError) -> Presented {
        guard refusals.isEmpty else { throw SystemError(refusals.removeFirst()) }
        (backIndex, isFlipPending, flips, isOff) = (1 - backIndex, true, flips + 1, false)
        let period = refreshPeriod.nanoseconds
        let blank = Instant(nanoseconds: (clock.now.nanoseconds / period + 1) * period)
        flipDue = losesFlips ? nil : flipsAtOnce ? clock.now : blank
        return .queued
    }

    package func setModeAgain() { (isFlipPending, modeSets) = (false, modeSets + 1) }

    package func switchOff() { isOff = true }

    package var flipEvents: Descriptor? { finished.bell }

    package func readFlip() -> Instant? {
        var time: Instant?
        finished.takeAll { time = $0 }
        return time
    }

    func finishFlipIfDue() {
        guard let due = flipDue, due <= clock.now else { return }
        flipDue = nil
        isFlipPending = false
        finished.post(due)
    }
}
