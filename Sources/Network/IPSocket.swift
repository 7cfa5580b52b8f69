import CLinux
import Glibc
import System

/// Sockets on the network. An `address` is numeric, and nil is all of this machine's.
package enum IPSocket {
    package static func listen(on address: String?, port: Int) throws(SystemError) -> Descriptor {
        let listener = try bound(isStream: true, to: address, port: port)
        try systemCall { Glibc.listen(listener.raw, 128) }
        return listener
    }

    static func receive(on address: String?, port: Int) throws(SystemError) -> Descriptor {
        try bound(isStream: false, to: address, port: port)
    }

    /// Its length, and who sent it. Nil when none is waiting.
    static func takeDatagram(from socket: Descriptor, into buffer: inout [UInt8]) -> (length: Int, sender: String)? {
        var length = 0
        let capacity = buffer.count
        let sender = address {
            length = recvfrom(socket.raw, &buffer, capacity, 0, $0, $1)
            return length < 0 ? -1 : 0
        }
        return length < 0 ? nil : (length, sender)
    }

    private static func bound(isStream: Bool, to address: String?, port: Int) throws(SystemError) -> Descriptor {
        guard let address else {
            do { return try bound(isStream: isStream, to: "::", port: port) } catch {
                guard error.code == EAFNOSUPPORT || error.code == EADDRNOTAVAIL else { throw error }
                return try bound(isStream: isStream, to: "0.0.0.0", port: port)
            }
        }
        var hints = addrinfo()
        hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV
        var found: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(address, String(port), &hints, &found) == 0, let found else { throw SystemError(EINVAL) }
        defer { freeaddrinfo(found) }
        let listener = Descriptor(owning: try systemCall { pond_ip_socket(found.pointee.ai_family, isStream) })
        var on: CInt = 1
        var off: CInt = 0
        // Two programs that shared a UDP port would take each other's datagrams.
        if isStream { setsockopt(listener.raw, SOL_SOCKET, SO_REUSEADDR, &on, 4) }
        setsockopt(listener.raw, CInt(IPPROTO_IPV6), IPV6_V6ONLY, &off, 4)
        try systemCall { bind(listener.raw, found.pointee.ai_addr, found.pointee.ai_addrlen) }
        return listener
    }

    /// The addresses at its two ends; empty for one that has gone.
    static func ends(of socket: CInt) -> (own: String, peer: String) {
        (address { getsockname(socket, $0, $1) }, address { getpeername(socket, $0, $1) })
    }

    private static func address(_ ask: (UnsafeMutablePointer<sockaddr>, UnsafeMutablePointer<socklen_t>) -> CInt)
        -> String
    {
        var storage = sockaddr_storage()
        var length = socklen_t(MemoryLayout<sockaddr_storage>.size)
        return withUnsafeMutablePointer(to: &storage) {
            let address = UnsafeMutableRawPointer($0).assumingMemoryBound(to: sockaddr.self)
            return ask(address, &length) == 0 ? numericAddress(address) ?? "" : ""
        }
    }
}
