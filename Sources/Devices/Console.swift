import CLinux
import Glibc
import System

/// The virtual terminal under the pond: it shows nothing and takes no keys, until this is let go.
package final class Console {
    /// The kernel asks for the screen with the first, and gives it back with the second.
    package static let releaseSignal: CInt = SIGUSR1
    package static let acquireSignal: CInt = SIGUSR2
    /// The hidden command that `guardAgainstKill` runs.
    package static let restoreCommand: String = "restore-console"

    package let number: Int
    private let terminal: Descriptor
    private let keyboardMode: CInt
    private var lifeline: Descriptor?

    /// True under the service, and when started from a login on the screen itself.
    package static var isStandardInput: Bool { number(of: Descriptor(owning: dup(STDIN_FILENO))) != nil }

    private static func number(of terminal: Descriptor) -> Int? {
        let device: dev_t = terminal.status.st_rdev
        let minor: Int = Int(gnu_dev_minor(device))
        return gnu_dev_major(device) == 4 && (1...63).contains(minor) ? minor : nil
    }

    /// Takes standard input's terminal, or else the one in front. Nil on a machine with no virtual terminals.
    package init?() throws(SystemError) {
        if Self.isStandardInput {
            terminal = Descriptor(owning: fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
        } else {
            guard let name = Files.text("/sys/class/tty/tty0/active") else { return nil }
            terminal = try Descriptor(opening: "/dev/" + name, O_RDWR)
        }
        number = Self.number(of: terminal) ?? 0
        var mode: CInt = 0
        try terminal.control(KDGKBMODE, &mode)
        keyboardMode = mode == K_OFF ? K_UNICODE : mode
        // While a driver changes hands the kernel shows the console's last picture, which should be blank.
        try? terminal.write("\u{1B}[H\u{1B}[2J\u{1B}[?25l")
        try terminal.control(KDSETMODE, value: KD_GRAPHICS)
        var switching: vt_mode = vt_mode()
        switching.mode = .init(VT_PROCESS)
        (switching.relsig, switching.acqsig) = (Int16(Self.releaseSignal), Int16(Self.acquireSignal))
        try? terminal.control(VT_SETMODE, &switching)
    }

    deinit {
        Self.restore(terminal, keyboardMode: keyboardMode)
        try? lifeline?.write("\n")
    }

    /// From here on the kernel acts on no key, not even Ctrl+C or Ctrl+Alt+F2.
    package func muteKeyboard() { try? terminal.control(KDSKBMODE, value: K_OFF) }

    package var isInFront: Bool {
        var state: vt_stat = vt_stat()
        return (try? terminal.control(VT_GETSTATE, &state)) == nil || Int(state.v_active) == number
    }

    package func switchTo(terminal other: Int) { try? terminal.control(VT_ACTIVATE, value: CInt(other)) }
    package func confirmRelease() { try? terminal.control(VT_RELDISP, value: 1) }
    package func confirmAcquire() { try? terminal.control(VT_RELDISP, value: VT_ACKACQ) }

    /// Leaves a shell waiting on a pipe, which restores the console if this process dies without doing so.
    /// systemd does that itself for the service.
    package func guardAgainstKill() {
        guard let (reading, writing) = try? Descriptor.pipe(), let program = Files.resolved("/proc/self/exe") else {
            return
        }
        var actions: posix_spawn_file_actions_t = posix_spawn_file_actions_t()
        var attributes: posix_spawnattr_t = posix_spawnattr_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawn_file_actions_adddup2(&actions, reading.raw, STDIN_FILENO)
        posix_spawn_file_actions_adddup2(&actions, terminal.raw, STDOUT_FILENO)
        posix_spawnattr_init(&attributes)
        // A group of its own, and no "pond" among its words, keep it out of the way of whatever kills this process.
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP))
        let script: String = "trap '' HUP TTOU; read -r _ || exec \"$PROGRAM\" \(Self.restoreCommand)"
        let environment: [String] = [
            "PROGRAM=" + program, "LD_LIBRARY_PATH=" + (Machine.environment("LD_LIBRARY_PATH") ?? ""),
        ]
        let lists: [[UnsafeMutablePointer<CChar>?]] = [["sh", "-c", script], environment].map {
            $0.map { strdup($0) } + [nil]
        }
        var child: pid_t = 0
        if posix_spawn(&child, "/bin/sh", &actions, &attributes, lists[0], lists[1]) == 0 { lifeline = writing }
        for text in lists.joined() { free(text) }
        posix_spawn_file_actions_destroy(&actions)
        posix_spawnattr_destroy(&attributes)
    }

    package static func restore(_ terminal: Descriptor, keyboardMode: CInt? = nil) {
        var switching: vt_mode = vt_mode()
        try? terminal.control(VT_SETMODE, &switching)
        try? terminal.control(KDSKBMODE, value: keyboardMode ?? K_UNICODE)
        try? terminal.control(KDSETMODE, value: KD_TEXT)
        tcflush(terminal.raw, TCIFLUSH)
        try? terminal.write("\u{1B}[?25h")
    }
}
