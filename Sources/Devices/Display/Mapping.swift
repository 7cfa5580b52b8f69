import Glibc
import System

/// A screen's memory, mapped into this process.
final class Mapping {
    let address: UnsafeMutableRawPointer
    private let length: Int

    init(_ descriptor: Descriptor, length: Int, offset: Int) throws(SystemError) {
        guard let address = mmap(nil, length, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor.raw, offset),
            address != MAP_FAILED
        else { throw SystemError() }
        (self.address, self.length) = (address, length)
    }

    deinit { munmap(address, length) }
}

extension String {
    /// From a C structure's fixed array of characters.
    init(fixed characters: some BitwiseCopyable) {
        self = withUnsafeBytes(of: characters) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    }
}
