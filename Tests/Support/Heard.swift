import Glibc

/// Stereo sound at 48 kHz, and measures of it. Levels are in decibels of full scale, and times in seconds.
package struct Heard: Equatable {
    private static let rate: Double = 48_000

    package let left: [Double]
    package let right: [Double]

    /// Left and right in turn.
    package init(_ samples: [Int16]) {
        left = stride(from: 0, to: samples.count, by: 2).map { Double(samples[$0]) / 32768 }
        right = stride(from: 1, to: samples.count, by: 2).map { Double(samples[$0]) / 32768 }
    }

    private init(left: [Double], right: [Double]) {
        self.left = left
        self.right = right
    }

    package subscript(time: Range<Double>) -> Heard {
        let frames = (Int(time.lowerBound * Self.rate)..<Int(time.upperBound * Self.rate)).clamped(to: left.indices)
        return Heard(left: Array(left[frames]), right: Array(right[frames]))
    }

    package var peak: Double { 20 * log10((left + right).reduce(0) { max($0, abs($1)) }) }
    package var level: Double { 10 * log10(Self.power(left + right)) }
    /// How much louder the left is than the right.
    package var balance: Double { 10 * log10(Self.power(left) / Self.power(right)) }

    /// When the first sample over −60 dB comes.
    package var onset: Double? {
        left.indices.first { max(abs(left[$0]), abs(right[$0])) > 0.001 }.map { Double($0) / Self.rate }
    }

    /// The greatest fourth difference. It takes 46 dB or more off all below 2 kHz, and makes a step three times larger.
    package var click: Double {
        let differences = [left, right].flatMap { channel in
            (0..<4).reduce(channel) { values, _ in zip(values.dropFirst(), values).map { $0 - $1 } }
        }
        return 20 * log10(differences.reduce(0) { max($0, abs($1)) })
    }

    /// Integrated loudness in LUFS, by ITU-R BS.1770.
    package var loudness: Double {
        let weighted = [left, right].map { channel in
            let shelved = Self.filter(
                channel,
                by: [1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585])
            return Self.filter(shelved, by: [1, -2, 1, -1.99004745483398, 0.99007225036621])
        }
        let blocks = stride(from: 0, through: left.count - 19_200, by: 4800).map { start in
            weighted.reduce(0) { $0 + Self.power(Array($1[start..<start + 19_200])) }
        }
        func mean(above gate: Double) -> Double {
            let kept = blocks.filter { -0.691 + 10 * log10($0) > gate }
            return -0.691 + 10 * log10(kept.reduce(0, +) / Double(kept.count))
        }
        return mean(above: max(-70, mean(above: -70) - 10))
    }

    /// The amplitude of a sine of that frequency in the left channel, through a Hann window.
    package func level(at frequency: Double) -> Double {
        let coupling = 2 * cos(2 * .pi * frequency / Self.rate)
        var last = 0.0
        var before = 0.0
        for (index, sample) in left.enumerated() {
            let share = Double(index) / Double(left.count)
            let next = sample * (1 - cos(2 * .pi * share)) + coupling * last - before
            before = last
            last = next
        }
        let square = last * last + before * before - coupling * last * before
        return 20 * log10(2 * square.squareRoot() / Double(left.count))
    }

    /// The strongest frequency from 110 Hz to 7 kHz, to a quarter of a tone.
    package var pitch: Double {
        (0...144).map { 110 * pow(2, Double($0) / 24) }.map { ($0, level(at: $0)) }.max { $0.1 < $1.1 }?.0 ?? 0
    }

    private static func power(_ values: [Double]) -> Double { values.reduce(0) { $0 + $1 * $1 } / Double(values.count) }

    /// A biquad, with the terms b0, b1, b2, a1 and a2.
    private static func filter(_ values: [Double], by terms: [Double]) -> [Double] {
        var first = 0.0
        var second = 0.0
        return values.map { value in
            let result = terms[0] * value + first
            first = terms[1] * value - terms[3] * result + second
            second = terms[2] * value - terms[4] * result
            return result
        }
    }
}
