extension UnsafeMutableRawPointer {
    /// `storeBytes` goes through the stack in some compilers; this is always one unaligned store.
    @inlinable @inline(__always) package func storeUnaligned<Value: BitwiseCopyable>(_ value: Value) {
        withUnsafePointer(to: value) { copyMemory(from: $0, byteCount: MemoryLayout<Value>.size) }
    }
}
