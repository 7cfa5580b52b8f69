import Glibc

/// A bounded queue from one thread to another, with a descriptor that is readable while there is mail.
package final class Mailbox<Item>: @unchecked Sendable {
    private let capacity: Int
    private let lock: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private var ends: [CInt] = [-1, -1]
    private var items: [Item] = []

    /// Nil when the process is out of descriptors.
    package init?(capacity: Int) {
        self.capacity = capacity
        pthread_mutex_init(lock, nil)
        let type: CInt = CInt(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
        guard socketpair(AF_UNIX, type, 0, &ends) == 0 else { return nil }
    }

    deinit {
        for end in ends { close(end) }
        lock.deallocate()
    }

    package var bell: CInt { ends[0] }

    /// When the box is full, only what is `essential` gets in.
    package func post(_ item: Item, essential: Bool = false) {
        pthread_mutex_lock(lock)
        let wasEmpty: Bool = items.isEmpty
        if items.count < capacity * (essential ? 2 : 1) { items.append(item) }
        pthread_mutex_unlock(lock)
        if wasEmpty { write(ends[1], [1] as [UInt8], 1) }
    }

    package func takeAll() -> [Item] {
        var rings: (UInt64, UInt64) = (0, 0)
        read(ends[0], &rings, 16)
        var taken: [Item] = []
        pthread_mutex_lock(lock)
        swap(&taken, &items)
        pthread_mutex_unlock(lock)
        return taken
    }
}
