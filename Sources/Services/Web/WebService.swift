import Config
import Engine
import Glibc
import Network
import Scenes
import System
import Touch

/// The page for phones: serves it while it is switched on, and answers the requests to pair and to forget.
final class WebService: Service {
    /// An address that the settings name may come only when the network does.
    private static let retryTime: Interval = .seconds(10)

    private(set) var problems: [String] = []
    private let context: ServiceContext
    private let outcomes: Mailbox<PhoneCommand>
    private var outcomeWatch: EventLoop.Watch?
    private var configuration: Configuration = Configuration(SettingsSources())
    private var loadedStore: PairingStore?
    private var server: PageServer?
    private var failure: Failure?
    private var retry: Instant?
    private var invited: Int = 0
    private var switchedOnFor: Int = 0
    private var forgotten: Int = 0
    private var log: FaultLog = FaultLog()

    init(_ context: ServiceContext) throws {
        self.context = context
        outcomes = try Mailbox(capacity: 64)
        outcomeWatch = context.hardware.loop.watch(outcomes.bell) { [outcomes, commands = context.commands] in
            outcomes.takeAll { commands.send(.phone($0)) }
        }
    }

    private var settings: Settings { configuration.settings }

    /// Not read until it is needed, so that a wall that never had a phone opens nothing.
    private var store: PairingStore {
        let store = loadedStore ?? PairingStore(folder: configuration.sources.stateFolder)
        loadedStore = store
        return store
    }

    var nextWake: Instant? { .earliest(server?.nextWake, retry) }

    func apply(_ change: SettingsChange) {
        let before = (WebSettings.all.map(settings.text), configuration.doubt(about: WebSettings.feature))
        configuration = change.configuration
        server?.apply(change)
        // A reload that changes none of these leaves the phones connected.
        if before != (WebSettings.all.map(settings.text), configuration.doubt(about: WebSettings.feature)) { listen() }
    }

    private func listen() {
        server = nil
        failure = nil
        retry = nil
        problems = []
        guard settings[WebSettings.enabled] else { return }
        if let doubt = configuration.doubt(about: WebSettings.feature) {
            failure = Failure(doubt)
            problems = [doubt]
            return
        }
        do { server = try PageServer(configuration, store: store, context: context) } catch {
            let cure =
                error.code == EADDRNOTAVAIL
                ? "Connect the network, or set web.address to an address of this machine." : "Choose another web.port."
            let words = "cannot serve the page for phones on port \(settings[WebSettings.port]): \(error). \(cure)"
            log.say(words)
            failure = Failure(words)
            retry = context.hardware.now + Self.retryTime
        }
    }

    func attend(to snapshot: Snapshot, at now: Instant) {
        if let retry, now >= retry { listen() }
        if snapshot.phones.forgetting > forgotten {
            forgotten = snapshot.phones.forgetting
            store.pairings.use { $0.forgetAll() }
            store.save { [outcomes, forgotten] in outcomes.post(.noteForgotten(upTo: forgotten, $0)) }
        }
        if snapshot.phones.inviting > invited { invite(upTo: snapshot.phones.inviting, at: now) }
        server?.attend(to: snapshot, at: now)
    }

    private func invite(upTo ticket: Int, at now: Instant) {
        if !settings[WebSettings.enabled] && switchedOnFor < ticket {
            switchedOnFor = ticket
            context.commands.send(.set(WebSettings.enabled, to: true))
            return
        }
        invited = ticket
        if server == nil { listen() }
        context.commands.send(.phone(.show(invitation(at: now), upTo: ticket)))
    }

    private func invitation(at now: Instant) -> Result<Invitation, Failure> {
        guard server != nil else {
            return .failure(failure ?? Failure("the page was switched off again. Try once more."))
        }
        guard let address else {
            return .failure(Failure("this wall is on no network. Plug in a cable, or set up its Wi-Fi, and try again."))
        }
        // The server's thread judges codes by the machine's own clock.
        let end = Instant.now + Invitation.lifetime
        guard let code = store.pairings.use({ try? $0.makeCode(until: end) }) else {
            return .failure(Failure("the system has no random numbers yet. Try again in a minute."))
        }
        return .success(Invitation(address: address, code: code))
    }

    /// With the port, as it stands in a URL.
    private var address: String? {
        let chosen = settings[WebSettings.address]
        let own = context.hardware.addresses.filter { chosen != "0.0.0.0" || !$0.text.contains(":") }
        let host = chosen == nil || chosen == "0.0.0.0" || chosen == "::" ? LocalAddress.best(of: own) : chosen
        return host.map { ($0.contains(":") ? "[\($0)]" : $0) + ":\(settings[WebSettings.port])" }
    }

    func status(of snapshot: Snapshot, at now: Instant) -> Status {
        guard settings[WebSettings.enabled] else { return Status(fields: ["web": .string("off")]) }
        let phones = store.pairings.use { $0.hashes.count }
        let state = failure?.description ?? address.map { "http://\($0)/" } ?? "waiting for a network"
        var status = Status(
            fields: ["web": .string(state), "phones": .count(phones)], rows: ["phones": "\(phones) paired; \(state)"])
        if let failure, problems.isEmpty { status.troubles = [failure.description] }
        return status
    }

    func stop() { server = nil }
}
