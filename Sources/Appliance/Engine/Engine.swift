import Config
import Raster
import Scenes
import System
import Touch

/// The daemon's decisions: what is shown, when to draw, dim and sleep. It opens nothing and is told the time.
package final class Engine {
    private static let cleaningNotice: String = "Touch is off for a minute, for cleaning."

    package private(set) var configuration: Configuration
    package private(set) var presenter: Output?
    package private(set) var show: Compositor? {
        didSet { onFingersLost() }
    }
    package private(set) var rotation: Rotation = .upright
    package private(set) var dimmer: Dimmer = Dimmer()
    package internal(set) var routine: Routine
    /// What the quiet line at the foot of the screen says.
    package var notices: [String] = []
    /// With a backlight to do the dimming, the pixels only fade to black and back.
    package var hasBacklight: Bool = false
    /// Seconds since local midnight, or nil when the clock cannot be believed.
    package var timeOfDay: () -> Int? = { nil }
    /// Gets the `section.key=value` that somebody chose in the menu.
    package var onChoice: (String) -> Void = { _ in }
    /// Gets all that this screen's own fingers and drops do to the pond, for its neighbours.
    package var onOwnTouch: (Touch, Color) -> Void = { _, _ in }
    /// The picture has been replaced or has gone, and the fingers on it will never lift.
    package var onFingersLost: () -> Void = {}
    /// While there is one, it has the screen and the touches.
    package var calibration: CalibrationSession? {
        didSet { presenter?.changes.addEverything() }
    }

    let context: RenderContext
    let scenes: SceneSupply
    var switches: Switches = Switches()
    var cleaningEnd: Instant = .zero
    /// The oldest touch that no frame has shown yet.
    var unshownTouch: Instant?
    /// The settings that every frame or touch needs, parsed once.
    private(set) var habits: (palette: [Color], switchSpeed: Double?, powersOff: Bool) = ([], nil, false)
    private let clock: () -> Instant
    private var orientation: Rotation = .upright
    package private(set) var noticeRound: NoticeRound = NoticeRound()
    private var shownBrightness: Float?
    /// When the last frame began, if the picture was still moving after it.
    private var movingSince: Instant?
    private var now: Instant

    /// `clock` only tells how long a frame or the building of a scene took.
    package init(
        configuration: Configuration, context: RenderContext, errands: any BackgroundWork, seed: UInt64,
        clock: @escaping () -> Instant
    ) {
        (self.configuration, self.context, self.clock, now) = (configuration, context, clock, clock())
        scenes = SceneSupply(context: context, errands: errands, seed: seed)
        routine = Routine(settings: configuration.settings, seed: seed, start: now)
        apply(configuration, at: now)
    }

    package var settings: Settings { configuration.settings }

    package func attach(_ screen: any Screen, orientation: Rotation, at now: Instant) {
        detach()
        self.orientation = orientation
        rotation = settings[DisplaySettings.rotation] ?? orientation
        presenter = Output(
            screen: screen, rotation: rotation, maxFPS: settings[DisplaySettings.maxFPS], context: context)
        noticeRound.restart()
        shownBrightness = nil
        orderScene(at: now)
    }

    package func detach() {
        (presenter, show, movingSince) = (nil, nil, nil)
        scenes.cancel()
    }

    /// The same screen is still there, but it may have lost its link.
    package func noteHotplug(linkIsBad: Bool, at now: Instant) {
        if linkIsBad { presenter?.setModeAgain(at: now) }
    }

    package func apply(_ configuration: Configuration, at now: Instant) {
        self.configuration = configuration
        rotation = settings[DisplaySettings.rotation] ?? orientation
        routine.apply(settings, at: now)
        habits = (
            settings[GeneralSettings.palette], settings[SwitchSettings.enabled] ? settings[SwitchSettings.speed] : nil,
            settings[DisplaySettings.powerOff]
        )
        if habits.switchSpeed == nil { releaseSwitches(of: nil, at: now) }
        guard let presenter else { return }
        if presenter.rotation != rotation { presenter.turn(to: rotation) }
        if presenter.size != show?.stage.size { show = nil }
        presenter.pacer.limit(maxFPS: settings[DisplaySettings.maxFPS])
        orderScene(at: now)
    }

    /// When the wall next has something to do; nil when it can sleep until a touch.
    package var nextWake: Instant? {
        guard let presenter, show != nil else { return presenter?.nextWake(wanted: nil) }
        return Instant.earliest(
            presenter.nextWake(wanted: nextChange), .earliest(routine.nextWake(after: now), switches.nextWake))
    }

    package func isDrawing(at now: Instant) -> Bool { nextChange.map { $0 <= now } ?? false }

    private var pixelBrightness: Float { dimmer.curtain * (hasBacklight ? 1 : dimmer.lamp) }

    private var nextChange: Instant? {
        guard let presenter, let show else { return nil }
        if !presenter.changes.isEmpty || dimmer.isFading || shownBrightness != pixelBrightness { return .zero }
        if dimmer.isDark { return nil }
        return calibration?.hasChanged == true ? .zero : Instant.earliest(unshownTouch, show.nextChange)
    }

    /// Does what is due, and draws a frame if one is.
    package func step(at now: Instant) {
        self.now = now
        presenter?.attend(at: now)
        routine.readClock(at: now, timeOfDay: timeOfDay)
        guard let presenter, let show else { return }
        followRoutine(in: show)
        let isCleaning = now < cleaningEnd
        noticeRound.attend(to: notices, isLit: routine.isAwake(at: now) && !isCleaning, at: now)
        let cleaning = NoticeRound.Page(text: Self.cleaningNotice, time: cleaningEnd - Self.cleaningTime..<cleaningEnd)
        show.notice.show(isCleaning ? cleaning : noticeRound.page)
        guard presenter.state == .ready else { return }
        if let wanted = nextChange {
            if max(wanted, presenter.pacer.earliestStart) <= now { drawFrame(of: show, with: presenter) }
        } else if dimmer.isDark && habits.powersOff {
            presenter.screen.switchOff()
        }
    }

    private func followRoutine(in show: Compositor) {
        moveSwitches(on: show.stage, at: now)
        show.liftStuckFingers(at: now)
        if show.fingers.activeCount > 0 || calibration != nil { routine.noteTouch(at: now, wakes: calibration != nil) }
        if routine.advancePlaylist(at: now) { orderScene(at: now) }
        if let (position, color) = routine.takeDrop(at: now) { drop(at: position, color: color, time: now) }
        dimmer.aim(at: routine.brightness(at: now), now: now)
    }

    private func drawFrame(of show: Compositor, with presenter: Output) {
        if let movingSince { presenter.noteGap(now - movingSince) }
        defer { movingSince = isDrawing(at: now) ? now : nil }
        if shownBrightness != pixelBrightness { presenter.changes.addEverything() }
        shownBrightness = pixelBrightness
        show.counter?.frameTime = presenter.record.smoothedDrawTime
        show.advance(to: now)
        show.markChanges(in: &presenter.changes)
        calibration?.prepare(on: show.stage, changes: &presenter.changes)
        let load: Double = presenter.draw(
            calibration ?? show, brightness: pixelBrightness, start: now, touch: unshownTouch.take(), clock: clock)
        // A fade costs extra for a moment, which is no reason to lower the quality.
        if !show.isFading && !dimmer.isFading { show.scene.adapt(toLoad: load) }
    }

    private func orderScene(at now: Instant) {
        guard let presenter else { return }
        var settings: Settings = settings
        if let scene = routine.scene { settings[GeneralSettings.scene] = scene }
        show?.menu.apply(settings, at: now)
        scenes.order(size: presenter.size, settings: settings, at: now) { [weak self, settings] in
            self?.install($0, on: $1, settings: settings)
        }
    }

    private func install(_ scene: any Scene, on stage: Stage, settings: Settings) {
        if let show, show.stage.size == stage.size, show.stage.scale == stage.scale, show.stage.pond == stage.pond {
            return show.fade(to: scene, settings: settings)
        }
        let now: Instant = clock()
        show = Compositor(stage: stage, scene: scene, settings: settings, start: now) { [unowned self] in
            onOwnTouch($0, $1)
        }
        presenter?.changes.addEverything()
        // One soft ripple, so that a white screen does not look like a fault.
        drop(at: .center, color: 0, time: now)
    }
}
