import CLinux
import Glibc

/// A bounded queue from other threads to one, with a descriptor that is readable while there is mail.
package final class Mailbox<Item: Sendable>: @unchecked Sendable {
    package let bell: Descriptor
    private let capacity: Int
    private let lock: UnsafeMutablePointer<pthread_mutex_t>
    private var items: [Item] = []
    /// The reader's own. The two change places, so that neither is allocated again.
    private var taken: [Item] = []

    package init(capacity: Int) throws(SystemError) {
        bell = Descriptor(owning: try systemCall { eventfd(0, CInt(EFD_CLOEXEC | EFD_NONBLOCK)) })
        self.capacity = capacity
        lock = .allocate(capacity: 1)
        pthread_mutex_init(lock, nil)
    }

    deinit { lock.deallocate() }

    /// When the box is full, only what is `essential` gets in.
    package func post(_ item: Item, essential: Bool = false) {
        pthread_mutex_lock(lock)
        let wasEmpty = items.isEmpty
        if items.count < capacity * (essential ? 2 : 1) { items.append(item) }
        pthread_mutex_unlock(lock)
        if wasEmpty { eventfd_write(bell.raw, 1) }
    }

    package func takeAll(_ receive: (Item) -> Void) {
        var rings: UInt64 = 0
        _ = bell.read(into: &rings)
        pthread_mutex_lock(lock)
        swap(&taken, &items)
        pthread_mutex_unlock(lock)
        // By index, as an iterator over a generic array allocates for each item.
        for index in 0..<taken.count { receive(taken[index]) }
        taken.removeAll(keepingCapacity: true)
    }

    /// Sleeps until there is mail, `other` is ready, or the time is up. A negative time is never.
    package func wait(milliseconds: CInt, or other: pollfd = pollfd(fd: -1, events: 0, revents: 0)) {
        var watched = [pollfd(fd: bell.raw, events: Int16(POLLIN), revents: 0), other]
        poll(&watched, 2, milliseconds)
    }
}
