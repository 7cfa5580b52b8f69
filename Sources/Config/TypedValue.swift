import Raster
import Scenes
import System

/// The value of a line, once its key has settled which `#` starts a colour and which a comment.
struct TypedValue {
    let text: String
    private let key: String
    /// A colour, perhaps mistyped, that is read as the start of a comment and so cuts a list short.
    private let lostColor: Substring?

    init(of entry: IniFile.Entry, key: String) {
        let setting = Catalog.setting(for: key)
        let count = setting?.colorCount ?? .zero
        var words = entry.value.split(separator: " ")
        var rest = entry.comment.split(separator: " ")[...]
        // A list that starts otherwise has always ended at `#abc`, and people's files rely on that.
        let startsShort = (words.first ?? rest.first)?.hexDigits?.count == 3
        while count != .zero, let word = rest.first {
            let isLoneColor = word.resemblesColor && rest.dropFirst().first?.mayFollowColor ?? true
            let isInList = !word.isMarked || (word.resemblesColor && word.contains(where: \.isNumber))
            guard count == .several && startsShort ? isLoneColor || isInList : isLoneColor && words.isEmpty else {
                break
            }
            words.append(rest.removeFirst())
        }
        self.key = setting?.key ?? key
        text = count == .zero ? entry.value : words.joined(separator: " ")
        lostColor = count == .several ? Self.lostColor(in: rest) : nil
    }

    /// Only for a value that is valid.
    var warning: String? {
        guard let lostColor else { return Catalog.warning(key: key, value: text) }
        let cure =
            Color(typed: String(lostColor)).map { "Did you mean #\($0.hex)?" }
            ?? "Did you mean a colour of six hex digits?"
        return
            "\(key) ends before \(lostColor.quoted), which starts a comment. \(cure) If not, put a space after the #."
    }

    private static func lostColor(in comment: ArraySlice<Substring>) -> Substring? {
        guard let word = comment.first, word.resemblesColor, let digits = word.hexDigits else { return nil }
        let next = comment.dropFirst().first
        // `#2024` and `#added later` are remarks.
        if digits.count == 4 { return next?.isColor == true ? word.withoutComma : nil }
        let isNoWord = digits.count > 4 && digits.contains(where: \.isNumber)
        return isNoWord || next?.mayFollowColor ?? true ? word.withoutComma : nil
    }
}

extension Substring {
    fileprivate var withoutComma: Substring { last == "," ? dropLast() : self }

    /// What stands after a `#`, where digits would.
    fileprivate var hexDigits: Substring? { first == "#" ? withoutComma.dropFirst() : nil }

    fileprivate var isMarked: Bool { first == "#" || first == ";" }

    fileprivate var isColor: Bool { Color(typed: String(withoutComma)) != nil }

    /// A `#` and about the right number of hex digits, or six of which one is a slip such as O for 0.
    fileprivate var resemblesColor: Bool {
        guard let digits = hexDigits, (3...8).contains(digits.count) else { return false }
        let slips = digits.filter { !$0.isHexDigit }.count
        return slips == 0 || (slips == 1 && digits.count == 6 && digits.contains(where: \.isNumber))
    }

    /// Another colour or a comment, and not the second word of a remark.
    fileprivate var mayFollowColor: Bool { isMarked || isColor }
}
