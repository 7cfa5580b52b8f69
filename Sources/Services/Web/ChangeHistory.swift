import Config
import Scenes
import Touch

/// The latest changes that a phone could have made, whoever made them, so that they can be undone in turn.
struct ChangeHistory {
    private struct Step {
        let before: Configuration
        let keys: [String]
        var time: Instant
    }

    private static let limit: Int = 30
    /// A slider's movements within this time of each other are one change.
    private static let pause: Interval = .milliseconds(800)
    private static let keys: [any AnySetting] = PhoneSettings.all + Profile.keys.filter { !PhoneSettings.allows($0) }

    private var steps: [Step] = []
    private var skipsNext: Bool = false

    /// The keys that undoing would change.
    var last: [String]? { steps.last?.keys }

    mutating func note(_ change: SettingsChange, at now: Instant) {
        defer { skipsNext = false }
        // After a reload, the old choices would stand on files that have changed.
        guard let previous = change.previous else { return steps.removeAll() }
        let changed = Self.keys.filter { previous.settings.text(of: $0) != change.settings.text(of: $0) }
        guard !skipsNext, !changed.isEmpty else { return }
        let keys = changed.map(\.key)
        if let last = steps.last, last.keys == keys, now < last.time + Self.pause, changed[0].shape.range != nil {
            steps[steps.count - 1].time = now
        } else {
            steps = steps.suffix(Self.limit - 1) + [Step(before: previous, keys: keys, time: now)]
        }
    }

    mutating func takeLast() -> Configuration.Choices? {
        skipsNext = !steps.isEmpty
        return steps.popLast().map { Configuration.Choices(of: Self.keys, in: $0.before) }
    }

    mutating func forget(skippingNext: Bool) {
        steps = []
        skipsNext = skippingNext
    }
}
