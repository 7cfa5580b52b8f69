import System
import Touch

/// What the menu and `pond pair` ask about phones, and how the page's service answers.
package enum PhoneCommand: Sendable {
    case invite
    case forgetAll
    /// The answer to every `invite` up to that ticket.
    case show(Result<Invitation, Failure>, upTo: Int)
    /// A phone has used its code.
    case welcome
    case noteForgotten(upTo: Int, Failure?)
}

/// A way in for one phone.
package struct Invitation: Equatable, Sendable {
    package static let lifetime: Interval = .seconds(300)

    /// Such as `192.168.1.20:7663`.
    package let address: String
    package let code: String

    package init(address: String, code: String) {
        self.address = address
        self.code = code
    }

    package var url: String { "http://\(address)/#\(code)" }
    /// In two halves, to be typed.
    package var spacedCode: String { code.prefix(code.count / 2) + " " + code.dropFirst(code.count / 2) }
}

/// Where those requests wait, by their tickets.
package struct PhoneDesk: Sendable {
    package private(set) var inviting: Int = 0
    package private(set) var invited: (upTo: Int, result: Result<Invitation, Failure>)?
    package private(set) var forgetting: Int = 0
    package private(set) var forgotten: (upTo: Int, failure: Failure?)?

    mutating func note(_ command: PhoneCommand, ticket: Int) {
        switch command {
        case .invite: inviting = ticket
        case .forgetAll: forgetting = ticket
        case .show(let result, let upTo): invited = (upTo, result)
        case .noteForgotten(let upTo, let failure): forgotten = (upTo, failure)
        case .welcome: break
        }
    }
}

extension Engine {
    func obey(_ command: PhoneCommand, ticket: Int, at now: Instant) {
        phones.note(command, ticket: ticket)
        switch command {
        case .show(let result, _):
            let stay = (try? result.get()) == nil ? .seconds(30) : Invitation.lifetime
            invitation = InvitationCard.Content(result: result, time: now..<now + stay)
        case .welcome:
            putInvitationAway(at: now)
            commands.send(.dropRipple)
        case .forgetAll:
            putInvitationAway(at: now)
            remark = NoticeRound.Page(text: "All phones are forgotten.", time: now..<now + .seconds(5))
        case .invite, .noteForgotten: break
        }
    }

    func putInvitationAway(at now: Instant) {
        guard let time = invitation?.time else { return }
        invitation?.time = time.lowerBound..<max(time.lowerBound, min(time.upperBound, now + InvitationCard.fade))
    }
}
