import Config
import Devices
import Raster
import Scenes
import System
import Touch

/// Keeps the wall supplied with a screen, while screens, drivers and other programs come and go.
final class DisplayService {
    private struct Lease {
        let target: DisplayChoice.Target
        let screen: any Screen
        /// A change in any of this wants the screen opened afresh.
        let circumstances: [String]
        var cards: [Card] = []
        var blackouts: [Blackout] = []
        var flips: EventLoop.Watch?
    }

    private let wall: Engine
    private let loop: EventLoop
    private var lease: Lease?
    private var hotplug: Hotplug?
    private var log: FaultLog = FaultLog()
    private(set) var search: ScreenSearch = ScreenSearch()
    /// Wishes in the settings that could not be met.
    private(set) var problems: [String] = []
    private(set) var status: String = "starting" {
        didSet { if status != oldValue { Systemd.announce(status: status) } }
    }
    /// Called when a screen is ours, before anything is drawn on it.
    var willShow: () -> Void = {}

    init(wall: Engine, loop: EventLoop) {
        (self.wall, self.loop) = (wall, loop)
        hotplug = Hotplug(subsystems: ["drm", "graphics"], loop: loop) { [unowned self] in lookAgain() }
    }

    var target: DisplayChoice.Target? { lease?.target }

    func lookAgain() { search.noteChange(at: .now) }

    /// Gives the screen up until `resume`.
    func suspend(because reason: String) {
        release()
        search.suspend()
        status = reason
    }

    func resume() { search.resume(at: .now) }

    func attend(at now: Instant) {
        if let error = wall.presenter?.failure {
            fail("cannot show frames on \(target?.description ?? "the screen"): \(error). Trying again.", at: now)
        }
        if let due = search.nextLook, due <= now { look(at: now) }
    }

    private func release() {
        wall.detach()
        lease = nil
    }

    private func fail(_ reason: String, at now: Instant) {
        release()
        search.noteFailure(at: now)
        status = "waiting: " + reason
        log.say(status)
    }

    private func look(at now: Instant) {
        let settings: Settings = wall.configuration.settings
        let survey: DisplaySurvey = DisplaySurvey(holding: lease?.cards ?? [])
        let choice: DisplayChoice = DisplayChoice(from: survey, settings: settings)
        guard let target = choice.target else {
            problems = []
            fail(choice.problems.joined(separator: " "), at: now)
            return search.noteAbsence(at: now)
        }
        problems = choice.problems
        for problem in problems { log.say(problem) }
        let circumstances: [String] =
            survey.cards.flatMap { $0.connectors.filter(\.isUsable).map(\.name) } + [
                settings.text(of: DisplaySettings.atomic)
            ]
        if let lease, lease.target.drivesSameScreen(as: target), lease.circumstances == circumstances,
            (lease.screen as? KMSScreen)?.card === survey.opened[target.path]
        {
            wall.noteHotplug(linkIsBad: target.connector?.hasBadLink ?? false, at: now)
            return search.noteSuccess()
        }
        release()
        if let card = survey.opened[target.path], !card.isMaster { return fail(heldProblem(card.path), at: now) }
        do {
            let lease: Lease = try open(target, in: survey, circumstances: circumstances)
            self.lease = lease
            willShow()
            wall.attach(lease.screen, orientation: target.connector?.orientation ?? .upright, at: .now)
            search.noteSuccess()
            let interface: String = (lease.screen as? KMSScreen).map { $0.isAtomic ? ", atomic" : ", legacy" } ?? ""
            status = "showing on \(target)\(interface)"
            log.say(status)
        } catch {
            fail("cannot use \(target): \(error). Try a smaller display.mode.", at: now)
        }
    }

    private func open(_ target: DisplayChoice.Target, in survey: DisplaySurvey, circumstances: [String])
        throws(SystemError) -> Lease
    {
        guard case .connector(let path, let connector, let mode) = target, let card = survey.opened[path] else {
            return Lease(target: target, screen: try FramebufferScreen(path: target.path), circumstances: circumstances)
        }
        let screen: KMSScreen = try KMSScreen(
            card: card, connector: connector,
            others: survey.cards.filter { $0.path == path }.flatMap(\.connectors).filter { $0 != connector },
            mode: mode,
            allowsAtomic: wall.configuration.settings[DisplaySettings.atomic])
        var lease: Lease = Lease(target: target, screen: screen, circumstances: circumstances, cards: [card])
        lease.flips = loop.watch(card.descriptor) { [wall] in
            if let time = screen.readFlip() { wall.presenter?.flipCompleted(at: time) }
        }
        for facts in survey.cards where facts.path != path && facts.canShowPictures && !facts.isStopgap {
            guard let other = survey.opened[facts.path], other.isMaster else { continue }
            lease.cards.append(other)
            lease.blackouts += Blackout.cover(facts.connectors, of: other)
        }
        return lease
    }
}
