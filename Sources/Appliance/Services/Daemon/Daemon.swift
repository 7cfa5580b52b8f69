import Config
import Devices
import Glibc
import Raster
import Scenes
import System
import Touch

/// `pond run`: one thread and one event loop that join the devices to the wall.
package final class Daemon {
    /// A recording's contacts are numbered from here, so that they never meet live ones.
    private static let replayIDs: Int = 1 << 40

    let wall: Engine
    let inputs: Inputs
    let displays: DisplayService
    let keeper: StateService
    let link: MQTTService
    let started: Instant = .now
    var calibrator: Calibrator?
    var isRunning: Bool = true
    private let loop: EventLoop
    private let signals: Signals
    private let lamp: BacklightService
    private let sensors: MotionSensors
    private let console: ConsoleKeeper = ConsoleKeeper()
    private var signalWatch: EventLoop.Watch?
    private var control: ControlServer?
    private var replay: Playback?
    private var isReplaying: Bool = false
    private let watchdogInterval: Interval? = Systemd.watchdogTimeout.map { $0 * 0.5 }
    private var nextFeeding: Instant?
    private var inputRotation: Rotation?
    private(set) var problems: Problems = Problems()
    var log: FaultLog = FaultLog()

    /// The render context is made here, after the signals are blocked, so that its threads never take one.
    package init(configuration: Configuration, replay: Playback?, socket: String, context: () throws -> RenderContext)
        throws
    {
        signals = try Signals([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, Console.releaseSignal, Console.acquireSignal])
        loop = try EventLoop()
        wall = Engine(
            configuration: configuration, context: try context(), errands: try BackgroundThread(loop: loop),
            seed: .random(in: 0...UInt64(UInt32.max)), clock: { .now })
        inputs = Inputs(loop: loop, configuration: configuration)
        displays = DisplayService(wall: wall, loop: loop)
        sensors = MotionSensors(loop: loop)
        keeper = try StateService(folder: configuration.sources.stateFolder, loop: loop)
        self.replay = replay
        lamp = try BacklightService(wall: wall, loop: loop)
        link = MQTTService(wall: wall, loop: loop)
        signalWatch = loop.watch(signals.descriptor) { [unowned self] in handleSignals() }
        do {
            control = try ControlServer(path: socket, loop: loop) { [unowned self] in answer($0, from: $1) }
        } catch {
            let cure: String =
                error.code == EADDRINUSE
                ? "Another pond is running there. Stop it, or give this one its own --socket."
                : "'pond set' and 'pond status' need a --socket that this user can make."
            Log.say("cannot listen at \(socket): \(error). \(cure)")
        }
        connectDevices()
    }

    private func connectDevices() {
        wall.timeOfDay = CivilClock().read
        wall.onChoice = { [unowned self] in choose($0) }
        link.onChoice = wall.onChoice
        inputs.wanted = { [unowned self] in
            Chords.canBeTyped(on: $0) || (wall.settings[SwitchSettings.enabled] && Switches.areOn($0))
        }
        inputs.onTouch = { [unowned self] in wall.receive($0, from: $1) }
        inputs.onPointer = { [unowned self] in wall.movePointer(to: $0, at: .now) }
        inputs.onEvent = { [unowned self] event, facts, makesTouches in
            if event.code.isKey && console.receive(event, settings: wall.settings) { isRunning = false }
            if !makesTouches { wall.receive(switch: event, from: facts.udev.node) }
        }
        inputs.onRemoval = { [unowned self] in
            console.forgetKeys()
            wall.releaseSwitches(of: $0.udev.node, at: .now)
        }
        displays.willShow = { [unowned self] in
            claimConsole()
            lamp.choose(for: displays.target)
        }
        sensors.onTilt = { [unowned self] in wall.show?.receive($0, at: $1) }
    }

    private func claimConsole() { console.claim(canReadKeys: !inputs.all.contains { $0.error != nil }) }

    /// Returns after SIGTERM or Ctrl+C, with the screen and the console given back.
    package func run() {
        configureInputs()
        link.configure()
        saveIfOvertaken()
        if Console.isStandardInput { claimConsole() }
        if !console.isInFront { leaveScreen() }
        if watchdogInterval != nil { nextFeeding = .now }
        Systemd.announceReady()
        while isRunning {
            attend(at: .now)
            if isRunning { loop.wait(until: nextWake) }
        }
        displays.suspend(because: "stopping")
        lamp.release()
        console.release()
        keeper.finish()
        control = nil
    }

    private var nextWake: Instant? {
        var wake: Instant? = Instant.earliest(wall.nextWake, displays.search.nextLook)
        wake = .earliest(wake, .earliest(nextFeeding, .earliest(control?.nextWake, link.nextWake)))
        return .earliest(wake, .earliest(wall.calibration?.deadline, isReplaying ? replay?.nextTime : nil))
    }

    private func attend(at now: Instant) {
        if let due = nextFeeding, due <= now, let watchdogInterval {
            Systemd.feedWatchdog()
            nextFeeding = now + watchdogInterval
        }
        displays.attend(at: now)
        attendToCalibration(at: now)
        if inputRotation != (wall.calibration == nil ? wall.rotation : nil) { configureInputs() }
        control?.attend(at: now)
        playRecording()
        gatherProblems()
        link.sendTouches(at: now)
        wall.step(at: .now)
        lamp.attend()
        link.attend(at: now)
        sensors.attend(
            isWanted: wall.show?.followsTilt == true && !wall.dimmer.isDark && replay?.hasSensor != true,
            isResting: wall.show?.scene.isAtRest ?? true, rotation: wall.rotation)
    }

    /// Puts new settings in force, everywhere.
    func apply(_ configuration: Configuration) {
        let old: Configuration = wall.configuration
        wall.apply(configuration, at: .now)
        func changed(_ group: [any AnySetting]) -> Bool {
            group.contains { old.settings.text(of: $0) != wall.settings.text(of: $0) }
        }
        if changed(DisplaySettings.choice) { displays.lookAgain() }
        if changed(TouchSettings.all + SwitchSettings.all) || old.state.calibrations != configuration.state.calibrations
        {
            configureInputs()
        }
        if changed(MQTTSettings.all + ShareSettings.all) || old.problems != configuration.problems { link.configure() }
        if changed(BacklightService.settings) && wall.presenter != nil { lamp.choose(for: displays.target) }
        link.noteSettings()
    }

    private func configureInputs() {
        inputRotation = wall.calibration == nil ? wall.rotation : nil
        inputs.configure(wall.configuration, rotation: inputRotation)
        replay?.calibrate(wall.configuration, rotation: wall.rotation)
    }

    private func gatherProblems() {
        let current: Problems = Problems(
            settings: wall.configuration.complaints, scene: wall.scenes.problems, display: displays.problems,
            input: replay == nil ? inputs.problems : [], backlight: lamp.problems, network: link.problems)
        guard current != problems else { return }
        (problems, wall.notices) = (current, current.all)
        for problem in current.unlogged { log.say(problem) }
    }

    /// The recording starts when there is a picture to see it in.
    private func playRecording() {
        if !isReplaying && wall.show != nil {
            replay?.start = .now
            isReplaying = true
        }
        guard isReplaying else { return }
        do {
            try replay?.play(until: .now) { touch in
                var touch: Touch = touch
                touch.id += Self.replayIDs
                wall.receive(touch)
            } tilts: {
                wall.show?.receive($0, at: $1)
            }
        } catch {
            Log.say("\(error)")
            replay = nil
        }
    }

    private func leaveScreen() {
        lamp.release()
        displays.suspend(
            because: "waiting: another console is in use. Ctrl+Alt+F\(console.console?.number ?? 1) shows the pond.")
    }

    private func handleSignals() {
        while let signal = signals.next() {
            switch signal {
            case SIGHUP:
                log.forget()
                // A picture's file may have changed, or have arrived.
                wall.scenes.cancel()
                apply(wall.configuration.reloaded())
                // The password's file may have changed too.
                link.configure()
                saveIfOvertaken()
            case Console.releaseSignal where console.console != nil:
                leaveScreen()
                console.console?.confirmRelease()
            case Console.acquireSignal:
                console.console?.confirmAcquire()
                displays.resume()
            case SIGTERM, SIGINT, SIGQUIT:
                isRunning = false
            default:
                break
            }
        }
    }

    /// A saved key that the files have overtaken must not come back if the files change back.
    func saveIfOvertaken() {
        guard wall.configuration.isStateOutdated else { return }
        keeper.save(wall.configuration.state) { warning, isWritten in
            if !isWritten { warning.map(Log.say) }
        }
    }
}
