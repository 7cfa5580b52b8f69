import CLinux
import Glibc

/// Stream sockets in the file system.
package enum UnixSocket {
    package static func connect(to path: String) throws(SystemError) -> Descriptor {
        try open(path, flags: 0) { raw, address, length in
            // A daemon that has hung accepts nobody, and the caller should not hang with it.
            var patience: timeval = timeval(tv_sec: 3, tv_usec: 0)
            setsockopt(raw, SOL_SOCKET, SO_SNDTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
            return Glibc.connect(raw, address, length)
        }
    }

    /// Listens with mode 0660. A socket that a crash left behind is replaced; a live one gives `EADDRINUSE`.
    package static func listen(at path: String, group: String) throws(SystemError) -> Descriptor {
        guard (try? connect(to: path)) == nil else { throw SystemError(EADDRINUSE) }
        mkdir(Files.folder(of: path), 0o755)
        var old: stat = stat()
        if lstat(path, &old) == 0 && old.st_mode & S_IFMT == S_IFSOCK { unlink(path) }
        let listener: Descriptor = try open(path, flags: CInt(SOCK_NONBLOCK.rawValue), bind)
        // Nobody can connect before `listen`, so the socket is never open to others.
        try systemCall { chmod(path, 0o660) }
        if geteuid() == 0, let id = getgrnam(group)?.pointee.gr_gid { chown(path, uid_t.max, id) }
        try systemCall { Glibc.listen(listener.raw, 16) }
        return listener
    }

    /// Nil when nobody is waiting. The connection never blocks.
    package static func accept(from listener: Descriptor) -> Descriptor? {
        (try? systemCall { pond_accept(listener.raw) }).map(Descriptor.init(owning:))
    }

    private static func open(
        _ path: String, flags: CInt, _ attach: (CInt, UnsafePointer<sockaddr>, socklen_t) -> CInt
    ) throws(SystemError) -> Descriptor {
        var address: sockaddr_un = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else { throw SystemError(ENAMETOOLONG) }
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
        let type: CInt = CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue) | flags
        let descriptor: Descriptor = Descriptor(owning: try systemCall { socket(AF_UNIX, type, 0) })
        try systemCall {
            withUnsafePointer(to: address) {
                attach(
                    descriptor.raw, UnsafeRawPointer($0).assumingMemoryBound(to: sockaddr.self),
                    socklen_t(MemoryLayout<sockaddr_un>.size))
            }
        }
        return descriptor
    }
}
