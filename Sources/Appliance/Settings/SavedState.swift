import Devices
import Glibc
import Scenes
import Touch

/// What `pond set` and `pond calibrate` saved: one INI file, replaced atomically. `docs/settings.md` has the format.
package struct SavedState: Equatable, Sendable {
    /// A saved value, with what the files said at the time. It holds only while they still say that.
    package struct Entry<Value: Equatable & Sendable>: Equatable, Sendable {
        package let value: Value
        package let basis: String

        package init(value: Value, basis: String) { (self.value, self.basis) = (value, basis) }
    }

    package static let fileName: String = "state.conf"
    private static let format: String = "1"

    package var settings: [String: Entry<String>] = [:]
    /// What the files said for the keys of the saved preset, when it was chosen.
    package var presetBases: [String: String] = [:]
    package var calibrations: [DeviceIdentity: Entry<TouchMatrix>] = [:]

    package init() {}

    /// Keeps what it can read and reports the rest.
    package init(folder: String, problems: inout [String]) {
        let path: String = folder + "/" + Self.fileName
        do {
            self.init(name: path, bytes: try Files.read(path, limit: IniFile.sizeLimit), problems: &problems)
        } catch {
            self.init()
            if error.code != ENOENT {
                problems.append("cannot read \(path): \(error). Saved changes are not in force.")
            }
        }
    }

    package init(name: String, bytes: [UInt8], problems: inout [String]) {
        let file: IniFile = IniFile(bytes: bytes)
        var damaged: [Int] = file.unreadable.map(\.line)
        for (section, entries) in Dictionary(grouping: file.entries, by: \.section) {
            let fields: [String: String] = Dictionary(entries.map { ($0.name, Self.unescaped($0.value)) }) { $1 }
            if section == "pond" && fields["format"] == Self.format { continue }
            if !take(fields) { damaged.append(entries[0].line) }
        }
        if let line = damaged.min() {
            problems.append(
                "\(name):\(line): this saved entry is damaged or from a newer Pond, and is ignored. "
                    + "'pond set --reset' writes the file afresh.")
        }
    }

    private mutating func take(_ fields: [String: String]) -> Bool {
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

    package var text: String {
        func section(_ title: String, _ fields: KeyValuePairs<String, String>) -> String {
            "\n[\(title)]\n" + fields.map { "\($0) = \(Self.escaped($1))\n" }.joined()
        }
        var text: String = "# Written by Pond. Change it with 'pond set' and 'pond calibrate'.\n"
        text += section("pond", ["format": Self.format])
        for (number, (key, entry)) in zip(1..., settings.sorted { $0.key < $1.key }) {
            text += section("setting \(number)", ["key": key, "value": entry.value, "files": entry.basis])
        }
        for (number, (key, basis)) in zip(1..., presetBases.sorted { $0.key < $1.key }) {
            text += section("preset \(number)", ["overrides": key, "files": basis])
        }
        for (number, (device, entry)) in zip(1..., calibrations.sorted { $0.key.name < $1.key.name }) {
            text += section(
                "calibration \(number)",
                [
                    "name": device.name, "vendor": String(device.vendor, radix: 16),
                    "product": String(device.product, radix: 16), "matrix": ValueFormat.matrix.spell(entry.value),
                    "files": entry.basis,
                ])
        }
        return text
    }

    package func save(in folder: String) throws(SystemError) {
        mkdir(folder, 0o755)
        try Files.replace(folder + "/" + Self.fileName, with: Array(text.utf8))
    }

    /// Percent-escapes all that the reader of people's files would tidy away.
    private static func escaped(_ text: String) -> String {
        text.utf8.enumerated().map { index, byte in
            let isInnerSpace: Bool = byte == 32 && index > 0 && index < text.utf8.count - 1
            let isPlain: Bool = isInnerSpace || ((33...126).contains(byte) && !"%#;\"'".utf8.contains(byte))
            return isPlain ? String(Unicode.Scalar(byte)) : "%" + String(Int(byte) | 256, radix: 16).dropFirst()
        }.joined()
    }

    private static func unescaped(_ text: String) -> String {
        let parts: [Substring.UTF8View] = text.utf8.split(
            separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        let bytes: [UInt8] = parts.dropFirst().reduce(into: Array(parts[0])) { bytes, part in
            bytes += [UInt8(String(decoding: part.prefix(2), as: UTF8.self), radix: 16) ?? 63] + part.dropFirst(2)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
