import Scenes
import System

// An exported profile is a settings file, with a name at its start and a mark at its end.
extension Profile {
    private static let section: String = "profile"
    private static let endMark: String = "[end]"

    package var fileLines: [String] {
        let plain = name.unicodeScalars.map { scalar in
            // What an editor, or the reader of people's files, would tidy away.
            let isFragile =
                "%#;\"'“”„«»‘’‚\u{FEFF}\u{200B}".unicodeScalars.contains(scalar)
                || (scalar != " " && scalar.properties.isWhitespace)
            return isFragile ? String(scalar).percentEscaped : String(scalar)
        }
        var lines = ["# A profile for Pond. 'pond profile import FILE' reads it.", "", "[profile]"]
        lines.append("name = " + plain.joined())
        for section in Catalog.sections {
            let rows = Self.keys.filter { $0.section == section }.compactMap { setting in
                values[setting.key].map { "\(setting.name) = \($0.quotedIfNeeded)" }
            }
            if !rows.isEmpty { lines += ["", "[\(section)]"] + rows }
        }
        return lines + ["", "# This line shows that the file is whole.", Self.endMark]
    }

    /// Refuses the whole file for any mistake in it.
    package init(fileNamed path: String, bytes: [UInt8]) throws(Failure) {
        let file = SettingsFile(name: path, bytes: bytes, passingOver: Self.section)
        if let problem = file.problems.first { throw Failure(badInput: problem) }
        if let stranger = file.assignments.first(where: { !Self.holds($0.key) }) {
            throw Failure(badInput: "\(stranger.origin): \(Self.refusal(of: stranger.key))")
        }
        let ini = IniFile(bytes: bytes)
        let own = ini.entries.filter { $0.section.folded == Self.section }
        guard let name = own.first, own.count == 1, name.name.folded == "name" else {
            throw Failure(
                badInput: "\(path):\(own.last?.line ?? 1): a profile has one line under [profile], 'name = …'. "
                    + "Use a file that 'pond profile export' wrote.")
        }
        let last = ini.lines.lastIndex { !$0.isEmpty } ?? 0
        guard ini.lines[last].folded == Self.endMark else {
            throw Failure(
                badInput: "\(path):\(last + 1): the file stops before its last line, \(Self.endMark), so some of it "
                    + "may be missing. Copy or export it again.")
        }
        do {
            try self.init(name: name.value.percentUnescaped, values: file.assignments.map { ($0.key, $0.text) })
        } catch {
            throw Failure(badInput: "\(path):\(name.line): \(error)")
        }
    }
}
