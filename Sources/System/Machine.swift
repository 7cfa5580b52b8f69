import CLinux
import Glibc
import Touch

extension Instant {
    /// `CLOCK_MONOTONIC`, which input events and page flips are stamped with too.
    package static var now: Instant {
        var time: timespec = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return Instant(nanoseconds: Int64(time.tv_sec) * 1_000_000_000 + Int64(time.tv_nsec))
    }
}

/// Facts about this computer and this process.
package enum Machine {
    package static var coreCount: Int { max(1, sysconf(CInt(_SC_NPROCESSORS_ONLN))) }
    /// In bytes.
    package static var memory: Int { sysconf(CInt(_SC_PHYS_PAGES)) * sysconf(CInt(_SC_PAGESIZE)) }
    package static var hasAVX2: Bool { pond_has_avx2() != 0 }

    package static func environment(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }
}
