import Devices
import Engine
import Raster
import System
import Touch

/// Finds a motion sensor while a scene wants one, and turns it into tilts. Otherwise nothing is open or polled.
package final class MotionSensors {
    private enum Source {
        case evdev(systemPath: String, watch: EventLoop.Watch)
        case iio(AccelerometerPoll)
    }

    private let commands: CommandQueue
    private let loop: EventLoop
    private let iioFolder: String
    private let say: (String) -> Void
    private var isWanted: Bool = false
    private var rotation: Rotation = .upright
    private var hotplug: Hotplug?
    private var source: Source?
    private var lastNews: String = ""

    package init(
        loop: EventLoop, commands: CommandQueue, iioFolder: String = Accelerometer.systemFolder,
        say: @escaping (String) -> Void = Log.say
    ) {
        (self.loop, self.iioFolder, self.say) = (loop, iioFolder, say)
        self.commands = commands
    }

    /// Cheap when nothing has changed. A resting scene is polled only often enough for a tilt to wake it.
    package func attend(isWanted: Bool, isResting: Bool, rotation: Rotation) {
        self.rotation = rotation
        if isWanted != self.isWanted {
            self.isWanted = isWanted
            hotplug =
                isWanted ? Hotplug(subsystems: ["input", "iio"], loop: loop) { [unowned self] in lookAgain() } : nil
            lookAgain()
        }
        if case .iio(let poll) = source { poll.setPause(milliseconds: isResting ? 250 : 20) }
    }

    /// One that somebody plugged in wins over one that is built in.
    package func lookAgain() {
        guard isWanted else { return close() }
        var obstacle: String = "no motion sensor was found"
        let nodes: [UdevDevice] = InputFacts.nodes.filter(\.isAccelerometer)
        if case .evdev(let path, _) = source, nodes.contains(where: { $0.systemPath == path }) { return }
        for node in nodes {
            do { if try open(node) { return } } catch {
                obstacle = "cannot open the motion sensor \(node.node) (\(error))"
            }
        }
        let sensor: Accelerometer? = Accelerometer.first(in: iioFolder)
        if case .iio(let poll) = source, poll.sensor.path == sensor?.path { return }
        close()
        do { if let sensor { return try open(sensor) } } catch {
            obstacle = "cannot read the accelerometer \(sensor?.path ?? "") (\(error))"
        }
        report("sparks.tilt is on, but \(obstacle). Sparks follow touch until there is one.")
    }

    private func open(_ node: UdevDevice) throws(SystemError) -> Bool {
        let device: InputDevice = try InputDevice(path: node.node)
        guard var decoder = MotionDecoder(device: device.description) else { return false }
        // The kernel omits values that have not changed. Level waits for a fresh report.
        for event in device.currentState() where event.code.isAxis { _ = decoder.receive(event) }
        close()
        let watch: EventLoop.Watch = loop.watch(device.descriptor) { [unowned self] in
            let isThere: Bool = device.readEvents { event in
                if let tilt = decoder.receive(event) { commands.send(.tilt(tilt, at: event.time)) }
            }
            if !isThere { close() }
        }
        source = .evdev(systemPath: node.systemPath, watch: watch)
        report("sparks follow the motion sensor \(device.description.identity.name.quoted)")
        return true
    }

    private func open(_ sensor: Accelerometer) throws(SystemError) {
        var level: SpiritLevel = SpiritLevel()
        let poll: AccelerometerPoll = try AccelerometerPoll(sensor, loop: loop) { [unowned self] reading in
            if let tilt = level.tilt(for: turned(reading)) { commands.send(.tilt(tilt, at: .now)) }
        }
        source = .iio(poll)
        report("sparks follow the accelerometer \(sensor.name.quoted)")
    }

    /// A built-in sensor has the panel's axes, and the picture may be turned on the panel.
    private func turned(_ reading: SIMD3<Double>) -> SIMD3<Double> {
        (0..<rotation.rawValue / 90).reduce(reading) { vector, _ in SIMD3(-vector.y, vector.x, vector.z) }
    }

    private func close() {
        guard source != nil else { return }
        source = nil
        commands.send(.tilt(nil, at: .now))
    }

    private func report(_ news: String) {
        if news != lastNews { say(news) }
        lastNews = news
    }
}

extension UdevDevice {
    /// From sysfs, because opening and closing every input device to ask would cost frames.
    fileprivate var isAccelerometer: Bool {
        let bits: UInt64 = Files.text(systemPath + "/device/properties").flatMap { UInt64($0, radix: 16) } ?? 0
        return bits >> DeviceDescription.Property.accelerometer.rawValue & 1 == 1
    }
}
