import Glibc
import System

/// Finds the program that keeps a card from us.
package enum DisplayHolder {
    /// Without root other processes' files are hidden, but their names are not.
    private static let usualHolders: Set<String> = [
        "plymouthd", "Xorg", "labwc", "wayfire", "weston", "sway", "cage", "gnome-shell", "kwin_wayland", "kodi.bin",
        "modetest",
    ]

    package static func find(of card: String) -> (name: String, process: Int)? {
        let others: [(name: String, process: Int)] = Files.names(in: "/proc").compactMap { Int($0) }
            .filter { $0 != 1 && $0 != Int(getpid()) }
            .compactMap { process in Files.text("/proc/\(process)/comm").map { ($0, process) } }
            .filter { $0.name != "systemd-logind" }
        let holder: (name: String, process: Int)? = others.first { _, process in
            Files.names(in: "/proc/\(process)/fd").contains { Files.resolved("/proc/\(process)/fd/\($0)") == card }
        }
        return holder
            ?? others.first { name, process in
                // Of Pond's own commands, only the daemon keeps a card.
                name == "pond"
                    ? Files.text("/proc/\(process)/cmdline")?.split(separator: "\0").dropFirst().first == "run"
                    : usualHolders.contains(name)
            }
    }
}
