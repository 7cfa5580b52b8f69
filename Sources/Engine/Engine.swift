import Config
import Media
import Raster
import Scenes
import System
import Touch

/// The daemon's decisions: what is shown, and when to draw, dim and sleep. It opens no device and is told the time.
package final class Engine {
    /// More touches of others than this in one frame are more than a pair of hands.
    private static let crowd: Int = 16

    package let output: Output
    package let foreground: Foreground = Foreground()
    /// It outlives the screen, so that the ripples are still there after a replug.
    package private(set) var compositor: Compositor?
    package private(set) var noticeRound: NoticeRound = NoticeRound()

    private(set) var settings: Settings
    var routine: Routine
    var switches: Switches = Switches()
    weak var screenCopy: ScreenCopy?
    var usage: Usage = Usage()
    /// One that is not counted as use, since it closes the menu, or for as long as it may be opening it.
    var menuFinger: (id: Touch.Identity, mayBePlay: Bool)?
    var cleaningEnd: Instant = .zero
    var ripplesDropped: Int = 0
    /// Until it is dark, and the scene and the signs of a new person are there.
    var isHeldDark: Bool = false
    private(set) var dimmer: Dimmer = Dimmer()

    private let scenes: SceneSupply
    private let signs: Supply<Signs.Order, Signs>
    private let lettering: any BackgroundWork
    private let phrasebook: Supply<Language, Phrasebook>
    private var wasLocked: Bool = false
    private var quality: QualityControl = QualityControl()
    private var ownTouches: [(touch: Touch, color: Color)] = []
    private var guestTouchesDrawn: Int = 0
    private var screenChanges: Int = 0
    private var now: Instant

    package init(
        settings: Settings, context: RenderContext, makeWork: () throws -> any BackgroundWork, seed: UInt64,
        start: Instant
    ) rethrows {
        self.settings = settings
        now = start
        output = Output(context: context)
        scenes = SceneSupply(context: context, work: try makeWork(), seed: seed)
        signs = Supply(work: try makeWork()) { Signs($0) }
        lettering = try makeWork()
        phrasebook = Supply(work: lettering) { Phrasebook.of($0) }
        routine = Routine(settings: settings, seed: seed, start: start)
        ownTouches.reserveCapacity(1024)
        signs.onArrival = { [unowned self] in compositor?.show(signs.product ?? Signs()) }
        phrasebook.onArrival = { [unowned self] in foreground.hasNews = true }
    }

    /// Nil while there is no screen.
    var shown: Compositor? { output.size == nil ? nil : compositor }

    /// After a reload, a picture's file may have changed, or have arrived.
    package func apply(_ settings: Settings, isReload: Bool = false, at now: Instant) {
        self.settings = settings
        routine.apply(settings, at: now)
        output.apply(settings)
        switches.settings = settings
        // English needs no catalogue, nor the memory that one takes.
        let language = settings.language
        phrasebook.order(language == .english ? nil : language)
        if !settings[SwitchSettings.enabled] { stopSwitches(at: now) }
        if isReload { scenes.cancel() }
        orderScene(at: now)
        dressCompositor(again: isReload)
    }

    /// When there is next something to do; nil to sleep until a touch.
    package var nextWake: Instant? {
        let deadline = foreground.card?.time.upperBound
        guard let shown else { return .earliest(output.nextWake(wanted: nil), deadline) }
        // A scene's last step may change nothing, and then no flip brings another turn.
        if isReadyToLight || shown.player.isAtRest && !routine.isStill { return .zero }
        let fingers = Instant.earliest(.earliest(switches.nextWake, endOfHold), shown.hands.nextWake)
        let lettering = Instant.earliest(noticeRound.page?.time.upperBound, shown.signage.nextWake)
        let whileLit = dimmer.isDark ? nil : Instant.earliest(lettering, quality.nextWake)
        let chores = Instant.earliest(routine.nextWake(after: now), whileLit)
        return .earliest(.earliest(output.nextWake(wanted: nextChange), fingers), .earliest(chores, deadline))
    }

    /// Whether something has happened that the next snapshot would tell.
    package var hasNews: Bool { foreground.hasNews || output.hasNews || screenChanges != output.screenChanges }

    /// When the menu's gesture will have been held for long enough to end a visit's pause.
    private var endOfHold: Instant? {
        guard routine.isPausing(at: now), let time = shown?.menu.gesture.markTime, now < time.upperBound else {
            return nil
        }
        return time.lowerBound
    }

    private var isReadyToLight: Bool { isHeldDark && dimmer.isDark && !scenes.isBuilding && !signs.isBusy }

    private var pixelBrightness: Float { dimmer.curtain * (output.hasBacklight ? 1 : dimmer.lamp) }

    private var wantedCopy: ScreenCopy? {
        screenCopy.flatMap { $0.state == .wanted && $0.size == output.size ? $0 : nil }
    }

    private var nextChange: Instant? {
        guard let shown else { return nil }
        if output.isBehind(brightness: pixelBrightness) || dimmer.isFading { return .zero }
        if wantedCopy != nil && !dimmer.isDark { return .zero }
        return dimmer.isDark ? nil : .earliest(output.unshownTouch, shown.nextChange)
    }

    /// Does all that is due but drawing. `clock` gives nil when it cannot be believed.
    package func attend(at now: Instant, clock: () -> CivilTime?) {
        self.now = now
        foreground.hasNews = false
        output.attend(at: now)
        routine.read(clock, at: now)
        if screenChanges != output.screenChanges {
            screenChanges = output.screenChanges
            compositor?.forgetFingers()
            menuFinger = nil
            noticeRound.restart()
            orderScene(at: now)
        }
        routine.hasAlbum = scenes.hasAlbum
        if shown != nil, routine.advanceShow(at: now) { orderScene(at: now) }
        if !isHeldDark || dimmer.isDark || shown == nil, let built = scenes.takeBuilt() { install(built) }
        if let end = foreground.card?.time.upperBound, now >= end { foreground.card = nil }
        guard let shown else { return }
        if shown.player.scene.wantsNextPicture && shown.player.isSettled && !scenes.isBuilding {
            routine.showNextPicture(at: now)
            orderScene(at: now)
        }
        quality.screenEnlarges = output.offersEnlarging
        quality.attend(to: shown.player, scenes: scenes, at: now)
        output.isHalfRate = quality.isHalfRate
        output.expectsCrowd = shown.player.guestTouches &- guestTouchesDrawn > Self.crowd
        shown.calibration = foreground.calibration
        shown.book = phrasebook.product ?? .english
        shown.card.show(foreground.card, step: foreground.cardStep, in: shown.book)
        shown.menu.follow(foreground, longSide: output.longSide, in: shown.book, at: now)
        followRoutine(on: shown)
        output.isUnattended = routine.isUnattended(at: now) && foreground.menu == nil && !shown.player.followsTilt
        shown.player.receive(hour: routine.timetable.daylightHour, at: now)
        usage.attend(isTouched: shown.player.router.isTouchedByHand && menuFinger == nil, at: now, clock: clock)
        if !dimmer.isDark { shown.tellTime(at: now, clock: clock) }
        let remark = foreground.remark.flatMap { now < $0.time.upperBound ? $0 : nil }
        noticeRound.attend(to: foreground.problems, isLit: routine.isAwake(at: now) && remark == nil, at: now)
        shown.notice.show(remark ?? noticeRound.page, in: shown.book)
    }

    /// Each touch and event is in one snapshot only.
    package func withSnapshot(_ read: (Snapshot) -> Void) {
        let isDrawing = output.isDue(nextChange, at: now)
        read(
            Snapshot(
                settings: settings,
                activity: output.size == nil ? .waiting : isDrawing ? .drawing : dimmer.isDark ? .dark : .asleep,
                sceneProblems: scenes.problems, sceneWarnings: scenes.warnings,
                signProblems: signs.product?.problems ?? [],
                screenStatus: output.status,
                screenName: output.name, screenTakenBecause: output.takenBecause, rotation: output.rotation,
                frames: output.record,
                quality: shown.map { QualityFacts($0.player, step: quality.step, output: output) },
                flashGuard: output.flashGuard?.report, dimmer: dimmer, hasBacklight: output.hasBacklight,
                routine: routine, usage: usage, scene: shown.map { SceneFacts($0.player) },
                isBuildingScene: scenes.isBuilding || signs.isBusy, ownTouches: ownTouches,
                events: shown?.player.events, koi: shown?.player.shown.takeKoiReport()))
        ownTouches.removeAll(keepingCapacity: true)
        compositor?.player.events.removeAll()
    }

    /// `clock` tells when the frame begins and ends.
    package func drawIfDue(clock: () -> Instant) {
        guard let shown, screenChanges == output.screenChanges else { return }
        let wanted = nextChange
        if wanted == nil && dimmer.isDark && !isHeldDark && output.state == .ready && settings[DisplaySettings.powerOff]
        {
            output.switchOff()
        }
        guard let start = output.nextStart(wanted: wanted), start <= clock() else { return }
        let now = clock()
        guestTouchesDrawn = shown.player.guestTouches
        shown.counter?.frameTime = output.record.smoothedDrawTime
        if screenCopy?.state == .current { screenCopy?.state = .outdated }
        shown.sheet = output.sheet
        shown.isCopied = wantedCopy != nil
        let frame = wantedCopy?.taking(shown, brightness: pixelBrightness) ?? shown
        let load = output.draw(frame, brightness: pixelBrightness, at: now, clock: clock)
        // Dimming in the pixels costs extra for a moment, as a fade does.
        quality.noteFrame(
            of: shown.player, load: dimmer.isFading ? nil : load, missed: output.record.missed, at: now,
            previous: output.movingSince)
        output.movingSince = output.isDue(nextChange, at: now) ? now : nil
    }

    private func followRoutine(on shown: Compositor) {
        let player = shown.player
        if foreground.isAsking || endOfHold.map({ $0 <= now }) == true { routine.wake(at: now) }
        if routine.isLocked(at: now) && !wasLocked {
            stopSwitches(at: now)
            shown.forgetFingers()
            foreground.menu = nil
        }
        wasLocked = routine.isLocked(at: now)
        advanceFingers(to: now)
        player.liftStuckFingers(at: now)
        if player.router.activeCount > 0 { routine.noteTouch(at: now, wakes: false) }
        shown.leastCalm = 1 - routine.visit.level(at: now)
        if routine.isWatched(at: now) { player.stayAwake(at: now) }
        shown.timeSign.show(
            settings[WallSettings.visitSign] && routine.visit.isUnderWay(at: now) ? routine.visit.time : nil)
        routine.isStill = player.isAtRest
        if let (position, color) = routine.takeDrop(at: now) { drop(at: position, color: color, time: now) }
        if isReadyToLight { isHeldDark = false }
        dimmer.aim(at: isHeldDark ? 0 : routine.brightness(at: now), now: now)
    }

    func orderScene(at now: Instant) {
        guard let size = output.size ?? compositor?.player.stage.size else { return }
        if size != compositor?.player.stage.size, compositor != nil {
            replaceCompositor(with: nil)
            scenes.cancel()
        }
        var settings = settings
        if let scene = routine.scene { settings[GeneralSettings.scene] = scene }
        scenes.order(
            size: size, drawnSize: quality.startingSize(for: settings, on: size), settings: settings,
            pictureNumber: routine.pictureNumber, at: now)
    }

    /// The next order then builds anew, even if it is for the same scene.
    func dropWaitingScene() {
        if compositor?.player.dropUpcoming() == true { scenes.cancel() }
    }

    private func dressCompositor(again: Bool) {
        guard let compositor else { return }
        compositor.apply(settings)
        let order = Signs.Order(settings, on: compositor.player.stage)
        signs.order(order.isEmpty ? nil : order, again: again)
    }

    private func install(_ built: SceneSupply.Built) {
        let stage = built.stage
        if let player = compositor?.player, player.stage.scale == stage.scale, player.stage.pond == stage.pond {
            player.fade(to: built.scene, settings: built.settings)
            if dimmer.isDark { player.cut() }
            return
        }
        let player = ScenePlayer(built.scene, on: stage, settings: built.settings, start: now) { [unowned self] in
            if $0.origin.isOwn { ownTouches.append(($0, $1)) }
        }
        replaceCompositor(with: Compositor(player, lettering: lettering))
        dressCompositor(again: true)
        output.redraw()
        // One soft ripple, so that a white screen does not look like a fault.
        drop(at: .center, color: 0, time: now)
    }

    private func replaceCompositor(with next: Compositor?) {
        compositor?.player.liftAllFingers()
        compositor = next
        foreground.menu = nil
    }
}
