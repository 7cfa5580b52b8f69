import Config
import Glibc
import Scenes
import System

/// Saves the state off the frame thread, since an SD card can take seconds to sync.
final class StateService {
    private let folder: String?
    private let errands: BackgroundThread
    private var waiting: [(serial: Int, done: (String?, Bool) -> Void)] = []
    private var serial: Int = 0
    /// What is on the disk, with the warning that went with it. Writing it again would only wear the card.
    private var written: (state: SavedState, warning: String?)?

    init(folder: String?, loop: EventLoop) throws(SystemError) {
        self.folder = folder
        errands = try BackgroundThread(loop: loop)
    }

    /// `done` gets a warning if the state will not outlast a reboot, and whether it was written at all.
    func save(_ state: SavedState, done: @escaping (_ warning: String?, _ isWritten: Bool) -> Void) {
        guard let folder else {
            return done(
                "this lasts until Pond stops: with --config, nothing is saved unless --state names a folder.", false)
        }
        if let written, written.state == state, waiting.isEmpty { return done(written.warning, true) }
        serial += 1
        let mine: Int = serial
        waiting = waiting.suffix(63) + [(mine, done)]
        errands.run { [self] in
            var (warning, isWritten): (String?, Bool) = (nil, true)
            do throws(SystemError) {
                try state.save(in: folder)
                if Files.isVolatile(folder) {
                    warning =
                        "\(folder) is on an overlay or in memory, so this is lost at reboot. To keep it, put it in /boot/firmware/pond.conf."
                }
            } catch {
                let cure: String = error.code == ENOSPC ? "Free some space" : "Make the folder writable"
                (warning, isWritten) = (
                    "cannot save in \(folder): \(error). The change applies until Pond stops. \(cure), and try again.",
                    false
                )
            }
            return { [self] in
                written = isWritten ? (state, warning) : nil
                // A later state holds the earlier ones, whose saves were skipped.
                while let first = waiting.first, first.serial <= mine { waiting.removeFirst().done(warning, isWritten) }
            }
        }
    }

    func finish() { errands.finishAll() }
}
