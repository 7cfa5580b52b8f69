import Glibc
import System
import Touch

/// Results, on standard output.
package enum StandardOutput {
    package static func line(_ text: String) throws { try write(text + "\n") }

    package static func write(_ text: String) throws {
        do { try Descriptor.standardOutput.write(text) } catch {
            if error.code == EPIPE { throw Exit(status: 0) }
            throw Failure("cannot write the output: \(error). Make room, or send it elsewhere.")
        }
    }
}

/// Shows how far long work has come, on a terminal only.
package final class Progress {
    private let total: Int
    private var nextUpdate: Instant? = Descriptor.standardError.isTerminal ? .now + .milliseconds(500) : nil

    package init(frames total: Int) { self.total = total }

    deinit {
        if nextUpdate != nil { try? Descriptor.standardError.write("\r\u{1B}[K") }
    }

    package func reached(_ frame: Int) {
        guard let due = nextUpdate, Instant.now >= due else { return }
        nextUpdate = .now + .milliseconds(200)
        try? Descriptor.standardError.write("\rframe \(frame) of \(total)")
    }
}
