/// The program that wrote a recording, told from its text and never from its name.
package enum RecordingFormat {
    case evemu
    case evtest
    case libinput

    /// Room for prompts, a menu of devices and a forum post. Input with no end must not be searched for ever.
    private static let preambleLimit: Int = 2000

    /// Leaves `lines` before the recording's first line.
    package init(skippingToStartOf lines: inout LineReader) throws {
        var refusal: RecordingError?
        var skipped = 0
        while skipped < Self.preambleLimit, let line = try lines.next() {
            if line.text.starts(with: [0xFF, 0xFE]) || line.text.starts(with: [0xFE, 0xFF]) {
                throw lines.error("this file is UTF-16. Save it as UTF-8.")
            }
            if let format = Self(startingWith: line) {
                lines.putBack(line)
                self = format
                return
            }
            if line.isBlankOrComment { continue }
            skipped += 1
            refusal =
                refusal
                ?? lines.error(
                    "this is no line of an evemu recording, an evtest log or 'libinput record', and none follows. "
                        + LineReader.howToRecord)
        }
        throw refusal ?? lines.emptiness
    }

    private init?(startingWith line: PastedLine) {
        // /proc/bus/input/devices, which people paste too, has evemu's tags, but with KEY=VALUE after them.
        let isAssignment = line.text.dropFirst(3).prefix { $0 > 32 }.contains(UInt8(ascii: "="))
        if line.starts(with: "# EVEMU") || (EvemuReader.hasTag(line) && !isAssignment) {
            self = .evemu
        } else if ["Input device ID:", "Input device name:", "Supported events:", "Event: time"]
            .contains(where: line.starts)
        {
            self = .evtest
        } else if line.starts(with: "ndevices:") || line.text.elementsEqual("devices:".utf8) {
            self = .libinput
        } else {
            return nil
        }
    }
}
