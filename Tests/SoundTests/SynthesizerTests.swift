import Glibc
import Scenes
import Sound
import Support
import Testing
import Touch

private func hum(_ frequency: Float, amplitude: Float) -> Cue {
    var note = Note()
    note.frequencies[0] = frequency
    note.amplitudes[0] = amplitude
    note.attack = 0.02
    return .note(note, at: .zero)
}

/// Rounding to 16 bits alone reaches −72 dB, and cutting off the faintest of these hums would reach −25.
private let clickLimit: Double = -65

@Test func aStolenVoiceFadesWithoutAClick() {
    let heard = synthesize((0..<60).map { ($0, hum(200 + 10 * Float($0), amplitude: 0.02)) }, steps: 90)
    let left = (0..<60).filter { heard[1.3..<1.8].level(at: 200 + 10 * Double($0)) > -45 }
    #expect(left.count == 24)
    #expect(heard.click < clickLimit)
}

@Test func theVolumeMovesWithoutAClickAndWhatWasMutedStaysGone() {
    let gains: [(step: Int, cue: Cue)] = [(10, 0.1), (30, 1), (31, 0.3), (40, 0), (70, 1)].map {
        ($0, .mix(Mix(gain: $1, room: $1)))
    }
    let heard = synthesize([(0, hum(220, amplitude: 0.5))] + gains, steps: 90)
    #expect(abs(heard[0.1..<0.2].level - heard[0.5..<0.6].level - 20) < 3)
    #expect(heard[1.2..<1.8].peak == -.infinity)
    #expect(heard.click < clickLimit)
}

@Test func theLimiterHoldsThePeaksWithoutClipping() {
    let heard = synthesize((0..<8).map { ($0, hum(220 + 17 * Float($0), amplitude: 0.6)) }, steps: 50)
    #expect((-2.5 ..< -1.9).contains(heard.peak))
    #expect(heard.click < -40)
}

@Test func aPartialTooHighToPlayIsLeftOut() {
    #expect(synthesize([(0, hum(30_000, amplitude: 0.5))], steps: 5).peak == -.infinity)
}

@Test func aNoteWaitsForItsTimeAndAStaleOneIsDropped() {
    let note = Voice.kalimba.note(frequency: 440, shade: 1)
    #expect(abs((synthesize([(0, .note(note, at: Instant(seconds: 0.03)))], steps: 5).onset ?? 0) - 0.031) < 0.001)
    #expect(synthesize([(0, .note(note, at: Instant(seconds: -2)))], steps: 5).onset == nil)
}

@Test func theRoomFallsBy60DecibelsInAboutTwoSeconds() {
    let drop = Cue.note(Voice.water.note(frequency: 660, shade: 1), at: .zero)
    let heard = synthesize([(0, .mix(Mix(gain: 1, room: 1))), (0, drop)], steps: 100)
    #expect((24...32).contains(heard[0.5..<1].level - heard[1.5..<2].level))
}

@Test func steadyPartialsAgreeWithTheirFormula() {
    var random = SeededRandom(seed: 7)
    // The synthesizer's first random number is the note's phase.
    var twin = SeededRandom(seed: 1)
    let phase = Double(twin.float())
    for count in 1...8 {
        var note = Note()
        for partial in 0..<count {
            note.frequencies[partial] = random.float(in: 100...17_000)
            note.amplitudes[partial] = random.float(in: 0.02...0.1)
            note.decays[partial] = random.float(in: 0...100)
        }
        let heard = synthesize([(0, .note(note, at: .zero))], steps: 1)
        var worst = 0.0
        // After the attack. The limiter holds one block back.
        for frame in 200..<960 {
            let time = Double(frame - Block.frames) / 48_000
            var sum = 0.0
            for partial in 0..<count {
                let level = Double(note.amplitudes[partial]) * exp(-Double(note.decays[partial]) * time)
                let turns = phase + Double(note.frequencies[partial]) * time
                sum += level * sin(2 * Double.pi * turns)
            }
            worst = max(worst, abs(heard.left[frame] - sum / 2.0.squareRoot()))
        }
        #expect(worst < 1e-4)
    }
}

@Test func theSineKernelAgreesWithItsFormula() {
    var random = SeededRandom(seed: 5)
    for _ in 0..<200 {
        let phase = random.float()
        let step = random.float(in: 0...0.4)
        let bend = random.float(in: 0...1e-4)
        var block = Block()
        block.addSine(phase: phase, step: step, bend: bend, from: 1, to: 0.5, left: 1, right: 0.25)
        let errors = (0..<Block.frames).map { (frame: Int) -> Double in
            let count = Double(frame)
            let turns = Double(phase) + Double(step) * count + Double(bend) * count * count
            let value = sin(2 * .pi * turns) * (1 - 0.5 * count / Double(Block.frames))
            let right = Double(block.samples[frame + Block.frames])
            return max(abs(Double(block.samples[frame]) - value), abs(right - value / 4))
        }
        #expect(errors.allSatisfy { $0 < 3e-5 })
    }
}
