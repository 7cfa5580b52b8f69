import Devices
import Glibc
import Scenes

/// A value in its one spelling, and where it came from.
package struct Assignment: Equatable, Sendable {
    package let key: String
    package let text: String
    package let origin: String

    package init(key: String, text: String, origin: String) { (self.key, self.text, self.origin) = (key, text, origin) }
}

/// What one settings file sets, and what is wrong in it.
package struct SettingsFile {
    private static let problemLimit: Int = 20

    package private(set) var assignments: [Assignment] = []
    package private(set) var problems: [String] = []
    /// Questions about values that are in force, but probably not meant.
    package private(set) var warnings: [String] = []

    /// A file that is not `required` may be missing.
    package init(path: String, required: Bool) {
        do {
            self.init(name: path, bytes: try Files.read(path, limit: IniFile.sizeLimit))
        } catch {
            self.init(name: path, bytes: [])
            if error.code == EFBIG {
                problems.append("\(path): larger than 256 KiB, the limit for a settings file. Is it the right file?")
            } else if required || error.code != ENOENT {
                problems.append("cannot read \(path): \(error). Check the path and its permissions.")
            }
        }
        for stray in [path + ".txt", path + ".rtf"] where Files.exists(stray) {
            problems.append("\(stray) is not read: an editor added the ending. Rename it to \(Files.name(of: path)).")
        }
    }

    package init(name: String, bytes: [UInt8]) {
        guard !bytes.starts(with: "{\\rtf".utf8) else {
            problems = [
                "\(name):1: this is rich text (RTF). Save it as plain text; in TextEdit, Format > Make Plain Text."
            ]
            return
        }
        if let problem = SettingsText.problem(decoding: bytes) {
            problems = ["\(name):1: \(problem)"]
            return
        }
        let file: IniFile = IniFile(bytes: bytes)
        var faults: [(line: Int, text: String)] = file.unreadable.prefix(Self.problemLimit).map { line, text in
            (
                line,
                "cannot read \(text.mentions("pass") ? "this line" : text.quoted). Write 'key = value' or '[section]', or start a comment with #."
            )
        }
        var wrongCount: Int = 0
        for entry in file.entries {
            let key: String =
                entry.name.contains(".") || entry.section.isEmpty ? entry.name : "\(entry.section).\(entry.name)"
            // Finding the nearest spelling is slow, and past the first few nobody reads it.
            guard wrongCount < Self.problemLimit || Catalog.knows(key) else { continue }
            do {
                let typed = TypedValue(of: entry, key: key)
                let (key, text): (String, String) = try Catalog.read(key: key, value: typed.text)
                if warnings.count < Self.problemLimit, let warning = typed.warning {
                    warnings.append("\(name):\(entry.line): \(warning)")
                }
                assignments.append(Assignment(key: key, text: text, origin: "\(name):\(entry.line)"))
            } catch {
                wrongCount += 1
                faults.append((entry.line, error.description))
            }
        }
        problems = faults.sorted { $0.line < $1.line }.prefix(Self.problemLimit).map {
            "\(name):\($0.line): \($0.text)"
        }
    }
}
