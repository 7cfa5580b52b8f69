/// Why a text is no value of a setting, worded to follow "`key` cannot be `text`: ".
package struct ValueError: Error, Equatable, CustomStringConvertible {
    package let cure: String

    package init(_ cure: String) { self.cure = cure }

    package var description: String { cure }
}

/// How many colours a setting holds, which decides whether a `#` in its line starts a comment.
package enum ColorCount: Sendable {
    case zero
    case one
    case several
}

/// How one kind of value is read, and its one spelling.
package struct ValueFormat<Value: Sendable>: Sendable {
    /// What is allowed, such as "a number from 0 to 1".
    package let allowed: String
    package let read: @Sendable (String) throws -> Value?
    package let spell: @Sendable (Value) -> String
    /// For a text that is valid but probably not meant: how it is read, the likely value, and how to confirm it.
    package let doubt: @Sendable (String) -> String?
    package let colorCount: ColorCount
    package let shape: ValueShape

    /// `read` returns nil for a value that is not `allowed`, and throws a `ValueError` when it can say more.
    package init(
        allowed: String, read: @escaping @Sendable (String) throws -> Value?,
        spell: @escaping @Sendable (Value) -> String, doubt: @escaping @Sendable (String) -> String? = { _ in nil },
        colorCount: ColorCount = .zero, shape: ValueShape = ValueShape(.text)
    ) {
        self.allowed = allowed
        self.read = read
        self.spell = spell
        self.doubt = doubt
        self.colorCount = colorCount
        self.shape = shape
    }
}

/// A setting of any type, for parsing, listing and the reference.
package protocol AnySetting: Sendable {
    /// `section.name`.
    var key: String { get }
    var help: String { get }
    var allowed: String { get }
    var defaultText: String { get }
    var colorCount: ColorCount { get }
    var shape: ValueShape { get }
    /// The one spelling of `text`. Throws a `ValueError`.
    func canonical(_ text: String) throws -> String
    /// Throws a `ValueError`.
    func assign(_ text: String, in settings: inout Settings) throws
    /// Why a valid `text` is probably not meant, worded to follow "`key` `text` ".
    func doubt(about text: String) -> String?
}

/// The one declaration of a setting: its key, default, range and help.
package struct Setting<Value: Sendable>: AnySetting {
    package let key: String
    package let format: ValueFormat<Value>
    package let defaultValue: Value
    package let help: String

    package init(_ key: String, _ format: ValueFormat<Value>, default defaultValue: Value, _ help: String) {
        (self.key, self.format, self.defaultValue, self.help) = (key, format, defaultValue, help)
    }

    package var allowed: String { format.allowed }
    package var defaultText: String { format.spell(defaultValue) }
    package var colorCount: ColorCount { format.colorCount }
    package var shape: ValueShape { format.shape }

    package func doubt(about text: String) -> String? { format.doubt(text) }

    package func canonical(_ text: String) throws -> String { format.spell(try read(text)) }
    package func assign(_ text: String, in settings: inout Settings) throws { settings[self] = try read(text) }

    private func read(_ text: String) throws -> Value {
        guard let value = try format.read(text) else { throw ValueError("Use \(allowed).") }
        return value
    }
}

/// The values in force, parsed when they are set. A setting that was never set has its default.
package struct Settings: Equatable, Sendable {
    /// An object, so that reading a value allocates nothing.
    private final class Parsed<Value: Sendable>: Sendable {
        let value: Value

        init(_ value: Value) { self.value = value }
    }

    /// Each value in its one spelling, by key.
    package private(set) var texts: [String: String] = [:]
    private var values: [String: any AnyObject & Sendable] = [:]

    package init() {}

    package static func == (left: Settings, right: Settings) -> Bool { left.texts == right.texts }

    package subscript<Value>(setting: Setting<Value>) -> Value {
        get {
            guard let parsed = values[setting.key] as? Parsed<Value> else { return setting.defaultValue }
            return parsed.value
        }
        set {
            texts[setting.key] = setting.format.spell(newValue)
            values[setting.key] = Parsed(newValue)
        }
    }

    package func text(of setting: any AnySetting) -> String { texts[setting.key] ?? setting.defaultText }

    /// Gives the chosen preset's values to the keys that are not set, and to those that it `overrides`. Returns them.
    @discardableResult package mutating func applyPreset(overrides: (String) -> Bool = { _ in false }) -> [String] {
        let values = self[GeneralSettings.preset].values.filter { key, _ in texts[key] == nil || overrides(key) }
        for setting in SceneList.settings { try? values[setting.key].map { try setting.assign($0, in: &self) } }
        return Array(values.keys)
    }
}
