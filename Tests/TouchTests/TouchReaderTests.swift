import Support
import Testing
import Touch

@Suite struct TouchReaderTests {
    private static let drag: String = DeviceDescription.slotted.recording(
        [.trackingID: 5, .contactX: 250, .contactY: 500], [.contactX: 750])

    private func reader(of text: String, afterLast: @escaping () -> Void = {}) throws -> TouchReader {
        var lines: ArraySlice<Substring> = text.split(separator: "\n", omittingEmptySubsequences: false).dropLast()
        return try TouchReader(name: "panel") {
            if lines.isEmpty { afterLast() }
            return lines.popFirst().map(String.init)
        }
    }

    @Test func aTouchComesWithoutWaitingForTheNextLine() throws {
        var hasWaited: Bool = false
        let reader: TouchReader = try reader(of: "\n" + Self.drag) { hasWaited = true }
        let (start, end): (Fraction, Fraction) = (Fraction(x: 0.25, y: 0.5), Fraction(x: 0.75, y: 0.5))
        #expect(try reader.next() == Touch(time: .zero, phase: .began, id: 1, position: start))
        #expect(try reader.next() == Touch(time: Instant(seconds: 0.01), phase: .moved, id: 1, position: end))
        #expect(!hasWaited)
        #expect(try reader.next()?.phase == .ended)
        #expect(try reader.next() == nil)
    }

    @Test func aBrokenLineLiftsTheFingersAndThenThrows() throws {
        let reader: TouchReader = try reader(of: Self.drag + "nonsense\n")
        #expect(try (0..<3).map { _ in try reader.next()?.phase } == [.began, .moved, .ended])
        #expect(throws: RecordingError.self) { try reader.next() }
        #expect(try reader.next() == nil)
    }

    @Test func aKeyboardIsRefusedWithTheReason() {
        #expect {
            try reader(of: DeviceDescription([.keyA], []).recording([.keyA: 1]))
        } throws: {
            "\($0)" == "panel:1: this device makes no touches. It is a keyboard. Record another."
        }
    }
}
