import Foundation

enum JSON: Decodable, Equatable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    init(_ data: Data) throws { self = try JSONDecoder().decode(JSON.self, from: data) }

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            self = .null
        } else if let bool = try? value.decode(Bool.self) {
            self = .bool(bool)
        } else if let number = try? value.decode(Double.self) {
            self = .number(number)
        } else if let string = try? value.decode(String.self) {
            self = .string(string)
        } else if let array = try? value.decode([JSON].self) {
            self = .array(array)
        } else {
            self = .object(try value.decode([String: JSON].self))
        }
    }

    subscript(field: String) -> JSON? {
        guard case .object(let fields) = self else { return nil }
        return fields[field]
    }

    /// What `released` has and this lacks. Added fields and elements are no loss.
    func losses(since released: JSON, comparingValues: Bool, at path: String = "") -> [String] {
        switch (released, self) {
        case (.object(let old), .object(let new)):
            return old.flatMap { name, value in
                new[name]?.losses(since: value, comparingValues: comparingValues, at: "\(path).\(name)")
                    ?? ["\(path).\(name) is gone"]
            }
        case (.array(let old), .array(let new)):
            return old.filter { value in
                !new.contains { $0.losses(since: value, comparingValues: comparingValues).isEmpty }
            }.map { "\(path) has nothing like \($0)" }
        case (.null, _), (.bool, .bool), (.number, .number), (.string, .string):
            if !comparingValues || self == released { return [] }
            fallthrough
        default:
            return ["\(path) was \(released), and is \(self)"]
        }
    }

    /// The fields of that fixture which are gone, or have another type.
    func lostFields(of name: String) throws -> [String] {
        losses(since: try JSON(fixture(name)), comparingValues: false)
    }
}
