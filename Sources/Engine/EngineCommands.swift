import Config
import Raster
import Scenes
import Touch

// What the engine does for each command.
extension Engine {
    package func obey(_ command: Command, ticket: Int, at now: Instant) {
        switch command {
        case .change(let change):
            make(change, at: now)
            reports.lastChange = ticket
        case .wake: routine.noteTouch(at: now, wakes: true)
        case .goDark: routine.hush()
        case .dropRipple:
            // A doorbell that nobody could see would be no use.
            routine.noteTouch(at: now, wakes: true)
            ripplesDropped += 1
            drop(at: .center, color: ripplesDropped, time: now)
        case .pauseForCleaning: cleaningEnd = now + Self.cleaningTime
        case .startCalibration: calibrator.start()
        case .stopCalibration: calibrator.stop()
        case .touch(let touch, let color, _) where !touch.origin.isOwn: receive(shared: touch, color: color)
        case .touch(let touch, _, let device): receive(touch, from: device)
        case .button(let event, let device):
            if settings[SwitchSettings.enabled] { switches.receive(event, from: device, emit: pass(_:ofSwitch:)) }
        case .releaseButtons(let device): switches.releaseAll(of: device, at: now, emit: pass(_:ofSwitch:))
        case .point(let position): shown?.pointer.move(to: position, at: now)
        case .tilt(let tilt, let time): compositor?.player.receive(tilt, at: time)
        case .notePanels(let absence): calibrator.panelAbsence = absence
        case .noteBacklight(let canDim): reports.hasBacklight = canDim
        case .noteScreenTaken(let reason): reports.screenTakenBecause = reason
        case .noteSave(let report): reports.lastSave = report
        case .noteProblems(let problems): reports.problems = problems
        case .reload, .quit: break  // The daemon's own.
        }
    }

    private func make(_ change: Command.Change, at now: Instant) {
        var changed = configuration
        switch change {
        case .set(let values):
            // Asking for the scene that is set already still ends the playlist's turn.
            if values.contains(where: { $0.key == GeneralSettings.scene.key }) { routine.restartPlaylist(at: now) }
            changed.set(values)
        case .reset: changed.reset()
        case .calibrate(let device, let matrix): changed.calibrate(device, with: matrix)
        case .forgetCalibrations: changed.forgetCalibrations()
        }
        apply(changed, at: now)
    }

    private func receive(_ touch: Touch, from device: DeviceIdentity?) {
        if let device { calibrator.session?.receive(touch, from: device) }
        guard let shown, touch.phase == .ended || (calibrator.session == nil && touch.time >= cleaningEnd) else {
            return
        }
        shown.player.liftStuckFingers(at: touch.time)
        if shown.menu.receive(touch, router: shown.player.router, commands: commands) { pass(touch, color: nil) }
    }

    private func receive(shared touch: Touch, color: Color?) {
        // In the dark no frame would ever clear a drop away.
        guard let shown, touch.origin.isFinger || touch.phase == .ended || !dimmer.isDark else { return }
        shown.player.receive(touch, color: color)
        if touch.origin.isFinger { routine.noteTouch(at: touch.time, wakes: touch.phase == .began) }
    }

    /// A tap that nobody made, on this screen, in that entry of the palette.
    func drop(at position: Fraction, color: Int, time: Instant) {
        guard let player = shown?.player else { return }
        player.drop(at: player.stage.position(of: position), time: time, color: paletteColor(color))
    }

    func pass(_ touch: Touch, ofSwitch number: Int) { pass(touch, color: paletteColor(number)) }

    private func paletteColor(_ number: Int) -> Color {
        let palette = settings[GeneralSettings.palette]
        return palette[number % palette.count]
    }

    private func pass(_ local: Touch, color: Color?) {
        guard let player = shown?.player else { return }
        var touch = local
        touch.position = player.stage.position(of: local.position)
        guard player.receive(touch, color: color) else { return }
        output.unshownTouch = output.unshownTouch ?? touch.time
        routine.noteTouch(at: touch.time, wakes: touch.phase == .began)
    }
}
