import Scenes
import System

package struct Option: Sendable {
    package let name: String
    /// What the value is called in the help; nil for a flag. One that ends in `…` takes several.
    package let value: String?
    package let help: String

    package init(_ name: String, _ value: String? = nil, _ help: String) {
        (self.name, self.value, self.help) = (name, value, help)
    }
}

/// A command's words, sorted into options and operands.
package struct Arguments {
    private let command: any Subcommand.Type
    private var given: [(name: String, value: String)] = []
    private var rest: [String] = []

    package init(_ words: ArraySlice<String>, for command: any Subcommand.Type) throws {
        self.command = command
        var words: ArraySlice<String> = words
        while let word = words.popFirst() {
            if word == "--" { break }
            guard Self.looksLikeOption(word) else {
                rest.append(word)
                continue
            }
            let option: Option = try self.option(named: String(word.prefix { $0 != "=" }))
            var values: [String] = word.contains("=") ? [String(word.drop { $0 != "=" }.dropFirst())] : []
            guard let kind = option.value else {
                guard values.isEmpty else { throw Failure(badInput: "\(option.name) takes no value. Give it alone.") }
                given.append((option.name, ""))
                continue
            }
            while let next = words.first, !Self.looksLikeOption(next), values.isEmpty || kind.hasSuffix("…") {
                values.append(words.removeFirst())
            }
            guard !values.isEmpty else {
                throw Failure(badInput: "\(option.name) needs a value: \(option.name) \(kind).")
            }
            given += values.map { (option.name, $0) }
        }
        rest += words
    }

    private static func looksLikeOption(_ word: String) -> Bool {
        word.hasPrefix("-") && word.count > 1 && !(word.dropFirst().first?.isNumber ?? false)
    }

    private func option(named name: String) throws -> Option {
        if let option = command.options.first(where: { $0.name == name }) { return option }
        let guess: String? = command.options.map(\.name).nearest(to: name)
        throw Failure(
            badInput: "\(command.name) has no option \(name.quoted). "
                + (guess.map { "Did you mean '\($0)'?" } ?? "'\(command.invocation) --help' lists them."))
    }

    package func operands(atMost limit: Int = .max) throws -> [String] {
        guard rest.count > limit else { return rest }
        throw Failure(badInput: "did not expect \(rest[limit].quoted). Usage: \(command.invocation) \(command.usage)")
    }

    /// Every use of any of these options, in the order given.
    package func uses(of options: Option...) -> [(name: String, value: String)] {
        given.filter { use in options.contains { $0.name == use.name } }
    }

    package func has(_ option: Option) -> Bool { !uses(of: option).isEmpty }
    package func values(_ option: Option) -> [String] { uses(of: option).map(\.value) }
    package func text(_ option: Option) -> String? { values(option).last }

    package func value<Value>(_ option: Option, _ format: ValueFormat<Value>) throws -> Value? {
        guard let text = text(option) else { return nil }
        do {
            guard let value = try format.read(text) else { throw ValueError("Use \(format.allowed).") }
            return value
        } catch let error as ValueError {
            throw Failure(badInput: "\(option.name) cannot be \(text.quoted). \(error.cure)")
        }
    }

    package func missing(_ what: String) -> Failure {
        Failure(badInput: "\(command.name) needs \(what). For example: \(command.example)")
    }
}
