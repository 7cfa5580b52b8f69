import Touch

/// The YAML within a pasted `libinput record`, a line at a time.
struct LibinputText {
    private(set) var lines: LineReader
    private var margin: Int?
    private var isInDevices: Bool = false

    init(lines: LineReader) { self.lines = lines }

    /// Comments and empty lines are left out. Nil at the end.
    mutating func next() throws -> [UInt8]? {
        while let line = try lines.next() {
            if line.isBlankOrComment { continue }
            let margin = self.margin ?? line.indent
            self.margin = margin
            let indent = max(0, line.indent - margin)
            let isCutOff = line.starts(with: "- [") && !line.text.contains(UInt8(ascii: "]"))
            if isInDevices && (isCutOff || line.isBoundary || (indent == 0 && !line.starts(with: "- "))) {
                try skipTheRest()
                return nil
            }
            isInDevices = isInDevices || line.starts(with: "devices:")
            // A device's name is any bytes, and libyaml takes only UTF-8.
            return [UInt8](repeating: 32, count: indent) + String(decoding: line.text, as: UTF8.self).utf8 + [10]
        }
        return nil
    }

    /// Anything may follow a recording but more of it, which would be lost in silence.
    private mutating func skipTheRest() throws {
        let interruption = lines.error(
            "this line breaks off the recording, which goes on below. Mend or remove it, keep the indentation as "
                + "'libinput record' wrote it, and keep each recording in a file of its own.")
        while let line = try lines.next() {
            if ["- [", "- evdev:", "- node:", "Event: time", "E: "].contains(where: line.starts) { throw interruption }
        }
    }
}
