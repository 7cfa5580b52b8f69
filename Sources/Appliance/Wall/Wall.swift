import Devices
import Raster
import Scenes
import Touch

/// The daemon's decisions: what is shown, when to draw and when to sleep. It opens nothing and is told the time.
package final class Wall {
    /// How long a notice stays after the screen appears or the notice changes.
    private static let noticeTime: Interval = .seconds(60)

    package private(set) var configuration: Configuration
    package private(set) var presenter: Presenter?
    package private(set) var show: Show?
    /// What is wrong with the scene, such as a picture that would not load.
    package private(set) var sceneProblems: [String] = []
    /// What the quiet line at the foot of the screen says.
    package var notices: [String] = []
    /// While there is one, it has the screen and the touches.
    package var calibration: CalibrationSession? {
        didSet { presenter?.changes.addEverything() }
    }

    let studio: Studio
    private let errands: any Errands
    private let clock: () -> Instant
    private let seed: UInt64
    private var orientation: Rotation = .upright
    private var recipe: SceneRecipe?
    private var shownNotices: [String] = []
    private var noticesEnd: Instant = .zero
    /// The oldest touch that no frame has shown yet.
    private var unshownTouch: Instant?

    /// `clock` only measures how long a frame takes.
    package init(
        configuration: Configuration, studio: Studio, errands: any Errands, seed: UInt64, clock: @escaping () -> Instant
    ) {
        (self.configuration, self.studio, self.errands, self.seed, self.clock) = (
            configuration, studio, errands, seed, clock
        )
    }

    package var settings: Settings { configuration.settings }
    package private(set) var rotation: Rotation = .upright

    package func attach(_ screen: any Screen, orientation: Rotation, at now: Instant) {
        detach()
        self.orientation = orientation
        rotation = settings[DisplaySettings.rotation] ?? orientation
        presenter = Presenter(
            screen: screen, rotation: rotation, maxFPS: settings[DisplaySettings.maxFPS], studio: studio)
        noticesEnd = now + Self.noticeTime
        orderScene(at: now)
    }

    package func detach() { (presenter, show, recipe) = (nil, nil, nil) }

    /// The same screen is still there, but it may have been off or have lost its link.
    package func noteHotplug(linkIsBad: Bool, at now: Instant) {
        if linkIsBad { presenter?.setModeAgain(at: now) }
    }

    package func apply(_ configuration: Configuration, at now: Instant) {
        self.configuration = configuration
        rotation = settings[DisplaySettings.rotation] ?? orientation
        guard let presenter else { return }
        if presenter.rotation != rotation { presenter.turn(to: rotation) }
        if presenter.size != show?.stage.size { show = nil }
        presenter.pacer = Pacer(refreshPeriod: presenter.screen.refreshPeriod, maxFPS: settings[DisplaySettings.maxFPS])
        orderScene(at: now)
    }

    package func receive(_ touch: Touch, from device: DeviceIdentity? = nil) {
        if let device { calibration?.receive(touch, from: device) }
        guard let show, calibration == nil || touch.phase == .ended else { return }
        show.receive(touch)
        if show.fingers.lastActivity == touch.time { unshownTouch = unshownTouch ?? touch.time }
    }

    package func movePointer(to position: Fraction, at now: Instant) { show?.pointer.move(to: position, at: now) }

    /// When the wall next has something to do; nil when it can sleep until a touch.
    package var nextWake: Instant? { presenter?.nextWake(wanted: nextChange) }

    private var nextChange: Instant? {
        guard let presenter, let show else { return nil }
        if !presenter.changes.isEmpty || calibration?.hasChanged == true { return .zero }
        return Instant.earliest(unshownTouch, show.nextChange)
    }

    package func isDrawing(at now: Instant) -> Bool { nextChange.map { $0 <= now } ?? false }

    /// Draws a frame if one is due.
    package func step(at now: Instant) {
        guard let presenter else { return }
        presenter.attend(at: now)
        guard let show else { return }
        if notices != shownNotices { (shownNotices, noticesEnd) = (notices, now + Self.noticeTime) }
        show.notice.show(notices, until: noticesEnd)
        guard presenter.state == .ready, let due = nextWake, due <= now else { return }
        show.counter?.frameTime = presenter.record.smoothedDrawTime
        show.advance(to: now)
        show.markChanges(in: &presenter.changes)
        calibration?.prepare(on: show.stage, changes: &presenter.changes)
        let drawing: any Drawing = calibration ?? show
        show.scene.adapt(
            toLoad: presenter.draw(drawing, brightness: 1, start: now, touch: unshownTouch.take(), clock: clock))
    }

    /// Has a scene built, off the frame thread, if the one that the settings ask for is not the one on order.
    private func orderScene(at now: Instant) {
        guard let presenter else { return }
        let settings: Settings = settings
        let wanted: SceneRecipe = SceneRecipe(settings: settings, size: presenter.size)
        guard wanted != recipe else { return }
        recipe = wanted
        let stage: Stage = studio.stage(size: presenter.size, settings: settings, automaticSeed: seed)
        errands.run { [self] in
            let (scene, problems): (any Scene, [String]) = Studio.makeScene(
                stage: stage, settings: settings, start: now)
            return { [self] in
                guard recipe == wanted else { return }
                sceneProblems = problems
                install(scene, on: stage, settings: settings)
            }
        }
    }

    private func install(_ scene: any Scene, on stage: Stage, settings: Settings) {
        let now: Instant = clock()
        if let show, show.stage.size == stage.size, show.stage.scale == stage.scale, show.stage.pond == stage.pond {
            return show.fade(to: scene, settings: settings)
        }
        show = Show(stage: stage, scene: scene, settings: settings, start: now)
        presenter?.changes.addEverything()
        // One soft ripple, so that a white screen does not look like a fault.
        let middle: Fraction = stage.position(of: .center)
        show?.drop(at: middle, time: now, color: settings[GeneralSettings.palette][0])
    }
}

/// All that a scene is built from. When it changes, the scene has to be built again.
private struct SceneRecipe: Equatable {
    let size: PixelSize
    let values: [String]

    init(settings: Settings, size: PixelSize) {
        let sections: [String] = ["general", "share", settings[GeneralSettings.scene]]
        self.size = size
        values = (Catalog.all.filter { sections.contains($0.section) } + [DisplaySettings.scale]).map(settings.text)
    }
}

extension Stage {
    /// A place on this screen, as a fraction of the whole pond.
    package func position(of local: Fraction) -> Fraction {
        Fraction(
            x: (local.x * Double(size.width) - Double(pond.origin.x)) / Double(pond.width),
            y: (local.y * Double(size.height) - Double(pond.origin.y)) / Double(pond.height))
    }
}
