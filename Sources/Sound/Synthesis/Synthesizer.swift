import Scenes
import Touch

/// Turns cues into samples. It has no clock and no device, and once made it allocates nothing.
package struct Synthesizer {
    /// Frames a second. A frame is a left sample and a right one.
    package static let rate: Int = 48_000
    /// In seconds. A note that is later than this no longer belongs to anything on the screen.
    private static let lateness: Double = 1
    /// In seconds. No note waits longer, whatever its time says.
    private static let foresight: Double = 0.25

    private var notes: Choir = Choir(limit: 24)
    private var background: Choir = Choir(limit: 80)
    private var brook: Bubbles = Bubbles(.brook)
    private var rain: Bubbles = Bubbles(.rain)
    private var room: Room = Room()
    private var limiter: Limiter = Limiter()
    private var gain: Glide = Glide(seconds: 0.04)
    private var block: Block = Block()
    private var random: SeededRandom
    private var quantizer: Quantizer

    /// With `dithers`, even silence has a step of noise in it, which keeps a television from dozing off.
    package init(seed: UInt64, dithers: Bool = false) {
        random = SeededRandom(seed: seed)
        quantizer = Quantizer(dithers: dithers)
    }

    /// Whether it will stay silent until the next cue.
    package var isSilent: Bool {
        gain.isOff
            || notes.isEmpty && background.isEmpty && brook.level.isOff && rain.level.isOff && room.isSilent
                && limiter.isSilent
    }

    /// `now` is the time of the next frame to be rendered.
    package mutating func receive(_ cue: Cue, at now: Instant) {
        switch cue {
        case .note(let note, let time):
            let wait = (time - now).seconds
            guard wait > -Self.lateness, !gain.isOff else { return }
            let blocks = Int((max(0, min(wait, Self.foresight)) / Double(Block.seconds)).rounded())
            // Ten fingers on one note would otherwise add up in step.
            let phase = random.float()
            guard note.isBackground else { return notes.start(note, wait: blocks, phase: phase) }
            background.start(note, wait: blocks, phase: phase)
        case .release(let finger): notes.release(finger: finger)
        case .releaseAll: notes.release(finger: nil)
        case .mix(let mix):
            let wasSilent = notes.isEmpty && background.isEmpty && room.isSilent && limiter.isSilent
            gain.target = mix.gain
            room.level.target = mix.room
            brook.level.target = mix.brook
            rain.level.target = mix.rain
            guard wasSilent else { return }
            gain.arrive()
            room.level.arrive()
        }
    }

    /// Fills `samples` with left and right in turn. They have to be a whole number of blocks.
    package mutating func render(into samples: inout [Int16]) {
        for start in stride(from: 0, to: samples.count, by: 2 * Block.frames) {
            block.clear()
            if !isSilent { fillBlock() }
            quantizer.write(block, to: &samples, at: start)
        }
    }

    private mutating func fillBlock() {
        brook.start(in: &background, random: &random)
        rain.start(in: &background, random: &random)
        notes.add(to: &block)
        background.add(to: &block)
        room.answer(&block)
        limiter.pass(&block)
        let before = gain.value
        gain.advance()
        block.scale(from: before, to: gain.value)
        guard gain.isOff else { return }
        // What was muted does not come back with the volume.
        notes.clear()
        background.clear()
        room.clear()
        limiter.clear()
    }
}
