import Config
import Engine
import Network
import Scenes
import System
import Touch

/// A request that needs the frame thread: something to do, or only a look at the wall.
struct PhoneErrand: Sendable {
    /// Runs on the server's thread.
    typealias Answer = @Sendable (WallView) -> HTTPResponse

    enum Deed: Sendable {
        case set([(key: String, text: String)])
        case profile(ProfileChange)
        case undo
        /// Takes the pictures at those paths off the wall.
        case release(paths: [String])
        case command(Command)
    }

    let deed: Deed?
    let reply: HTTPReply
    let answer: Answer
    /// A slider that is still moving does not wait for the SD card.
    var waitsForSave: Bool = true
}

/// Does the phones' errands, in their order. Each round has one deed and one look, however many are waiting.
struct PhoneErrands {
    private var waiting: [PhoneErrand] = []
    /// With the ticket of the change that has to be saved first, or 0.
    private var done: [(errand: PhoneErrand, ticket: Int)] = []
    private var history: ChangeHistory = ChangeHistory()
    private var configuration: Configuration = Configuration(SettingsSources())
    /// Kept for a moment, as it reads the board's sensors.
    private var status: (parts: WallView.StatusParts, until: Instant)?
    private var isStatusOutdated: Bool = false

    var isIdle: Bool { waiting.isEmpty && done.isEmpty }

    mutating func add(_ errand: PhoneErrand) {
        if errand.deed == nil { done.append((errand, 0)) } else { waiting.append(errand) }
    }

    mutating func apply(_ change: SettingsChange, at now: Instant) {
        configuration = change.configuration
        history.note(change, at: now)
        isStatusOutdated = true
    }

    mutating func doRound(_ snapshot: Snapshot, context: ServiceContext, at now: Instant) {
        answer(snapshot, context: context, at: now)
        guard !waiting.isEmpty else { return }
        let errand = waiting.removeFirst()
        do {
            var ticket = 0
            if let deed = errand.deed, let command = try command(for: deed) {
                let sent = context.commands.send(command)
                if case .change = command, errand.waitsForSave { ticket = sent }
                isStatusOutdated = true
            }
            done.append((errand, ticket))
        } catch {
            errand.reply.send(error.response)
        }
    }

    private mutating func answer(_ snapshot: Snapshot, context: ServiceContext, at now: Instant) {
        let ready = done.filter { $0.ticket <= snapshot.lastSave.upTo }.map(\.errand)
        guard !ready.isEmpty else { return }
        done.removeAll { $0.ticket <= snapshot.lastSave.upTo }
        if let until = status?.until, now >= until || (isStatusOutdated && ready.contains(where: \.waitsForSave)) {
            status = nil
        }
        if status == nil { isStatusOutdated = false }
        let known =
            status ?? (WallView.StatusParts(context.board.status(of: snapshot, at: now)), now + .milliseconds(500))
        status = known
        let view = WallView(
            snapshot, configuration: configuration, status: known.parts, undo: history.last,
            localTime: context.hardware.localTime)
        for errand in ready { errand.reply.send { [answer = errand.answer] in answer(view) } }
    }

    private mutating func command(for deed: PhoneErrand.Deed) throws(Refusal) -> Command? {
        switch deed {
        case .command(let command): return command
        case .set(let values): return .change(.set(values))
        case .undo:
            guard let choices = history.takeLast() else { throw Refusal(409, "There is nothing left to undo.") }
            return .change(.restore(choices))
        case .profile(let change):
            var trial = configuration
            do { try trial.make(change) } catch { throw Refusal(400, error.description) }
            return .change(.profile(change))
        case .release(let paths):
            if let user = configuration.state.profiles.all.first(where: { $0.values.values.contains(paths[0]) }) {
                let cure = "Delete that profile first, or save it with another picture."
                throw Refusal(409, "The profile \(user.name.quoted) uses this picture. \(cure)")
            }
            let users = PhoneSettings.pictures.filter { paths.contains(configuration.settings.text(of: $0)) }
            history.forget(skippingNext: !users.isEmpty)
            return users.isEmpty ? nil : .change(.set(users.map { ($0.key, $0.defaultText) }))
        }
    }
}
