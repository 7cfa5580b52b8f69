import Touch

/// Where and how to connect. It has no `description` on purpose: it holds a password.
package struct Broker: Equatable, Sendable {
    package var host: String
    package var port: Int
    package var username: String?
    package var password: String?
    package var usesTLS: Bool = false
    /// Nil for the system's authorities.
    package var caFile: String?
    /// What the broker publishes for us when the connection ends.
    package var will: Message?
    package var subscriptions: [Subscription] = []
    /// False once the broker has said that it keeps no retained messages.
    var retains: Bool = true

    package init(host: String, port: Int) { (self.host, self.port) = (host, port) }

    package mutating func admits(topic: String, byteCount: Int, at now: Instant) -> Bool {
        subscriptions.firstIndex { $0.topic == topic }.map { subscriptions[$0].admits(byteCount: byteCount, at: now) }
            ?? false
    }
}

package struct Message: Equatable, Sendable {
    package static let sizeLimit: Int = 64 * 1024

    package let topic: String
    package let payload: [UInt8]
    /// On a message received: it was stored by the broker some time ago, and was not sent just now.
    package let isRetained: Bool

    package init(topic: String, payload: [UInt8], isRetained: Bool = false) {
        (self.topic, self.payload, self.isRetained) = (topic, payload, isRetained)
    }

    package init(topic: String, text: String, isRetained: Bool = false) {
        self.init(topic: topic, payload: Array(text.utf8), isRetained: isRetained)
    }

    package var text: String { String(decoding: payload, as: UTF8.self) }
}

/// One topic, with its own allowance, so that a flood on it starves no other.
package struct Subscription: Equatable, Sendable {
    package let topic: String
    private let sizeLimit: Int
    private var allowance: Allowance

    package init(topic: String, perSecond: Double, sizeLimit: Int) {
        (self.topic, self.sizeLimit, allowance) = (
            topic, sizeLimit, Allowance(perSecond: perSecond, burst: max(5, perSecond / 10))
        )
    }

    /// A long message counts as one for each 250 bytes, since it takes that much longer to read.
    package mutating func admits(byteCount: Int, at now: Instant) -> Bool {
        byteCount <= sizeLimit && allowance.take(max(1, Double(byteCount) / 250), at: now)
    }
}
