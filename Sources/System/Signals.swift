import CLinux
import Glibc

/// Signals as something to read, so that the event loop handles them between frames.
package final class Signals {
    package let descriptor: Descriptor

    /// Make this before any thread: threads inherit the mask, and one without it would take the signal.
    package init(_ numbers: [CInt]) throws(SystemError) {
        var set: sigset_t = sigset_t()
        sigemptyset(&set)
        for number in numbers { sigaddset(&set, number) }
        pthread_sigmask(SIG_BLOCK, &set, nil)
        descriptor = Descriptor(owning: try systemCall { signalfd(-1, &set, CInt(SFD_CLOEXEC | SFD_NONBLOCK)) })
    }

    package func next() -> CInt? {
        var info: signalfd_siginfo = signalfd_siginfo()
        return descriptor.read(into: &info) ? CInt(info.ssi_signo) : nil
    }
}
