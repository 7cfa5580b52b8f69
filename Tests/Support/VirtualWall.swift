import Appliance
import Config
import Raster
import Scenes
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
    private let buffers: [Storage]

    package init(size: PixelSize, rate: Double = 60) {
        (self.size, refreshPeriod) = (size, .seconds(1 / rate))
        buffers = (0..<2).map { _ in Storage(byteCount: size.width * size.height * 4) }
    }

    package var backBuffer: Surface {
        if isFlipPending { trespasses += 1 }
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
        return .queued
    }

    package func setModeAgain() { (isFlipPending, modeSets) = (false, modeSets + 1) }

    package func switchOff() { isOff = true }

    fileprivate func finishFlip() { isFlipPending = false }
}

/// Does an errand at once.
package final class ImmediateWork: BackgroundWork {
    package init() {}

    package func run(_ work: @escaping () -> () -> Void) { work()() }
}

/// The daemon's wall and its loop, on virtual time.
package final class VirtualWall {
    package private(set) var now: Instant
    package private(set) var wakeUps: Int = 0
    /// How long drawing a frame seems to take.
    package var frameCost: Interval = .milliseconds(2)
    /// The time of day at time 0, in seconds; nil for a clock that nobody has set.
    package var clockAtZero: Int?
    package var onFrame: () -> Void = {}
    package let screen: FakeScreen
    package private(set) lazy var wall: Engine = Engine(
        configuration: configuration, context: RenderContext(kernel: allKernels[0], threads: 1),
        errands: ImmediateWork(),
        seed: 1,
        clock: { [unowned self] in isStepping ? now + frameCost : now })
    private let configuration: Configuration
    private var flipDue: Instant?
    private var isStepping: Bool = false
    private var lastID: Int = 0

    package init(
        _ assignments: [String] = [], size: PixelSize = PixelSize(width: 160, height: 96), rate: Double = 60,
        start: Instant = .zero
    ) throws {
        (configuration, now, screen) = (try Configuration(assignments), start, FakeScreen(size: size, rate: rate))
        wall.onChoice = { [unowned self] in try? set($0) }
        wall.timeOfDay = { [unowned self] in clockAtZero.map { ($0 + Int((now - .zero).seconds)) % 86400 } }
        wall.attach(screen, orientation: .upright, at: start)
    }

    /// Sleeps and wakes as the daemon's loop would.
    package func run(for seconds: Double) {
        let end: Instant = now + .seconds(seconds)
        while wall.presenter?.failure == nil {
            let flips: Int = screen.flips
            isStepping = true
            wall.step(at: now)
            isStepping = false
            if screen.flips > flips {
                queueFlip()
                onFrame()
            }
            guard let wake = Instant.earliest(wall.nextWake, flipDue), wake <= end else { break }
            // A step that leaves something due has still taken time.
            (now, wakeUps) = (max(wake, now + Interval(nanoseconds: 1000)), wakeUps + 1)
            if let due = flipDue, due <= now {
                flipDue = nil
                screen.finishFlip()
                wall.presenter?.flipCompleted(at: due)
            }
        }
        now = max(now, end)
    }

    private func queueFlip() {
        let (done, period): (Int64, Int64) = ((now + frameCost).nanoseconds, screen.refreshPeriod.nanoseconds)
        flipDue =
            screen.losesFlips ? nil : Instant(nanoseconds: screen.flipsAtOnce ? done : (done / period + 1) * period)
    }

    /// Returns the contact's ID.
    @discardableResult package func press(x: Double = 0.5, y: Double = 0.5) -> Int {
        lastID += 1
        send(.began, id: lastID, x: x, y: y)
        return lastID
    }

    package func send(_ phase: Touch.Phase, id: Int, x: Double = 0.5, y: Double = 0.5) {
        wall.receive(
            Touch(time: now, phase: phase, id: id, position: Fraction(x: x, y: y)),
            from: DeviceDescription.slotted.identity)
    }

    package func tap(x: Double = 0.5, y: Double = 0.5) { send(.ended, id: press(x: x, y: y), x: x, y: y) }

    /// As `pond set` does.
    package func set(_ assignments: String...) throws {
        var configuration: Configuration = wall.configuration
        configuration.set(try assignments.map(Catalog.read(assignment:)))
        wall.apply(configuration, at: now)
    }
}

extension Configuration {
    /// From `section.key=value` texts on the command line. A wrong one throws.
    package init(_ assignments: [String]) throws {
        var sources: SettingsSources = SettingsSources()
        sources.commandLine = try assignments.map(Catalog.read(assignment:)).map {
            Assignment(key: $0, text: $1, origin: "test")
        }
        self.init(sources)
    }
}
