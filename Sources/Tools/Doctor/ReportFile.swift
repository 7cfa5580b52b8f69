import Glibc
import System

/// Where a bug report goes: a file, or standard output for `-`.
package struct ReportFile {
    private let path: String

    /// Refuses a bad path at once, and touches no file until there is a report.
    package init(path: String) throws(Failure) {
        self.path = path
        guard path != "-" else { return }
        if path.isEmpty { throw refusal(SystemError(ENOENT)) }
        if Files.exists(path + "/") { throw refusal(SystemError(EISDIR)) }
        if access(path, W_OK) == 0 { return }
        guard errno == ENOENT, access(Files.folder(of: path) + "/.", W_OK) == 0 else { throw refusal(SystemError()) }
    }

    package func write(_ lines: [String]) throws {
        let text = lines.joined(separator: "\n")
        guard path != "-" else { return try StandardOutput.write(text) }
        do { try Descriptor(opening: path, O_WRONLY | O_CREAT | O_TRUNC).write(text) } catch {
            throw Failure("cannot write \(path): \(error). Make room, or write elsewhere.")
        }
        Log.say("wrote \(path). Read it before you send it.")
    }

    private func refusal(_ error: SystemError) -> Failure {
        Failure(
            badInput:
                "cannot write \(path.quoted): \(error). Name a file in a folder that exists and that you may write to.")
    }
}
