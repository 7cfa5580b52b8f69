import CSystemd
import System
import Touch

/// What a service tells systemd. Without systemd, all of it does nothing.
package enum Systemd {
    package static var isSupervising: Bool { Machine.environment("NOTIFY_SOCKET") != nil }

    /// How long the watchdog waits; nil when there is none.
    package static var watchdogTimeout: Interval? {
        var microseconds: UInt64 = 0
        return sd_watchdog_enabled(0, &microseconds) > 0 ? .seconds(Double(microseconds) / 1e6) : nil
    }

    package static func announceReady() { sd_notify(0, "READY=1") }
    package static func feedWatchdog() { sd_notify(0, "WATCHDOG=1") }
    package static func announce(status: String) { sd_notify(0, "STATUS=" + status.filter { !$0.isNewline }) }
}
