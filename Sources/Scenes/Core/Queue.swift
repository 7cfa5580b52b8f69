/// A first-in, first-out list of a fixed capacity. When it is full, a new element pushes out the oldest.
package struct Queue<Element>: RandomAccessCollection {
    /// The standard one allocates for each element, wherever the compiler leaves it generic.
    package struct Iterator: IteratorProtocol {
        fileprivate let queue: Queue
        fileprivate var index: Int = 0

        package mutating func next() -> Element? {
            guard index < queue.endIndex else { return nil }
            index += 1
            return queue[index - 1]
        }
    }

    private let capacity: Int
    private var elements: [Element] = []
    private var head: Int = 0
    package private(set) var endIndex: Int = 0

    package init(capacity: Int) {
        self.capacity = Swift.max(1, capacity)
        elements.reserveCapacity(self.capacity)
    }

    package var startIndex: Int { 0 }

    package subscript(index: Int) -> Element {
        get { elements[place(of: index)] }
        set { elements[place(of: index)] = newValue }
    }

    package func makeIterator() -> Iterator { Iterator(queue: self) }

    package mutating func append(_ element: Element) {
        if endIndex == capacity { removeFirst() }
        if place(of: endIndex) == elements.count { elements.append(element) } else { self[endIndex] = element }
        endIndex += 1
    }

    package mutating func removeFirst() {
        head = place(of: 1)
        endIndex -= 1
    }

    package mutating func removeAll() {
        head = 0
        endIndex = 0
    }

    private func place(of index: Int) -> Int { head + index < capacity ? head + index : head + index - capacity }
}

extension Queue: Sendable where Element: Sendable {}
