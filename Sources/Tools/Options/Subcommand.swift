import System
import Touch

/// One of `pond`'s commands, or the preview.
package protocol Subcommand {
    static var name: String { get }
    /// What one types to run it.
    static var invocation: String { get }
    /// What follows that in the usage line.
    static var usage: String { get }
    static var summary: String { get }
    static var options: [Option] { get }
    static var example: String { get }

    static func run(_ arguments: Arguments) throws
}

extension Subcommand {
    package static var invocation: String { "pond " + name }

    package static func run(words: ArraySlice<String>) throws {
        guard words.contains("--help") || words.contains("-h") else { return try run(Arguments(words, for: Self.self)) }
        let rows = options.map { "  \("\($0.name) \($0.value ?? "")".padded(to: 26))\($0.help)" }
        let parts = [summary, "Usage: \(invocation) \(usage)", rows.joined(separator: "\n"), "Example:\n  " + example]
        try StandardOutput.line(parts.joined(separator: "\n\n"))
    }
}

/// A failure whose messages have been printed already.
package struct Exit: Error {
    private let status: Int32

    package init(status: Int32) { self.status = status }

    /// 0 done, 1 failed, 2 wrong call or bad input.
    package static func status(of work: () throws -> Void) -> Int32 {
        do {
            try work()
            return 0
        } catch let exit as Exit {
            return exit.status
        } catch {
            Log.say("\(error)")
            return error is RecordingError || (error as? Failure)?.isBadInput == true ? 2 : 1
        }
    }
}
