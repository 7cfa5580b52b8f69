import Glibc

/// Work that comes in numbered pieces. It is an object so that handing it over allocates nothing.
package protocol Job: AnyObject {
    /// `worker` is below `Workers.count`, and no two pieces run at once with the same one.
    func perform(piece: Int, worker: Int)
}

/// Threads that share out jobs, and sleep between them. The caller is one of them.
package final class Workers: Sendable {
    /// The threads hold only this, so that letting go of `Workers` ends them.
    private final class Queue: @unchecked Sendable {
        let lock: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
        let workArrived: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
        let workFinished: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
        var job: (any Job)?
        /// Each worker has a run of neighbouring pieces, so that from job to job it meets rows that are in its cache.
        var waiting: [Range<Int>]
        var sharers: Int = 0
        var unfinished: Int = 0
        var lastWorker: Int = 0
        var isClosed: Bool = false

        init(workerCount: Int) {
            waiting = Array(repeating: 0..<0, count: workerCount)
            pthread_mutex_init(lock, nil)
            pthread_cond_init(workArrived, nil)
            pthread_cond_init(workFinished, nil)
        }

        deinit {
            lock.deallocate()
            workArrived.deallocate()
            workFinished.deallocate()
        }

        private func hasWork(for worker: Int) -> Bool { worker < sharers && waiting.contains { !$0.isEmpty } }

        /// A worker that has finished its own run helps with the longest, from the far end.
        private func take(worker: Int) -> Int? {
            guard hasWork(for: worker) else { return nil }
            if let piece = waiting[worker].popFirst() { return piece }
            var longest = worker
            for other in waiting.indices where waiting[other].count > waiting[longest].count { longest = other }
            return waiting[longest].popLast()
        }

        /// Call with the lock held.
        func drain(worker: Int) {
            while let job, let piece = take(worker: worker) {
                pthread_mutex_unlock(lock)
                job.perform(piece: piece, worker: worker)
                pthread_mutex_lock(lock)
                unfinished -= 1
                if unfinished == 0 { pthread_cond_signal(workFinished) }
            }
        }

        /// Call with the lock held. A frame's jobs follow each other sooner than a core wakes, so sleep is put off.
        func wait(on signal: UnsafeMutablePointer<pthread_cond_t>, until isOver: () -> Bool) {
            guard !isOver() else { return }
            let bedtime = ContinuousClock.now + .microseconds(200)
            repeat {
                pthread_mutex_unlock(lock)
                // The pause leaves the lock to the threads that are working.
                let nextLook = ContinuousClock.now + .microseconds(5)
                while ContinuousClock.now < nextLook {}
                pthread_mutex_lock(lock)
            } while !isOver() && ContinuousClock.now < bedtime
            while !isOver() { pthread_cond_wait(signal, lock) }
        }

        func serve() {
            pthread_mutex_lock(lock)
            lastWorker += 1
            let worker: Int = lastWorker
            while !isClosed {
                drain(worker: worker)
                wait(on: workArrived) { isClosed || hasWork(for: worker) }
            }
            pthread_mutex_unlock(lock)
        }
    }

    private let queue: Queue
    private let threads: [pthread_t]

    package var count: Int { threads.count + 1 }

    /// There may be fewer than `count` if the system refuses a thread.
    package init(count: Int) {
        queue = Queue(workerCount: max(1, count))
        threads = (1..<max(1, count)).compactMap { [queue] _ in startThread(queue.serve) }
    }

    deinit {
        pthread_mutex_lock(queue.lock)
        queue.isClosed = true
        pthread_cond_broadcast(queue.workArrived)
        pthread_mutex_unlock(queue.lock)
        for thread in threads { pthread_join(thread, nil) }
    }

    /// Returns when every piece is done. A small job is quicker `alone` than with threads that have to wake.
    package func run(_ job: any Job, pieces: Int, alone: Bool = false) {
        pthread_mutex_lock(queue.lock)
        queue.job = job
        queue.unfinished = pieces
        queue.sharers = alone ? 1 : count
        for worker in 0..<queue.sharers { queue.waiting[worker] = (0..<pieces).piece(worker, of: queue.sharers) }
        if !alone { pthread_cond_broadcast(queue.workArrived) }
        queue.drain(worker: 0)
        queue.wait(on: queue.workFinished) { queue.unfinished == 0 }
        queue.job = nil
        pthread_mutex_unlock(queue.lock)
    }
}
