import Config
import Raster
import Scenes
import Touch

/// Keeps a governor for each scene, tells it how the frames went, and carries out what it chooses.
struct QualityControl {
    /// A CPU that slowed down during a rest needs a tenth of a second to notice the work.
    private static let waking: Interval = .milliseconds(150)

    private var governors: [String: Governor] = [:]
    /// The scene that is being governed, and its governor.
    private weak var subject: ScaledScene?
    private var governor: Governor?
    private var isJudging: Bool = false
    private var missedBefore: Int = 0
    private var wokeAt: Instant = .zero

    var step: QualityStep? { governor?.step }
    var isHalfRate: Bool { governor?.isHalfRate ?? false }

    /// What a scene should be built at: the size that it last settled at on this screen, or else the largest.
    func startingSize(for settings: Settings, on screen: PixelSize) -> PixelSize {
        let sizes = Self.sizes(for: settings, on: screen)
        guard let known = governors[settings[GeneralSettings.scene]], known.ladder[0].size == sizes[0] else {
            return sizes[0]
        }
        return sizes.contains(known.step.size) ? known.step.size : sizes[0]
    }

    private static func sizes(for settings: Settings, on screen: PixelSize) -> [PixelSize] {
        settings[DisplaySettings.resolution].sizes(on: screen, for: SceneList.chosen(by: settings))
    }

    mutating func attend(to player: ScenePlayer, scenes: SceneSupply) {
        if subject !== player.shown { adopt(player) }
        guard let wanted = step else { return }
        let isSettled = player.isSettled && !scenes.isBuilding
        if isSettled, let twin = scenes.takeTwin(from: player.shown.stage.size, towards: wanted.size) {
            player.carryOn(in: twin)
            subject = twin
        }
        let size = player.shown.stage.size
        // Until the right size has been built, the scene comes as near to it as it can.
        let stopgap = wanted.size.width < size.width ? player.scene.coarseSteps : 0
        player.scene.setCoarseness(wanted.size == size ? wanted.coarseness : stopgap)
        // A fade costs extra for a moment, which is no reason to lower the quality.
        isJudging = player.isSettled && wanted.size == size
        // The next size down is kept ready, because building one takes longer than a wall should stutter.
        if isSettled, let next = wanted.size == size ? governor?.nextSmaller : wanted {
            scenes.orderTwin(size: next.size)
        }
    }

    private mutating func adopt(_ player: ScenePlayer) {
        subject = player.shown
        let name = type(of: player.scene).name
        let ladder = QualityStep.ladder(
            sizes: Self.sizes(for: player.settings, on: player.stage.size), coarseSteps: player.scene.coarseSteps)
        if governors[name]?.ladder != ladder { governors[name] = Governor(ladder: ladder) }
        governor = governors[name]
    }

    /// `previous` is when the frame before began, if the picture has been moving since. A `load` of nil is not judged.
    mutating func noteFrame(of player: ScenePlayer, load: Double?, missed: Int, at now: Instant, previous: Instant?) {
        defer { missedBefore = missed }
        guard let load, isJudging, !player.isFading else { return }
        player.adapt(toLoad: load)
        guard let previous else {
            wokeAt = now
            return
        }
        guard now - wokeAt > Self.waking else { return }
        let frame = Governor.Frame(load: load, missedBlanks: max(0, missed - missedBefore), elapsed: now - previous)
        governor?.note(frame, canThinOut: player.scene.canThinOut)
    }
}
