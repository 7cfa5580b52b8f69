import Config
import Engine
import Network
import System
import Touch

/// The page while it is being served: its server, and the frame thread's side of it.
final class PageServer {
    /// However many requests come, the frame thread attends to them no more often than this.
    private static let round: Interval = .milliseconds(40)

    private let context: ServiceContext
    private let orders: Mailbox<PhoneOrder>
    private let server: HTTPServer
    private let camera: WallCamera
    private var errands: PhoneErrands = PhoneErrands()
    /// Only between bursts of requests, so that a flood does not keep waking the frame thread.
    private var watch: EventLoop.Watch?
    private var nextRound: Instant = .zero

    init(_ configuration: Configuration, store: PairingStore, context: ServiceContext) throws(SystemError) {
        self.context = context
        orders = try Mailbox(capacity: 4 * HTTPLimits().connections)
        camera = WallCamera(work: try context.hardware.makeBackgroundWork(), commands: context.commands)
        let site = PhoneSite(
            store: store, shelf: PictureShelf(folder: configuration.sources.stateFolder), orders: orders,
            kernel: context.renderContext.kernel)
        server = try HTTPServer(
            address: configuration.settings[WebSettings.address], port: configuration.settings[WebSettings.port],
            site: site)
        apply(SettingsChange(configuration: configuration, previous: nil))
        rest()
    }

    var nextWake: Instant? { watch == nil ? nextRound : camera.nextWake }

    func apply(_ change: SettingsChange) { errands.apply(change, at: context.hardware.now) }

    func attend(to snapshot: Snapshot, at now: Instant) {
        guard let nextWake, now >= nextWake else { return }
        nextRound = now + Self.round
        orders.takeAll { order in
            switch order {
            case .errand(let errand): errands.add(errand)
            case .screen(let reply): camera.add(reply)
            case .welcome: context.commands.send(.phone(.welcome))
            }
        }
        errands.doRound(snapshot, context: context, at: now)
        camera.attend(to: snapshot, at: now)
        if errands.isIdle && camera.isIdle { rest() } else { watch = nil }
    }

    private func rest() {
        guard watch == nil else { return }
        watch = context.hardware.loop.watch(orders.bell) { [unowned self] in watch = nil }
    }
}
