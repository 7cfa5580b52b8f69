import Glibc
import Scenes
import System

/// The `web` section.
package enum WebSettings {
    package static let enabled: Setting<Bool> = Setting(
        "web.enabled", .toggle, default: false, "Serves the page for phones. Pairing a phone switches it on.")
    package static let address: Setting<String?> = Setting(
        "web.address", ValueFormat.numericAddress.or("all"), default: nil,
        "The one address of this machine at which the page is served.")
    package static let port: Setting<Int> = Setting("web.port", .count(1...65535), default: 7663, "The page's port.")

    package static let feature: NetworkFeature = NetworkFeature(
        title: "The page for phones", section: "web", words: ["http", "listen", "bind", "addr"])

    package static let all: [any AnySetting] = [enabled, address, port]
}

extension ValueFormat where Value == String {
    static var numericAddress: Self {
        Self(
            allowed: "an IP address such as 192.168.1.20",
            read: { text in
                var bytes = [UInt8](repeating: 0, count: 16)
                var spelled = [CChar](repeating: 0, count: 64)
                let family = text.contains(":") ? AF_INET6 : AF_INET
                guard inet_pton(family, text, &bytes) == 1, inet_ntop(family, bytes, &spelled, 64) != nil else {
                    return nil
                }
                return String(decoding: spelled.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
            }, spell: { $0 })
    }

    /// A name from the system's list, which can lead to no other file.
    static var timeZone: Self {
        Self(
            allowed: "a time zone such as Europe/Paris",
            read: { text in
                let isName = text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/_+-".contains($0)) }
                guard isName, text.first != "/", text.count < 64,
                    let file = try? Files.read("/usr/share/zoneinfo/" + text, limit: 1 << 18)
                else { return nil }
                return file.starts(with: "TZif".utf8) ? text : nil
            }, spell: { $0 })
    }
}
