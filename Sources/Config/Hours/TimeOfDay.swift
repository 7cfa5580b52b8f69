// Times of day, as seconds since midnight.

func twoDigits(_ number: Int) -> Substring { String(100 + number).dropFirst() }

package func clock24(_ time: Int) -> String { "\(twoDigits(time / 3600)):\(twoDigits(time / 60 % 60))" }

package func clock12(_ time: Int) -> String {
    "\((time / 3600 + 11) % 12 + 1):\(twoDigits(time / 60 % 60))\(time < 12 * 3600 ? "am" : "pm")"
}

/// From `21:30`, `21.30`, `21h30`, `7`, `9:30pm`, `7a.m.`, `noon` or `midnight`.
func timeOfDay(_ text: String) -> Int? {
    if let hour = ["midnight": 0, "noon": 12][text] { return hour * 3600 }
    let digits: Substring = text.prefix { $0 != "a" && $0 != "p" }
    let half: String = text.dropFirst(digits.count).filter { $0 != "." }
    let numbers: [Substring] = digits.split { ":.h".contains($0) }
    guard (1...2).contains(numbers.count), numbers.count == 1 || numbers[1].count == 2,
        var hour = UInt8(numbers[0]).map(Int.init),
        let minute = numbers.count == 2 ? UInt8(numbers[1]).map(Int.init) : 0, minute < 60
    else { return nil }
    if !half.isEmpty {
        guard half == "am" || half == "pm", (1...12).contains(hour) else { return nil }
        hour = hour % 12 + (half == "pm" ? 12 : 0)
    }
    return hour * 60 + minute <= 24 * 60 ? (hour * 3600 + minute * 60) % 86400 : nil
}

/// Whether it could be in the morning or in the evening.
func isVague(_ text: String) -> Bool {
    !text.contains("m") && !text.hasPrefix("0") && text != "noon" && (3600..<13 * 3600).contains(timeOfDay(text) ?? 0)
}
