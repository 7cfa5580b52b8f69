/// Messages that wait for the broker to read. A retained one is a state, and has to arrive; any other is soon history.
package struct Backlog {
    private var messages: ArraySlice<Message> = []

    package init() {}

    package mutating func add(_ message: Message) {
        if message.isRetained { messages.removeAll { $0.topic == message.topic } }
        messages.append(message)
    }

    package mutating func next() -> Message? { messages.popFirst() }

    /// Leaves at most one message for each topic.
    package mutating func dropPassing() { messages = ArraySlice(messages.filter(\.isRetained)) }
}
