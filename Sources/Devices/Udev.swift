import CUdev
import Glibc
import System

/// A device node, as udev knows it.
package struct UdevDevice: Equatable, Sendable {
    package let node: String
    /// Its folder in sysfs, which is new each time an input device is plugged in.
    package let systemPath: String
    package let properties: [String: String]

    package init(node: String, systemPath: String, properties: [String: String]) {
        self.node = node
        self.systemPath = systemPath
        self.properties = properties
    }
}

package enum Udev {
    /// The devices whose names match the glob, in their natural order.
    package static func devices(subsystem: String, named pattern: String) -> [UdevDevice] {
        guard let context = udev_new() else { return [] }
        defer { udev_unref(context) }
        guard let search = udev_enumerate_new(context) else { return [] }
        defer { udev_enumerate_unref(search) }
        udev_enumerate_add_match_subsystem(search, subsystem)
        udev_enumerate_add_match_sysname(search, pattern)
        udev_enumerate_scan_devices(search)
        let hasRules: Bool = Files.exists("/run/udev/control")
        let devices: [UdevDevice] = entries(from: udev_enumerate_get_list_entry(search)).compactMap { path, _ in
            guard let device = udev_device_new_from_syspath(context, path) else { return nil }
            defer { udev_device_unref(device) }
            // Until its rules have run, a device has the wrong permissions and no calibration. An event follows.
            guard let node = udev_device_get_devnode(device), !hasRules || udev_device_get_is_initialized(device) > 0
            else { return nil }
            let properties: [(String, String)] = entries(from: udev_device_get_properties_list_entry(device))
            return UdevDevice(node: String(cString: node), systemPath: path, properties: Dictionary(properties) { $1 })
        }
        return devices.sorted { ($0.node.count, $0.node) < ($1.node.count, $1.node) }
    }

    private static func entries(from first: OpaquePointer?) -> [(String, String)] {
        guard let first else { return [] }
        return sequence(first: first, next: udev_list_entry_get_next).map { entry in
            (
                String(cString: udev_list_entry_get_name(entry)),
                udev_list_entry_get_value(entry).map { String(cString: $0) } ?? ""
            )
        }
    }
}

/// Tells when devices of some subsystems come, go or change.
package final class Hotplug {
    private let context: OpaquePointer
    private let monitor: OpaquePointer
    private var watch: EventLoop.Watch?

    /// Nil when udev's events are out of reach. Without `hearsChanges`, only coming and going count.
    package init?(subsystems: [String], hearsChanges: Bool = true, loop: EventLoop, onChange: @escaping () -> Void) {
        guard let context = udev_new() else { return nil }
        guard let monitor = udev_monitor_new_from_netlink(context, "udev") else {
            udev_unref(context)
            return nil
        }
        (self.context, self.monitor) = (context, monitor)
        for subsystem in subsystems { udev_monitor_filter_add_match_subsystem_devtype(monitor, subsystem, nil) }
        guard udev_monitor_enable_receiving(monitor) >= 0 else { return nil }
        watch = loop.watch(Descriptor(owning: fcntl(udev_monitor_get_fd(monitor), F_DUPFD_CLOEXEC, 0))) {
            // The events are only a reason to look again, so losing some does no harm.
            var hasNews: Bool = hearsChanges
            for _ in 0..<256 {
                guard let device = udev_monitor_receive_device(monitor) else { break }
                hasNews = hasNews || udev_device_get_action(device).map { strcmp($0, "change") != 0 } ?? true
                udev_device_unref(device)
            }
            if hasNews { onChange() }
        }
    }

    deinit {
        watch = nil
        udev_monitor_unref(monitor)
        udev_unref(context)
    }
}
