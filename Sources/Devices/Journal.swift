import CSystemd

/// systemd's journal, as far as this user may read it.
package final class Journal {
    /// Bounds the time that a search for rare messages takes.
    private static let searchLimit: Int = 20_000

    private let handle: OpaquePointer

    package init?() {
        var opened: OpaquePointer?
        guard sd_journal_open(&opened, CInt(SD_JOURNAL_LOCAL_ONLY)) >= 0, let opened else { return nil }
        handle = opened
    }

    deinit { sd_journal_close(handle) }

    /// The last messages that have any of the `FIELD=value` pairs, oldest first, each after its seconds since boot.
    package func latest(_ count: Int, matching fields: [String], where isWanted: (String) -> Bool = { _ in true })
        -> [String]
    {
        sd_journal_flush_matches(handle)
        for field in fields {
            sd_journal_add_match(handle, field, field.utf8.count)
            sd_journal_add_disjunction(handle)
        }
        sd_journal_seek_tail(handle)
        var lines: [String] = []
        for _ in 0..<Self.searchLimit {
            guard lines.count < count, sd_journal_previous(handle) > 0 else { break }
            guard let message, isWanted(message) else { continue }
            var microseconds: UInt64 = 0
            var boot = sd_id128_t()
            sd_journal_get_monotonic_usec(handle, &microseconds, &boot)
            lines.append("[\(microseconds / 1_000_000) s] \(message)")
        }
        return lines.reversed()
    }

    private var message: String? {
        var data: UnsafeRawPointer?
        var length = 0
        guard sd_journal_get_data(handle, "MESSAGE", &data, &length) >= 0 else { return nil }
        let field = UnsafeRawBufferPointer(start: data, count: length)
        return String(decoding: field.dropFirst("MESSAGE=".count), as: UTF8.self)
    }
}
