/// Turns what `evemu-record` or `evtest` prints, live or from a file, into the touches of that one device.
///
/// It reads multitouch panels with and without slots, single-touch panels, pens and mice. Times count from the first
/// event, and positions are fractions of the panel, with no calibration.
public final class TouchReader {
    private struct Lines: ByteSource {
        let next: () throws -> String?

        func read() throws -> [UInt8] { try next().map { Array($0.utf8) + [10] } ?? [] }
    }

    private var file: RecordingFile
    private var decoder: TouchDecoder
    private var contacts: Contacts = Contacts()
    private var firstStamp: Instant?
    private var time: Instant = .zero
    private var isOver: Bool = false
    private var fault: (any Error)?

    /// Reads the device's description, and waits for its first event.
    ///
    /// - Parameters:
    ///   - name: What errors call the input.
    ///   - nextLine: Gives a line at a time, and nil at the end, as `readLine` does.
    /// - Throws: An error whose description names the line, the cause and the cure, if the text is no recording or
    ///   the device makes no touches.
    public init(name: String, nextLine: @escaping () throws -> String?) throws {
        file = try RecordingFile(name: name, source: Lines(next: nextLine))
        guard let device = file.device else { throw file.missingDescription }
        let verdict: Verdict = Verdict(of: device)
        guard let kind = verdict.kind else {
            throw RecordingError(
                file: name, line: 1, message: "this device makes no touches. It is \(verdict.reason). Record another.")
        }
        decoder = TouchDecoder(device: device, kind: kind)
    }

    /// The next touch, or nil after the last. It reads no further than that touch, so live input is never held back.
    ///
    /// Fingers that are still down are lifted at the end of the input, and before a broken line's error is thrown.
    public func next() throws -> Touch? {
        while contacts.touches.isEmpty && !isOver { readEvent() }
        if !contacts.touches.isEmpty { return contacts.touches.removeFirst() }
        if let fault = fault.take() { throw fault }
        return nil
    }

    private func readEvent() {
        do {
            if var event = try file.next() {
                let start: Instant = firstStamp ?? event.time
                (firstStamp, time) = (start, max(time, .zero + (event.time - start)))
                event.time = time
                return decoder.receive(event, into: &contacts)
            }
        } catch {
            fault = error
        }
        isOver = true
        decoder.endAll(at: time, into: &contacts)
    }
}
