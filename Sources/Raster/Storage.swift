/// Zeroed memory, aligned to a cache line, that lives as long as this object.
package final class Storage: @unchecked Sendable {
    package let address: UnsafeMutableRawPointer
    package let byteCount: Int

    package init(byteCount: Int) {
        self.byteCount = byteCount
        address = .allocate(byteCount: byteCount, alignment: 64)
        address.initializeMemory(as: UInt8.self, repeating: 0, count: byteCount)
    }

    deinit { address.deallocate() }
}
