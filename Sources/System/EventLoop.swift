import CLinux
import Glibc
import Touch

/// One thread's wait for descriptors and for a moment in time. Waiting allocates nothing.
package final class EventLoop {
    /// The handler is called for as long as this lives.
    package final class Watch {
        fileprivate let handler: () -> Void
        private let loop: EventLoop
        private let raw: CInt
        /// Keeps the descriptor open until it has left the loop.
        private let owner: AnyObject
        private let token: UInt64

        fileprivate init(loop: EventLoop, raw: CInt, owner: AnyObject, handler: @escaping () -> Void) {
            (self.loop, self.raw, self.owner, self.handler) = (loop, raw, owner, handler)
            loop.lastToken += 1
            token = loop.lastToken
            loop.watches[token] = Unmanaged.passUnretained(self)
            loop.register(raw, token: token)
        }

        deinit {
            epoll_ctl(loop.epoll.raw, EPOLL_CTL_DEL, raw, nil)
            loop.watches[token] = nil
        }
    }

    private let epoll: Descriptor
    private let timer: Descriptor
    private var watches: [UInt64: Unmanaged<Watch>] = [:]
    private var lastToken: UInt64 = 0
    private var ready: [epoll_event] = [epoll_event](repeating: epoll_event(), count: 64)

    package init() throws(SystemError) {
        epoll = Descriptor(owning: try systemCall { epoll_create1(CInt(EPOLL_CLOEXEC)) })
        timer = Descriptor(owning: try systemCall { timerfd_create(CLOCK_MONOTONIC, CInt(TFD_CLOEXEC | TFD_NONBLOCK)) })
        register(timer.raw, token: 0)
    }

    private func register(_ raw: CInt, token: UInt64) {
        var event: epoll_event = epoll_event(events: EPOLLIN.rawValue, data: epoll_data_t(u64: token))
        epoll_ctl(epoll.raw, EPOLL_CTL_ADD, raw, &event)
    }

    /// Calls `handler` whenever there is something to read.
    package func watch(_ descriptor: Descriptor, _ handler: @escaping () -> Void) -> Watch {
        Watch(loop: self, raw: descriptor.raw, owner: descriptor, handler: handler)
    }

    /// Sleeps until something happens or `deadline` comes (nil is never), and runs the handlers that are due.
    package func wait(until deadline: Instant?) {
        // A time of 0 disarms the timer, and setting it clears an earlier expiry.
        let nanoseconds: Int = deadline.map { max(1, Int($0.nanoseconds)) } ?? 0
        var setting: itimerspec = itimerspec()
        setting.it_value = timespec(tv_sec: nanoseconds / 1_000_000_000, tv_nsec: nanoseconds % 1_000_000_000)
        timerfd_settime(timer.raw, CInt(TFD_TIMER_ABSTIME), &setting, nil)
        let capacity: CInt = CInt(ready.count)
        for index in 0..<max(0, Int(epoll_wait(epoll.raw, &ready, capacity, -1))) {
            // An earlier handler may have ended this watch, and a handler may end its own.
            let handler: (() -> Void)? = watches[ready[index].data.u64]?.takeUnretainedValue().handler
            handler?()
        }
    }
}
