// Writing evemu's format, so that `pond` and `evemu-play` can both replay a bug report.

private func padded(_ number: some BinaryInteger, to width: Int, radix: Int = 16) -> String {
    let digits: String = String(number, radix: radix)
    return String(repeating: "0", count: max(0, width - digits.count)) + digits
}

/// A bit mask, eight bytes a line.
private func maskLines(prefix: String, bits: Set<Int>) -> [String] {
    (0...(bits.max() ?? 0) / 64).map { line in
        let bytes: [String] = (0..<8).map { byte in
            padded((0..<8).reduce(0) { bits.contains(line * 64 + byte * 8 + $1) ? $0 | 1 << $1 : $0 }, to: 2)
        }
        return ([prefix] + bytes).joined(separator: " ")
    }
}

extension DeviceDescription {
    package var recordingText: String {
        let all: Set<EventCode> = codes.union(axes.keys)
        let types: Set<Int> = Set(all.map { Int($0.type) })
        var lines: [String] = [
            "# EVEMU 1.2",
            "N: " + String(identity.name.map { $0.isNewline ? " " : $0 }),
            "I: " + [bus, identity.vendor, identity.product, 0].map { padded($0, to: 4) }.joined(separator: " "),
        ]
        lines += maskLines(prefix: "P:", bits: Set(properties.map(\.rawValue)))
        lines += maskLines(prefix: "B: 00", bits: types.union([0]))
        for type in types.sorted() {
            lines += maskLines(
                prefix: "B: " + padded(type, to: 2), bits: Set(all.filter { $0.type == type }.map { Int($0.number) }))
        }
        for (code, axis) in axes.sorted(by: { $0.key.number < $1.key.number }) {
            lines.append("A: \(padded(code.number, to: 2)) \(axis.minimum) \(axis.maximum) 0 0 \(axis.resolution)")
        }
        return lines.joined(separator: "\n") + "\n"
    }
}

extension InputEvent {
    package var recordingText: String {
        let microseconds: Int64 = max(0, time.nanoseconds) / 1000
        let stamp: String = "\(microseconds / 1_000_000).\(padded(microseconds % 1_000_000, to: 6, radix: 10))"
        return "E: \(stamp) \(padded(code.type, to: 4)) \(padded(code.number, to: 4)) \(value)\n"
    }
}
