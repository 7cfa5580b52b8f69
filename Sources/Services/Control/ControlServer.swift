import Glibc
import System
import Touch

/// The control socket's format: a request is one line of words with tabs between them, and each line of the
/// answer starts with `out`, `say` or, last, `exit`.
package enum Control {
    package static let socket: String = "/run/pond/control"
    package static let group: String = "pond"
    static let messageLimit: Int = 64 * 1024
}

/// One client. Nothing here ever waits for it.
final class Caller {
    fileprivate let socket: Descriptor
    fileprivate var watch: EventLoop.Watch?
    fileprivate var received: [UInt8] = []
    /// When it is dropped unless its request has come.
    fileprivate var deadline: Instant?
    fileprivate var request: [String]?

    fileprivate init(socket: Descriptor, deadline: Instant) {
        self.socket = socket
        self.deadline = deadline
    }

    var isConnected: Bool { watch != nil }

    /// A result, for the client's standard output.
    func print(_ line: String) { send("out", line) }
    /// A message, for its standard error.
    func say(_ line: String) { send("say", line) }

    func finish(status: Int = 0) {
        send("exit", String(status))
        hangUp()
    }

    func finish(_ failure: Failure) {
        say(failure.description)
        finish(status: failure.isBadInput ? 2 : 1)
    }

    func finish(with result: Result<String, Failure>) {
        switch result {
        case .success(let line):
            print(line)
            finish()
        case .failure(let failure): finish(failure)
        }
    }

    private func send(_ kind: String, _ line: String) {
        if isConnected, (try? socket.write("\(kind) \(line.printable)\n")) == nil { hangUp() }
    }

    fileprivate func hangUp() {
        watch = nil
        shutdown(socket.raw, CInt(SHUT_RDWR))
    }
}

/// Listens for the commands that talk to the daemon.
final class ControlServer {
    private static let callerLimit: Int = 16
    private static let wordLimit: Int = 501
    private static let wordLength: Int = 1200

    private let path: String
    private let hardware: any Hardware
    private var watch: EventLoop.Watch?
    private var callers: [Caller] = []

    init(path: String, hardware: any Hardware) throws(SystemError) {
        let listener = try UnixSocket.listen(at: path, group: Control.group)
        self.path = path
        self.hardware = hardware
        watch = hardware.loop.watch(listener) { [unowned self] in UnixSocket.accept(from: listener).map(greet) }
    }

    deinit { unlink(path) }

    var nextWake: Instant? { callers.reduce(nil) { Instant.earliest($0, $1.deadline) } }

    func attend(at now: Instant, answer: ([String], Caller) -> Void) {
        guard !callers.isEmpty else { return }
        for caller in callers { caller.request.take().map { answer($0, caller) } }
        for caller in callers where caller.deadline.map({ $0 <= now }) == true { caller.hangUp() }
        callers.removeAll { !$0.isConnected }
    }

    private func greet(_ socket: Descriptor) {
        if callers.count >= Self.callerLimit {
            // Those that stall make room first.
            callers.remove(at: callers.firstIndex { $0.deadline != nil } ?? callers.count - 1).hangUp()
        }
        let caller = Caller(socket: socket, deadline: hardware.now + .seconds(5))
        caller.watch = hardware.loop.watch(socket) { [unowned self, weak caller] in caller.map(read) }
        callers.append(caller)
    }

    private func read(_ caller: Caller) {
        guard caller.deadline != nil, let bytes = try? caller.socket.read(upTo: 8192), !bytes.isEmpty else {
            return caller.hangUp()
        }
        caller.received += bytes.prefix { $0 != 10 }
        guard caller.received.count <= Control.messageLimit else {
            return caller.finish(Failure(badInput: "the request is longer than 64 KiB. Send fewer settings at a time."))
        }
        guard bytes.contains(10) else { return }
        caller.deadline = nil
        let words: [ArraySlice<UInt8>] = caller.received.split(separator: 9, maxSplits: Self.wordLimit)
        guard words.count <= Self.wordLimit, words.allSatisfy({ $0.count <= Self.wordLength }) else {
            return caller.finish(
                Failure(badInput: "the request has too many or too long words. Send at most 500 settings at a time."))
        }
        caller.request = words.map { String(decoding: $0, as: UTF8.self) }
    }
}
