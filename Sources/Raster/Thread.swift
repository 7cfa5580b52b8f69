import Glibc

private final class Work {
    let body: () -> Void

    init(_ body: @escaping () -> Void) { self.body = body }
}

/// Runs `body` on a new thread, which the caller has to join or detach. Nil when the system refuses one.
package func startThread(_ body: @escaping () -> Void) -> pthread_t? {
    let work: Unmanaged<Work> = .passRetained(Work(body))
    let run: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { address in
        address.map { Unmanaged<Work>.fromOpaque($0).takeRetainedValue() }?.body()
        return nil
    }
    var thread: pthread_t = 0
    guard pthread_create(&thread, nil, run, work.toOpaque()) == 0 else {
        work.release()
        return nil
    }
    return thread
}
