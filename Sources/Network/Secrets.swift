import CGnuTLS
import Glibc
import System

/// What cannot be guessed, and what it is recognised by.
package enum Secrets {
    /// Up to 256 from the kernel. It never waits: just after boot, it may throw `EAGAIN`.
    package static func randomBytes(_ count: Int) throws(SystemError) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        guard try systemCall({ getrandom(&bytes, count, UInt32(GRND_NONBLOCK)) }) == count else {
            throw SystemError(EAGAIN)
        }
        return bytes
    }

    /// Nil when GnuTLS refuses to work, so that no two texts can ever pass for the same.
    package static func sha256(_ text: String) -> String? {
        var digest = [UInt8](repeating: 0, count: 32)
        let bytes = Array(text.utf8)
        return gnutls_hash_fast(GNUTLS_DIG_SHA256, bytes, bytes.count, &digest) == 0 ? hex(digest) : nil
    }

    package static func hex(_ bytes: [UInt8]) -> String {
        bytes.map { String(Int($0) | 0x100, radix: 16).dropFirst() }.joined()
    }
}
