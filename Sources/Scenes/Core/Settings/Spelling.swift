extension String {
    /// A key or a word in its one spelling: lower case, `_` between words, `color` for `colour`.
    package var folded: String {
        lowercased().split { $0 == "_" || $0 == "-" || $0.isWhitespace }
            .map { $0.hasPrefix("colour") ? "color" + $0.dropFirst(6) : String($0) }.joined(separator: "_")
    }

    /// How many letters to add, drop, change or swap to get `other`.
    fileprivate func editDistance(to other: String) -> Int {
        let (left, right): ([UInt8], [UInt8]) = (Array(utf8), Array(other.utf8))
        var rows: [[Int]] = [Array(0...right.count)]
        for i in left.indices {
            var row: [Int] = [i + 1]
            for j in right.indices {
                var best: Int = Swift.min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (left[i] == right[j] ? 0 : 1))
                if i > 0 && j > 0 && left[i] == right[j - 1] && left[i - 1] == right[j] {
                    best = Swift.min(best, rows[i - 1][j - 1] + 1)
                }
                row.append(best)
            }
            rows.append(row)
        }
        return rows[left.count][right.count]
    }
}

extension [String] {
    /// The entry that `text` is most likely a slip for, if any is close.
    package func nearest(to text: String) -> String? {
        let allowance: Int = Swift.min(3, Swift.max(1, (text.utf8.count + 1) / 3))
        return filter { abs($0.utf8.count - text.utf8.count) <= allowance }
            .map { (word: $0, distance: text.editDistance(to: $0)) }
            .filter { $0.distance <= allowance }.min { $0.distance < $1.distance }?.word
    }

    /// "a, b or c".
    package var listed: String {
        count < 2 ? joined() : dropLast().joined(separator: ", ") + " or " + suffix(1).joined()
    }
}
