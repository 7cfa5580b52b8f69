import CPango

/// One zone's rules, from the GLib that Pango brings. The C library knows only one zone, for the whole process.
package final class TimeZone {
    private let zone: OpaquePointer

    package init?(named name: String) {
        guard let zone = g_time_zone_new_identifier(name) else { return nil }
        self.zone = zone
    }

    deinit { g_time_zone_unref(zone) }

    /// In seconds ahead of UTC, that many seconds after 1970 began.
    package func offset(at moment: Int) -> Int {
        Int(g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, gint64(moment))))
    }
}
