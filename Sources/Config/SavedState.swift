import Glibc
import Scenes
import System
import Touch

/// Live changes, calibrations and profiles: one INI file, replaced atomically. `docs/settings.md` has the format.
package struct SavedState: Equatable, Sendable {
    /// A saved value, with what the files said at the time. It holds only while they still say that.
    package struct Entry<Value: Equatable & Sendable>: Equatable, Sendable {
        package let value: Value
        package let basis: String

        package init(value: Value, basis: String) { (self.value, self.basis) = (value, basis) }
    }

    /// Lines that are damaged or from a newer Pond. They are written back as they were.
    struct Unreadable: Equatable, Sendable {
        let lines: [String]
        /// The setting that they are for, if that much can be told.
        let key: String?
        let line: Int

        static func == (left: Self, right: Self) -> Bool { left.lines == right.lines }
    }

    /// Stands for all that was in a file that had to be set aside.
    static let lostFile: Unreadable = Unreadable(
        lines: ["[unreadable]", "file = \(fileName).unreadable"], key: nil, line: 0)

    package static let fileName: String = "state.conf"
    private static let format: String = "1"

    package var settings: [String: Entry<String>] = [:]
    /// What the files said for the keys of the saved preset, when it was chosen.
    package var presetBases: [String: String] = [:]
    package var calibrations: [DeviceIdentity: Entry<TouchMatrix>] = [:]
    /// The calibrations of trackers, by their names.
    package var perspectives: [String: Homography] = [:]
    package internal(set) var profiles: Profiles = Profiles()
    /// The files' last valid values: the basis of what is saved while a file is broken.
    var fileValues: [String: String] = [:]
    var unreadable: [Unreadable] = []

    package init() {}

    /// Empty when nothing has been saved yet.
    init(folder: String) throws(SystemError) {
        do {
            self.init(bytes: try Files.read(folder + "/" + Self.fileName, limit: IniFile.sizeLimit))
        } catch {
            guard error.code == ENOENT else { throw error }
            self.init()
        }
    }

    package init(bytes: [UInt8]) {
        let file = IniFile(bytes: bytes)
        for block in file.blocks(isHeading: { $0.first == "[" || $0.last == "]" }) {
            let fields = Dictionary(block.entries.map { ($0.name, $0.value.percentUnescaped) }) { $1 }
            let isHeader = block.title == "pond" && fields["format"] == Self.format
            if isHeader { fileValues = fields.filter { Catalog.knows($0.key) } }
            // A lost heading leaves two entries' fields under one.
            let isRead = isHeader || (fields.count == block.entries.count && take(fields))
            let numbers = (block.unreadable.map(\.line) + (isRead ? [] : block.entries.map(\.line))).sorted()
            guard let first = numbers.first else { continue }
            let heading = isRead ? nil : block.heading?.text
            let lines = [heading ?? "[unreadable]"] + numbers.map { file.lines[$0 - 1] }
            unreadable.append(Unreadable(lines: lines, key: isRead ? nil : fields["key"], line: first))
        }
    }

    var isEmpty: Bool {
        settings.isEmpty && calibrations.isEmpty && perspectives.isEmpty && profiles.all.isEmpty && fileValues.isEmpty
    }

    func mistakes(inFile name: String) -> [Mistake] {
        unreadable.prefix(SettingsFile.problemLimit).map {
            // One that has lost its key could be for any feature, as a line in an unknown section could.
            Mistake(
                file: name, line: $0.line,
                typed: $0.key
                    ?? (["[calibration", "[tracker", "[profile"].contains(where: $0.lines[0].hasPrefix)
                        ? "" : "unknown.entry"),
                message: "this saved entry is damaged or from a newer Pond. It is kept, but not used. "
                    + "'pond set --reset' removes it, with all saved settings.")
        }
    }

    private mutating func take(_ fields: [String: String]) -> Bool {
        if let name = fields["profile"] { return take(profile: name, fields) }
        if let name = fields["tracker"] {
            perspectives[name] = try? ValueFormat.perspective.read(fields["perspective"] ?? "")
            return perspectives[name] != nil
        }
        guard let basis = fields["files"] else { return false }
        if let key = fields["overrides"] {
            presetBases[key] = basis
            return true
        }
        if let key = fields["key"], let (key, text) = try? Catalog.read(key: key, value: fields["value"] ?? "") {
            settings[key] = Entry(value: text, basis: basis)
            return true
        }
        guard let name = fields["name"], let vendor = UInt16(fields["vendor"] ?? "", radix: 16),
            let product = UInt16(fields["product"] ?? "", radix: 16),
            let matrix = try? ValueFormat.matrix.read(fields["matrix"] ?? "")
        else { return false }
        calibrations[DeviceIdentity(name: name, vendor: vendor, product: product)] = Entry(value: matrix, basis: basis)
        return true
    }

    private mutating func take(profile name: String, _ fields: [String: String]) -> Bool {
        let lines = fields.filter { $0.key.contains(".") }
        // With a line lost, it would be somebody's profile in name only.
        guard fields["keys"] == String(lines.count),
            let values = try? lines.map({ try Catalog.read(key: $0.key, value: $0.value) }),
            let profile = try? Profile(name: name, values: values)
        else { return false }
        profiles.store(profile)
        if fields["in_use"] == "yes" { profiles.inUse = profile.name }
        return true
    }

    package var text: String {
        var text = "# Written by Pond. Change it with 'pond set' and 'pond calibrate'.\n"
        // A reader that goes by titles would merge two sections that share one.
        var taken = Set(unreadable.compactMap(\.lines.first))
        func add(_ heading: String, _ fields: [(String, String)]) {
            text += "\n\(heading)\n" + fields.map { "\($0) = \($1.percentEscaped)\n" }.joined()
        }
        func add(next kind: String, _ fields: KeyValuePairs<String, String>, more: [(String, String)] = []) {
            let heading = (1...).lazy.map { "[\(kind) \($0)]" }.first { !taken.contains($0) } ?? ""
            taken.insert(heading)
            add(heading, fields.map { ($0.key, $0.value) } + more)
        }
        add("[pond]", [("format", Self.format)] + fileValues.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
        for (key, entry) in settings.sorted(by: { $0.key < $1.key }) {
            add(next: "setting", ["key": key, "value": entry.value, "files": entry.basis])
        }
        for (key, basis) in presetBases.sorted(by: { $0.key < $1.key }) {
            add(next: "preset", ["overrides": key, "files": basis])
        }
        for (device, entry) in calibrations.sorted(by: { $0.key.name < $1.key.name }) {
            add(
                next: "calibration",
                [
                    "name": device.name, "vendor": String(device.vendor, radix: 16),
                    "product": String(device.product, radix: 16), "matrix": ValueFormat.matrix.spell(entry.value),
                    "files": entry.basis,
                ])
        }
        for (name, map) in perspectives.sorted(by: { $0.key < $1.key }) {
            add(next: "tracker", ["tracker": name, "perspective": ValueFormat.perspective.spell(map)])
        }
        for profile in profiles.all {
            let isInUse = profile.name == profiles.inUse
            add(
                next: "profile",
                ["profile": profile.name, "in_use": isInUse ? "yes" : "no", "keys": String(profile.values.count)],
                more: profile.values.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
        }
        return text + unreadable.map { "\n" + $0.lines.joined(separator: "\n") + "\n" }.joined()
    }

    /// A file that cannot be read is set aside, since nothing of it is in this state.
    package func save(in folder: String) throws(SystemError) {
        let path = folder + "/" + Self.fileName
        mkdir(folder, 0o755)
        if Files.exists(path), (try? Files.read(path, limit: IniFile.sizeLimit)) == nil {
            try systemCall { rename(path, path + ".unreadable") }
        }
        try Files.replace(path, with: Array(text.utf8))
    }
}
