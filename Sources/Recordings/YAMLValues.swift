// The few shapes of YAML that `libinput record` writes.
extension YAMLParser {
    /// The next key of the open mapping; nil at its end.
    func key() throws -> String? {
        switch try next() {
        case .scalar(let key): return key
        case .end: return nil
        case .sequence, .mapping: throw unlike("a key is missing")
        }
    }

    func scalar() throws -> String {
        guard case .scalar(let text) = try next() else { throw unlike("a single value belongs here") }
        return text
    }

    /// Enters a sequence or a mapping. False for a key with nothing under it.
    func open(_ kind: Token) throws -> Bool {
        let token = try next()
        guard token == kind || token == .scalar("") || token == .scalar("null") else {
            throw unlike(kind == .sequence ? "a list belongs here" : "keys belong here")
        }
        return token == kind
    }

    /// The rest of the open sequence.
    func numbers(_ counts: ClosedRange<Int>, like form: String) throws -> [Int] {
        var numbers: [Int] = []
        while case let token = try next(), token != .end || numbers.count < counts.lowerBound {
            guard case .scalar(let text) = token, let number = Int(text), numbers.count < counts.upperBound else {
                throw expected(form)
            }
            numbers.append(number)
        }
        return numbers
    }

    func expected(_ form: String) -> any Error { error("expected numbers like '\(form)'. Mend or remove this line.") }
}
