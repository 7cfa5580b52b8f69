import Glibc
import Media
import Raster
import System

/// Where rendered pictures go: a PNG file, a PPM file, or PPMs on standard output.
package struct PictureOutput {
    package let path: String
    private var file: Descriptor?

    /// Refuses a bad path at once, before any work, and touches no file until there is a picture.
    package init(path: String) throws(Failure) {
        self.path = path
        if path == "-" {
            guard !Descriptor.standardOutput.isTerminal else {
                throw Failure(badInput: "--out - writes binary pictures. Pipe it to a program, or name a .png file.")
            }
            file = .standardOutput
            return
        }
        guard isPNG || path.lowercased().hasSuffix(".ppm") else {
            throw Failure(badInput: "cannot tell the format of \(path.quoted). End the name in .png or .ppm, or use -.")
        }
        guard access(Files.exists(path) ? path : Files.folder(of: path) + "/.", W_OK) == 0 else {
            throw refusal(SystemError())
        }
    }

    /// A PNG holds one picture; PPMs can follow one another.
    package var isPNG: Bool { path.lowercased().hasSuffix(".png") }

    package mutating func write(_ picture: Picture) throws(Failure) {
        guard let bytes = isPNG ? picture.png : picture.ppm else {
            throw Failure("out of memory while encoding \(path). Try a smaller --size.")
        }
        do {
            if file == nil { file = try Descriptor(opening: path, O_WRONLY | O_CREAT | O_TRUNC) }
        } catch { throw refusal(error) }
        do { try file?.write(bytes) } catch {
            if error.code == EPIPE { exit(0) }
            throw Failure("cannot write \(path == "-" ? "the output" : path): \(error). Make room, or write elsewhere.")
        }
    }

    private func refusal(_ error: SystemError) -> Failure {
        Failure(
            badInput: "cannot write \(path): \(error). Name a file in a folder that exists and that you may write to.")
    }
}
