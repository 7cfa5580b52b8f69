/// Messages, on standard error. Under systemd that is the journal.
package enum Log {
    package static func say(_ message: String) {
        try? Descriptor.standardError.write("pond: \(message.printable)\n")
    }
}

/// Logs a repeating fault once, not at every retry: the SD card wears.
package struct FaultLog {
    private static let memory: Int = 64

    private var recent: [String] = []

    package init() {}

    package mutating func say(_ message: String) {
        guard !recent.contains(message) else { return }
        recent = recent.suffix(Self.memory - 1) + [message]
        Log.say(message)
    }

    package mutating func forget() { recent.removeAll() }
}
