import Glibc
import Raster

/// Runs slow work so that it holds up no frame.
package protocol BackgroundWork: AnyObject {
    /// `work` runs elsewhere, and what it returns runs back on the caller's thread.
    /// One runs at a time, and of those that wait only the latest is kept.
    func run(_ work: @escaping () -> () -> Void)
}

/// Errands on a thread that exists only while there is one to run.
package final class BackgroundThread: BackgroundWork {
    private final class Errand {
        let work: () -> () -> Void
        let doorbell: Descriptor
        var finish: () -> Void = {}

        init(work: @escaping () -> () -> Void, doorbell: Descriptor) { (self.work, self.doorbell) = (work, doorbell) }

        func perform() {
            finish = work()
            try? doorbell.write([1])
        }
    }

    private let bell: Descriptor
    private let doorbell: Descriptor
    private var watch: EventLoop.Watch?
    private var running: (errand: Errand, thread: pthread_t?)?
    private var waiting: Errand?

    package init(loop: EventLoop) throws(SystemError) {
        (bell, doorbell) = try Descriptor.pipe()
        // `finishAll` may answer the bell after the loop has seen it ring, and the loop must not then wait for another.
        _ = fcntl(bell.raw, F_SETFL, O_NONBLOCK)
        watch = loop.watch(bell) { [unowned self] in
            if (try? bell.read(upTo: 1)) != nil { finishOne() }
        }
    }

    package func run(_ work: @escaping () -> () -> Void) {
        waiting = Errand(work: work, doorbell: doorbell)
        startNext()
    }

    /// Waits for all that has been asked for.
    package func finishAll() {
        while running != nil { finishOne() }
    }

    private func startNext() {
        guard running == nil, let errand = waiting.take() else { return }
        let thread: pthread_t? = startThread {
            // On Linux this lowers only the calling thread, so that frames come first.
            setpriority(.init(PRIO_PROCESS.rawValue), 0, 10)
            errand.perform()
        }
        if thread == nil { errand.perform() }
        running = (errand, thread)
    }

    private func finishOne() {
        guard let (errand, thread) = running.take() else { return }
        if let thread { pthread_join(thread, nil) }
        _ = try? bell.read(upTo: 1)
        errand.finish()
        startNext()
    }
}

extension Descriptor {
    package static func pipe() throws(SystemError) -> (reading: Descriptor, writing: Descriptor) {
        var ends: [CInt] = [-1, -1]
        try systemCall { Glibc.pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (Descriptor(owning: ends[0]), Descriptor(owning: ends[1]))
    }
}
