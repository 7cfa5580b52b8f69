import Config
import Engine
import Network
import Raster
import Scenes
import System
import Touch

/// What the page's server passes on to the frame thread.
enum PhoneOrder: Sendable {
    case errand(PhoneErrand)
    case screen(HTTPReply)
    case welcome
}

/// The page's server, on its own thread. Nothing from a phone that is not paired gets past it.
final class PhoneSite: HTTPSite {
    private let store: PairingStore
    private let shelf: PictureShelf
    private let orders: Mailbox<PhoneOrder>
    private let previews: Previews
    private let files: PageFiles = PageFiles()
    /// Apart, so that a photo never waits for pictures of the scenes.
    private let uploads: WorkQueue = WorkQueue()
    private let drawings: WorkQueue = WorkQueue()

    init(store: PairingStore, shelf: PictureShelf, orders: Mailbox<PhoneOrder>, kernel: any Kernel) {
        self.store = store
        self.shelf = shelf
        self.orders = orders
        previews = Previews(kernel: kernel)
    }

    var headers: [String: String] { Doorkeeper.headers }

    func admit(_ head: HTTPRequest) -> HTTPAdmission {
        do {
            let route = try route(of: head)
            return .admitted(bodyLimit: route.bodyLimit, isKnown: head.isForAPI && head.path != "/api/pair")
        } catch {
            return .refused(error.response)
        }
    }

    private func route(of head: HTTPRequest) throws(Refusal) -> PhoneRoute {
        try Doorkeeper.check(head)
        let route = PhoneRoute(head)
        if case .pair = route { return .pair }
        guard !head.isForAPI || store.pairings.use({ $0.knows(token: head.token) }) else {
            throw Refusal(401, "This phone is not paired with the wall. Point its camera at the wall's code.")
        }
        guard let route else { throw .missing }
        return route
    }

    func response(to mishap: HTTPMishap) -> HTTPResponse {
        guard case .tooLarge(let limit) = mishap else { return Refusal.busy.response }
        let size = limit < 1_000_000 ? "\(limit / 1024) KiB" : "\(limit / 1_000_000) MB"
        return Refusal(413, "That is too large: the wall takes \(size) at most. Send something smaller.").response
    }

    func respond(to request: HTTPRequest, reply: HTTPReply) {
        // Judged again, as the phone may have been forgotten while its body arrived.
        do { try answer(request, on: route(of: request), reply: reply) } catch { reply.send(error.response) }
    }

    private func answer(_ request: HTTPRequest, on route: PhoneRoute, reply: HTTPReply) throws(Refusal) {
        let shelf = shelf
        func look(_ answer: @escaping PhoneErrand.Answer) {
            orders.post(.errand(PhoneErrand(deed: nil, reply: reply, answer: answer)))
        }
        func perform(_ deed: PhoneErrand.Deed, then finish: @escaping @Sendable () -> Refusal? = { nil }) {
            var errand = PhoneErrand(deed: deed, reply: reply) { view in
                finish()?.response ?? HTTPResponse(view.json(shelf: shelf))
            }
            errand.waitsForSave = request.headers["prefer"] != "respond-async"
            orders.post(.errand(errand))
        }
        switch route {
        case .file: reply.send(files.response(for: request.path))
        case .pair: try pair(request, reply: reply)
        case .unpair:
            store.pairings.use { $0.forget(token: request.token) }
            store.save {
                reply.send($0.map { Refusal(507, "\($0)".asSentence).response } ?? HTTPResponse(.object([:])))
            }
        case .status: look { HTTPResponse($0.statusJSON) }
        case .wall: look { HTTPResponse($0.json(shelf: shelf)) }
        case .report: look { HTTPResponse(type: "text/plain; charset=utf-8", body: Array($0.report.utf8)) }
        case .settings: look { HTTPResponse($0.catalog(shelf: shelf)) }
        case .screen: orders.post(.screen(reply))
        case .change: perform(.set(try PhoneForm.values(in: request.form, shelf: shelf)))
        case .undo: perform(.undo)
        case .profile(let verb): perform(.profile(try PhoneForm.profileChange(verb, name: request.field("name") ?? "")))
        case .act(let name): perform(.command(try PhoneForm.command(named: name)))
        case .pictures: reply.send(HTTPResponse(.fields(shelf.fields)))
        case .upload(let kind): uploads.add { reply.send(shelf.store(request.body, as: kind)) }
        case .thumbnail(let name): drawings.add { reply.send(shelf.thumbnail(of: name)) }
        case .preview(let scene, let mood):
            drawings.add { reply.send(self.previews.response(scene: scene, mood: mood)) }
        case .delete(let name):
            guard let kind = StoredPicture(name: name), let path = shelf.path(of: name) else { throw .missing }
            let isLast = shelf.all.filter { StoredPicture(name: $0.name) == kind }.count == 1
            perform(.release(paths: isLast ? [path, Files.folder(of: path)] : [path])) { shelf.remove(name) }
        }
    }

    private func pair(_ request: HTTPRequest, reply: HTTPReply) throws(Refusal) {
        guard let token = try? Secrets.hex(Secrets.randomBytes(32)) else { throw .busy }
        let code = request.field("code") ?? ""
        let refusal: Pairings.Refusal? = store.pairings.use { pairings in
            do throws(Pairings.Refusal) {
                try pairings.redeem(code, for: token, from: request.ends.peer, at: .now)
                // A phone that pairs again gives up its old place.
                pairings.forget(token: request.field("replaces") ?? "")
                return nil
            } catch { return error }
        }
        switch refusal {
        case .wrong:
            throw Refusal(401, "That code is wrong, used or over five minutes old. Ask the wall for a new one.")
        case .tooSoon: throw Refusal(429, "Too many wrong codes. Wait a moment, and try again.")
        case nil: orders.post(.welcome, essential: true)
        }
        store.save { failure in
            reply.send(HTTPResponse(.object(["token": .string(token), "warning": .optional(failure?.description)])))
        }
    }
}
