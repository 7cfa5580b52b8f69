import Config
import Devices
import Glibc
import Raster
import Scenes
import System
import Touch

/// Reads the live touchscreens beside the daemon, for `pond touches`.
package final class TouchListener {
    private let loop: EventLoop
    private let signals: Signals
    private let inputs: Inputs
    private let configuration: Configuration
    private var recording: (path: String, file: Descriptor)?
    private var recorded: DeviceIdentity?
    private var failure: (any Error)?

    /// With a `recordingPath`, the first device to be touched is saved there in evemu's format.
    package init(configuration: Configuration, recordingPath: String?) throws {
        signals = try Signals([SIGINT, SIGTERM, SIGHUP])
        loop = try EventLoop()
        inputs = Inputs(loop: loop, configuration: configuration)
        self.configuration = configuration
        guard let path = recordingPath else { return }
        do { recording = (path, try Descriptor(opening: path, O_WRONLY | O_CREAT | O_EXCL)) } catch {
            throw Failure(
                badInput: "cannot write \(path): \(error). Name a new file in a folder that you may write to.")
        }
    }

    /// Runs until Ctrl+C, and then ends the fingers that are still down. Times count from the call.
    package func listen(_ receive: @escaping (Touch) throws -> Void) throws {
        let start: Instant = .now
        var isRunning: Bool = true
        let watch: EventLoop.Watch = loop.watch(signals.descriptor) { isRunning = false }
        inputs.onTouch = { [unowned self] touch, _ in
            var touch: Touch = touch
            touch.time = .zero + max(.zero, touch.time - start)
            do { try receive(touch) } catch { failure = failure ?? error }
        }
        var states: [DeviceIdentity: [InputEvent]] = [:]
        inputs.onEvent = { [unowned self] event, facts, _ in
            guard let device = facts.description, recording != nil, device.identity == recorded ?? device.identity
            else { return }
            var event: InputEvent = event
            event.time = .zero + max(.zero, event.time - start)
            if recorded != nil { return record(event.recordingText) }
            // A device's first report is its state at opening. It is saved with the first real one, and at that time.
            guard states[device.identity]?.last?.code == .report else {
                return states[device.identity, default: []].append(event)
            }
            recorded = device.identity
            let opening: [InputEvent] = states[device.identity, default: []].map {
                InputEvent(time: event.time, code: $0.code, value: $0.value)
            }
            record(device.recordingText + (opening + [event]).map(\.recordingText).joined())
        }
        let panel: Connector? = DisplayChoice(from: DisplaySurvey(holding: []), settings: configuration.settings)
            .target?.connector
        inputs.configure(
            configuration, rotation: configuration.settings[DisplaySettings.rotation] ?? panel?.orientation ?? .upright)
        Log.say("listening; Ctrl+C ends it")
        while isRunning && failure == nil { loop.wait(until: nil) }
        // A panel that sent nothing is worth a bug report too.
        if recorded == nil, let device = inputs.inUse.first?.facts.description { record(device.recordingText) }
        inputs.closeAll()
        withExtendedLifetime(watch) {}
        if let failure { throw failure }
    }

    private func record(_ text: String) {
        guard let (path, file) = recording else { return }
        do { try file.write(text) } catch {
            failure = Failure("cannot write \(path): \(error). Make room, or write elsewhere.")
        }
    }
}
