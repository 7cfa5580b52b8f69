import Touch

/// What one screen of a shared pond tells the others of the koi: those that are near it, and those that live there.
package struct KoiReport: Equatable, Sendable {
    package struct Entry: Equatable, Sendable {
        /// Which of the pond's koi it is.
        package var number: Int
        /// The seconds for which it has been on that screen; or, below 0, the points by which it is off it. The screen
        /// with the highest claim is right.
        package var claim: Float
        /// In the whole pond.
        package var position: Fraction
        /// `Koi.bearing` has the meaning of each.
        package var bearing: [Float]

        package init(number: Int, claim: Float, position: Fraction, bearing: [Float]) {
            self.number = number
            self.claim = claim
            self.position = position
            self.bearing = bearing
        }
    }

    package static let koiLimit: Int = 64
    package static let bearingCount: Int = 13

    /// When the koi were so.
    package var time: Instant
    /// That screen in the whole pond, by its top left and bottom right corners.
    package var from: Fraction
    package var to: Fraction
    /// The seconds until the koi leave.
    package var stay: Float
    package var entries: [Entry]

    package init(time: Instant, from: Fraction, to: Fraction, stay: Float, entries: [Entry]) {
        self.time = time
        self.from = from
        self.to = to
        self.stay = stay
        self.entries = entries
    }
}
