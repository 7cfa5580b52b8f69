import Glibc
import Sound
import System

/// A file of 16-bit stereo sound, whose length is known from the start.
package struct WAVFile {
    /// Six hours. The format counts bytes in 32 bits.
    private static let longest: Double = 21_600

    package let frames: Int
    private let path: String
    private var file: Descriptor?

    /// Refuses a bad path or length at once, before any work, and touches no file until there is sound.
    package init(path: String, seconds: Double) throws(Failure) {
        guard seconds <= Self.longest else {
            throw Failure(badInput: "a WAV file holds six hours at most. Use a --duration of 21600 or less.")
        }
        guard path.lowercased().hasSuffix(".wav") else {
            throw Failure(badInput: "--sound writes a WAV file, and \(path.quoted) is none. End the name in .wav.")
        }
        self.path = path
        frames = Int((seconds * Double(Synthesizer.rate)).rounded())
        guard access(Files.exists(path) ? path : Files.folder(of: path) + "/.", W_OK) == 0 else {
            throw refusal(SystemError())
        }
    }

    /// Left and right in turn.
    package mutating func write(_ samples: ArraySlice<Int16>) throws(Failure) {
        var bytes = file == nil ? header : []
        for sample in samples {
            bytes.append(UInt8(truncatingIfNeeded: sample))
            bytes.append(UInt8(truncatingIfNeeded: sample >> 8))
        }
        do {
            if file == nil { file = try Descriptor(opening: path, O_WRONLY | O_CREAT | O_TRUNC) }
        } catch { throw refusal(error) }
        do { try file?.write(bytes) } catch {
            throw Failure("cannot write \(path): \(error). Make room, or write elsewhere.")
        }
    }

    private var header: [UInt8] {
        func number(_ value: Int, bytes: Int) -> [UInt8] { (0..<bytes).map { UInt8(value >> (8 * $0) & 255) } }
        let parts: [[UInt8]] = [
            Array("RIFF".utf8), number(36 + 4 * frames, bytes: 4), Array("WAVEfmt ".utf8), number(16, bytes: 4),
            // Plain PCM in two channels; frames and bytes a second; bytes a frame and bits a sample.
            number(1, bytes: 2), number(2, bytes: 2), number(Synthesizer.rate, bytes: 4),
            number(4 * Synthesizer.rate, bytes: 4), number(4, bytes: 2), number(16, bytes: 2),
            Array("data".utf8), number(4 * frames, bytes: 4),
        ]
        return Array(parts.joined())
    }

    private func refusal(_ error: SystemError) -> Failure {
        Failure(
            badInput: "cannot write \(path): \(error). Name a file in a folder that exists and that you may write to.")
    }
}
