import Touch

/// What the composer tells the synthesizer. It holds no reference, so it crosses to the audio thread as plain bytes.
package enum Cue: Equatable, Sendable {
    case note(Note, at: Instant)
    /// That finger no longer keeps its note singing.
    case release(finger: Int)
    case releaseAll
    case mix(Mix)
}

/// The levels that the synthesizer glides to, each from 0 to 1.
package struct Mix: Equatable, Sendable {
    package static let silent: Mix = Mix(gain: 0)

    package var gain: Float
    package var room: Float
    package var brook: Float
    package var rain: Float

    package init(gain: Float, room: Float = 0, brook: Float = 0, rain: Float = 0) {
        self.gain = gain
        self.room = room
        self.brook = brook
        self.rain = rain
    }

    package var hasAmbience: Bool { brook > 0 || rain > 0 }
}
