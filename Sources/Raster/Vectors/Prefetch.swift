// Swift has no prefetch, and Clang's are macros or built-ins, which it does not import. So this names LLVM's.
@_silgen_name("llvm.prefetch.p0")
@usableFromInline func llvmPrefetch(_ address: UnsafeRawPointer, _ isWrite: Int32, _ locality: Int32, _ isData: Int32)

/// Asks for a cache line without waiting for it. Any address is safe.
@inlinable @inline(__always) func prefetch(_ address: UnsafeRawPointer) {
    // Swift 6.0 crashes on this call when it compiles for arm64 without optimising.
    #if !DEBUG
        llvmPrefetch(address, 0, 3, 1)
    #endif
}
