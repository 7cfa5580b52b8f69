import Glibc
import Network
import System
import Touch

/// Who may use the page: the codes that are on offer, and the hashes of the tokens that they were exchanged for.
package struct Pairings: Sendable {
    package enum Refusal: Error, Equatable {
        case wrong
        case tooSoon
    }

    package static let phoneLimit: Int = 32
    package static let fileName: String = "phones"
    /// No two of these look alike.
    private static let alphabet: [Character] = Array("0123456789ABCDEFGHJKMNPQRSTVWXYZ")
    private static let codeLimit: Int = 4
    /// An address may try that many codes at once, and then one in each `pause`.
    private static let freeTries: Double = 5
    private static let pause: Double = 2
    private static let guesserLimit: Int = 64

    /// The oldest first.
    package private(set) var hashes: [String] = []
    /// Hashed too, so that comparing them tells nothing by its time.
    private var codes: [(hash: String, end: Instant)] = []
    /// When each address's wrong codes will have been forgiven.
    private var guessers: [String: Instant] = [:]

    package init(file: String = "") {
        hashes = file.split(separator: "\n").filter { $0.count == 64 }.suffix(Self.phoneLimit).map(String.init)
    }

    package var file: String {
        "# Written by Pond: the SHA-256 of each paired phone's token. 'pond pair --forget' empties it.\n"
            + hashes.map { $0 + "\n" }.joined()
    }

    package func knows(token: String) -> Bool { Secrets.sha256(token).map(hashes.contains) ?? false }

    package mutating func makeCode(until end: Instant) throws(SystemError) -> String {
        let code = String(try Secrets.randomBytes(8).map { Self.alphabet[Int($0 & 31)] })
        guard let hash = Secrets.sha256(code) else { throw SystemError(ENOSYS) }
        codes = codes.suffix(Self.codeLimit - 1) + [(hash, end)]
        return code
    }

    /// Uses up the code, and lets `token` in from now on.
    package mutating func redeem(_ typed: String, for token: String, from peer: String, at now: Instant) throws(Refusal)
    {
        guessers = guessers.filter { $0.value > now }
        // Past the limit all newcomers count as one, so that many addresses gain nothing.
        let guesser = guessers[peer] == nil && guessers.count >= Self.guesserLimit ? "" : peer
        let forgiven = guessers[guesser] ?? now
        guard (forgiven - now).seconds <= (Self.freeTries - 1) * Self.pause else { throw .tooSoon }
        let misreadings: [Character: Character] = ["O": "0", "I": "1", "L": "1"]
        let code = String(typed.prefix(64).uppercased().filter { $0 != " " && $0 != "-" }.map { misreadings[$0] ?? $0 })
        let hash = Secrets.sha256(code)
        guard let index = codes.firstIndex(where: { $0.hash == hash && $0.end > now }), let new = Secrets.sha256(token)
        else {
            guessers[guesser] = forgiven + .seconds(Self.pause)
            throw .wrong
        }
        codes.remove(at: index)
        hashes = hashes.suffix(Self.phoneLimit - 1) + [new]
    }

    package mutating func forget(token: String) {
        let hash = Secrets.sha256(token)
        hashes.removeAll { $0 == hash }
    }

    package mutating func forgetAll() {
        hashes = []
        codes = []
    }
}

/// The pairings that the threads share, and their file.
final class PairingStore: Sendable {
    let pairings: Locked<Pairings>
    private let folder: String?
    private let writer: WorkQueue = WorkQueue()

    init(folder: String?) {
        self.folder = folder
        pairings = Locked(Pairings(file: folder.flatMap { Files.text($0 + "/" + Pairings.fileName) } ?? ""))
    }

    /// `finish` is called on another thread.
    func save(then finish: @escaping @Sendable (Failure?) -> Void) {
        writer.add { [self] in
            guard let folder else { return finish(nil) }
            do {
                mkdir(folder, 0o755)
                try Files.replace(folder + "/" + Pairings.fileName, with: Array(pairings.use { $0.file }.utf8))
                finish(nil)
            } catch {
                finish(
                    Failure(
                        "cannot save the paired phones in \(folder): \(error). The change applies until Pond stops. "
                            + "Make the folder writable, and try again."))
            }
        }
    }
}
