import CLinux

/// A number that one thread writes and others read, with no lock. A reader also sees all that was written before it.
package final class SharedCount: @unchecked Sendable {
    private let address: UnsafeMutablePointer<Int> = .allocate(capacity: 1)

    package init() { address.initialize(to: 0) }

    deinit { address.deallocate() }

    package var value: Int {
        get { pond_load(address) }
        set { pond_store(address, newValue) }
    }
}
