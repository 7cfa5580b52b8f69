import Scenes
import System

/// A line, or a whole file, that could not be taken, and what it may have been meant for.
package struct Mistake: Equatable, Sendable {
    package let file: String
    /// Nil when none of the file could be read.
    package let line: Int?
    package let message: String
    /// The keys that it resembles. With none, it could be for any.
    private var guesses: [String] = []
    private var section: String = ""
    private var name: String = ""

    init(file: String, message: String) {
        self.file = file
        self.message = message
        line = nil
    }

    /// `typed` is the key as it was written, with its section.
    init(file: String, line: Int, typed: String, message: String) {
        self.file = file
        self.line = line
        self.message = "\(file):\(line): \(message)"
        let parts = typed.split(separator: ".", omittingEmptySubsequences: false).map { String($0).folded }
        section = parts.count > 1 ? parts[0] : ""
        name = parts.suffix(1).joined()
        guesses = Catalog.keys(resembling: name, in: section)
    }

    var place: String { line.map { "\(file):\($0)" } ?? file }

    func resembles(_ key: String) -> Bool { guesses.contains(key) }
    func couldBe(for key: String) -> Bool { guesses.isEmpty || resembles(key) }

    func couldBe(for feature: NetworkFeature) -> Bool {
        if line == nil || Catalog.sections.nearest(to: section) == feature.section { return true }
        if guesses.contains(where: { $0.hasPrefix(feature.section + ".") }) { return true }
        if ([feature.section] + feature.words).contains(where: (section + " " + name).mentions) { return true }
        return guesses.isEmpty && !section.isEmpty && Catalog.sections.nearest(to: section) == nil
    }
}

/// Something that talks to other machines. A line that was meant to protect it may be the one that was mistyped, so
/// it stays off while any such line is in doubt.
package struct NetworkFeature: Sendable {
    let title: String
    let section: String
    /// What other programs call its settings.
    let words: [String]
}

extension Catalog {
    /// A likeness within the section that was named rules out those in the others.
    fileprivate static func keys(resembling name: String, in section: String) -> [String] {
        if let known = setting(for: section + "." + name) { return [known.key] }
        let alike = all.filter { [$0.name].nearest(to: name) != nil }
        let neighbors = alike.filter { $0.section == section }
        return (neighbors.isEmpty ? alike : neighbors).map(\.key)
    }
}
