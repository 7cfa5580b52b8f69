import Touch

/// A queue for each share of a scene, so that one's crowd pushes out nothing of another's.
struct SharedQueues<Element> {
    private var queues: [Queue<Element>]

    init(capacity: Int) { queues = (0..<Touch.Share.count).map { _ in Queue(capacity: capacity) } }

    var shares: Range<Int> { 0..<Touch.Share.count }
    var count: Int { shares.reduce(0) { $0 + queues[$1].count } }
    var isEmpty: Bool { count == 0 }

    subscript(share: Int) -> Queue<Element> {
        _read { yield queues[share] }
        _modify { yield &queues[share] }
    }

    /// How many of `limit` a share may have: what the others leave, and never less than an equal part.
    func room(of share: Int, within limit: Int) -> Int {
        let others = shares.reduce(0) { $0 + ($1 == share || queues[$1].isEmpty ? 0 : 1) }
        return max(limit / (others + 1), limit - (count - queues[share].count))
    }
}
