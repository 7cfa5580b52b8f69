import Scenes
import System

/// Reads opening hours as people write them: days, then their times, again and again. It never guesses.
struct OpeningHoursReader {
    private enum Token: Equatable {
        case days([Int])
        case time(String)
        case dash
        case closed
    }

    private static let words: [String: Token] = {
        var words: [String: Token] = [
            "daily": .days(Array(0..<7)), "everyday": .days(Array(0..<7)), "weekdays": .days(Array(0..<5)),
            "weekday": .days(Array(0..<5)), "weekends": .days([5, 6]), "weekend": .days([5, 6]), "weds": .days([2]),
            "closed": .closed, "off": .closed, "noon": .time("noon"), "midnight": .time("midnight"),
        ]
        for word in ["-", "to", "through", "thru", "till", "until"] { words[word] = .dash }
        for (day, name) in OpeningHours.dayNames.map({ $0.lowercased() + "s" }).enumerated() {
            for length in 2...name.count { words[String(name.prefix(length))] = .days([day]) }
        }
        return words
    }()
    private static let fillers: Set<String> = ["and", "from", "open", "on", "day"]

    private var tokens: ArraySlice<Token> = []

    init(_ text: String) throws {
        var typed = Self.pieces(of: text)[...]
        while let piece = typed.popFirst() {
            let word = piece.lowercased()
            if word.first?.isNumber == true {
                let half = typed.first.map { $0.lowercased().filter { $0 != "." } }
                let hasHalf = half == "am" || half == "pm"
                tokens.append(.time(hasHalf ? word + typed.removeFirst().lowercased() : word))
            } else if word == "all" {
                tokens += [.time("0:00"), .dash, .time("24:00")]
            } else if case let bare = word.filter({ $0 != "." }), !Self.fillers.contains(bare) {
                guard let token = Self.words[bare == "every" ? "daily" : bare] else { throw Self.unknown(piece) }
                tokens.append(token)
            }
        }
    }

    /// Words, numbers and dashes. Punctuation only keeps them apart.
    private static func pieces(of text: String) -> [String] {
        var rest = text[...]
        var pieces: [String] = []
        while let first = rest.first {
            let piece =
                first.isNumber
                ? rest.prefix { $0.isNumber || ":.h".contains($0) }
                : first.isLetter ? rest.prefix { $0.isLetter || $0 == "." } : rest.prefix(1)
            rest = rest.dropFirst(piece.count)
            if "-–—−‑".contains(first) {
                pieces.append("-")
            } else if !first.isWhitespace && !",;:&/+.".contains(first) {
                pieces.append(String(piece))
            }
        }
        return pieces
    }

    private static func unknown(_ word: String) -> ValueError {
        let names = OpeningHours.dayNames.map { String($0.prefix(3)) } + OpeningHours.dayNames
        let guess = (names + ["closed", "daily", "weekdays", "weekends"]).nearest(
            to: word.prefix(1).uppercased() + word.dropFirst().lowercased())
        let cure = guess.map { "Did you mean '\($0)'?" } ?? "Write days and times such as Mon-Fri 9:00-17:00."
        return ValueError("\(word.quoted) is no day or time. \(cure)")
    }

    /// Nil when it makes no sense as a whole.
    mutating func read() throws -> OpeningHours? {
        var spans: [[Range<Int>]] = Array(repeating: [], count: 7)
        var closed: [Int] = []
        // "9am-5pm Mon-Fri" has the times first throughout.
        let timesLead = if case .time = tokens.first { true } else { false }
        while !tokens.isEmpty {
            if tokens.first == .closed {
                tokens.removeFirst()
                guard let days = takeDays() else { return nil }
                closed += days
                continue
            }
            let early = timesLead ? try takeSpans() : []
            guard let days = takeDays() ?? (early.isEmpty || spans.joined().count > 0 ? nil : Array(0..<7)) else {
                return nil
            }
            let times = timesLead ? early : try takeSpans()
            if times.isEmpty {
                guard tokens.popFirst() == .closed else {
                    throw ValueError("\(OpeningHours.dayNames[days[0]]) has no times. Add some, such as 9:00-17:00.")
                }
                closed += days
            }
            for day in days { spans[day] += times }
        }
        for day in closed { spans[day] = [] }
        return spans.joined().isEmpty ? nil : OpeningHours(spans: spans)
    }

    private mutating func takeDays() -> [Int]? {
        var days: [Int] = []
        while case .days(let named) = tokens.first {
            tokens.removeFirst()
            guard tokens.first == .dash, case .days(let last) = tokens.dropFirst().first else {
                days += named
                continue
            }
            tokens.removeFirst(2)
            days += (0...(last[last.count - 1] - named[0] + 7) % 7).map { (named[0] + $0) % 7 }
        }
        // "Sat - 10am-4pm"
        if !days.isEmpty && tokens.first == .dash { tokens.removeFirst() }
        return days.isEmpty ? nil : days
    }

    private mutating func takeSpans() throws -> [Range<Int>] {
        var spans: [Range<Int>] = []
        while case .time(let from) = tokens.first {
            guard tokens.dropFirst().first == .dash, case .time(let to) = tokens.dropFirst(2).first else {
                throw ValueError("\(from.quoted) has no end. Write two times with a dash between: 9:00-17:00.")
            }
            tokens.removeFirst(3)
            spans.append(try Self.span(from: from, to: to))
        }
        return spans
    }

    private static func span(from: String, to: String) throws -> Range<Int> {
        guard let start = timeOfDay(from), let end = timeOfDay(to) else {
            let wrong = timeOfDay(from) == nil ? from : to
            throw ValueError("\(wrong.quoted) is no time of day. Write one such as 9:30, 17:00 or 5pm.")
        }
        let namesHalf = [from, to].contains { $0.contains("m") && $0 != "midnight" }
        let opensVaguely = isVague(from) && (namesHalf || isVague(to) && start >= end)
        // "9am-5" and "09:00-5:00" end in the afternoon far more often than in the next night.
        let endsVaguely = isVague(to) && start >= end && start < 13 * 3600
        guard !opensVaguely && !endsVaguely else {
            throw ValueError(
                "Morning or evening in \(from)-\(to)? Give both times am or pm, or write as in 09:00-17:00.")
        }
        return start..<(end > start ? end : end + CivilTime.day)
    }
}
