/// Does slow work in order and drops none of it, on a thread that exists only while there is some.
package final class WorkQueue: Sendable {
    package typealias Work = @Sendable () -> Void

    private struct State {
        var waiting: [Work] = []
        var isRunning: Bool = false
    }

    private let state: Locked<State> = Locked(State())

    package init() {}

    package func add(_ work: @escaping Work) {
        let needsThread = state.use { state in
            state.waiting.append(work)
            defer { state.isRunning = true }
            return !state.isRunning
        }
        guard needsThread else { return }
        do { try detachThread(nice: 19) { self.drain() } } catch { drain() }
    }

    private func drain() {
        while let work = next() { work() }
    }

    private func next() -> Work? {
        state.use { state in
            state.isRunning = !state.waiting.isEmpty
            return state.isRunning ? state.waiting.removeFirst() : nil
        }
    }
}
