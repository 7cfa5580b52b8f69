import Engine
import Media
import System

/// The words of `pond pair`, and its answer.
struct PairRequest {
    private let form: String?
    private let ticket: Int

    init(_ words: ArraySlice<String>, commands: CommandQueue) {
        form = words.first
        ticket = commands.send(.phone(form == "forget" ? .forgetAll : .invite))
    }

    /// False while there is no answer yet.
    func finish(for caller: Caller, snapshot: Snapshot) -> Bool {
        if form == "forget" {
            guard let (upTo, failure) = snapshot.phones.forgotten, upTo >= ticket else { return false }
            if let failure { caller.finish(failure) } else { caller.finish() }
            return true
        }
        guard let (upTo, result) = snapshot.phones.invited, upTo >= ticket,
            snapshot.lastSave.upTo >= snapshot.lastChange
        else { return false }
        switch result {
        case .failure(let failure): caller.finish(failure)
        case .success(let invitation):
            lines(for: invitation).forEach(caller.print)
            snapshot.lastSave.warning.map(caller.say)
            caller.finish()
        }
        return true
    }

    private func lines(for invitation: Invitation) -> [String] {
        let json = JSON.object([
            "url": .string(invitation.url), "code": .string(invitation.code),
            "valid_s": .number(Invitation.lifetime.seconds),
        ])
        guard form != "json" else { return [json.description] }
        return (QRCode(invitation.url)?.lines ?? []) + [
            "Point a phone's camera at this code, or at the one on the wall. Or open \(invitation.url)",
            "It works once, for five minutes. The phone has to be on the same network.",
        ]
    }
}
