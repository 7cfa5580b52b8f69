import Config
import Scenes
import Touch

// What the engine does for each command.
extension Engine {
    package func obey(_ command: Command, ticket: Int, at now: Instant) {
        switch command {
        case .change(let change):
            make(change, at: now)
            reports.lastChange = ticket
        case .wake: routine.wake(at: now)
        case .keepAwake: routine.noteTouch(at: now, wakes: true)
        case .goDark: routine.hush()
        case .dropRipple:
            guard !routine.isLocked(at: now) else { break }
            // A doorbell that nobody could see would be no use.
            routine.wake(at: now)
            ripplesDropped += 1
            drop(at: .center, color: ripplesDropped, time: now)
        case .pauseForCleaning: cleaningEnd = now + Self.cleaningTime
        case .startCalibration: calibrator.start()
        case .stopCalibration: calibrator.stop()
        case .learnSwitch(let role):
            if !settings[SwitchSettings.enabled] { commands.send(.set(SwitchSettings.enabled, to: true)) }
            switchLesson = .asking(role, during: now..<now + SwitchLesson.patience)
        case .stopLearningSwitch: switchLesson = nil
        case .phone(let command): obey(command, ticket: ticket, at: now)
        case .copyScreen(let copy):
            copy.state = .wanted
            screenCopy = copy
        case .touch(let touch, let color, _) where !touch.origin.isOwn: receive(shared: touch, color: color)
        case .touch(let touch, _, let device): receive(touch, from: device)
        case .button(let event, let device, let model): receive(event, from: device, model: model)
        case .releaseButtons(let device): stopSwitches(of: device, at: now)
        case .point(let position): shown?.pointer.move(to: position, at: now)
        case .koi(let report): if !dimmer.isDark { shown?.player.receive(report, at: now) }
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
        var beginsVisit = false
        switch change {
        case .set(let values):
            // Asking for what is set already still ends the playlist's turn, or starts the visit anew.
            if values.contains(where: { $0.key == GeneralSettings.scene.key }) { routine.restartPlaylist(at: now) }
            beginsVisit = values.contains { $0.key == WallSettings.visit.key }
            changed.set(values)
        case .reset: changed.reset()
        case .restore(let choices): changed.restore(choices)
        case .calibrate(let device, let matrix): changed.calibrate(device, with: matrix)
        case .calibrateTracker(let name, let map): changed.calibrate(tracker: name, with: map)
        case .forgetCalibrations: changed.forgetCalibrations()
        case .profile(let change):
            guard (try? changed.make(change)) != nil else { return }
            guard case .use = change else { break }
            // The last person's latched switch and time are not the next one's.
            stopSwitches(at: now)
            routine.restartPlaylist(at: now)
            beginsVisit = true
        }
        apply(changed, at: now)
        if beginsVisit { routine.beginVisit(at: now) }
    }
}
