import Engine
import Raster
import Support
import Testing
import Touch

private let crooked: TouchMatrix = TouchMatrix(0.02, -0.8, 0.9, 0.85, 0.01, 0.05)

private func outcome(rotation: Rotation = .upright, touching: (Int, Fraction) -> Fraction) -> CalibrationSession
    .Outcome?
{
    let session: CalibrationSession = CalibrationSession(rotation: rotation, start: .zero)
    for (index, target) in CalibrationSession.targets.enumerated() {
        // Each touch bounces once.
        for (id, phase) in [(0, Touch.Phase.began), (0, .ended), (1, .began), (1, .ended)] {
            session.receive(
                Touch(
                    time: Instant(seconds: Double(2 * index + 2)), phase: phase, id: 2 * index + id,
                    position: touching(index, target)),
                from: DeviceIdentity(name: "Panel"))
        }
    }
    return session.outcome
}

@Test(arguments: Rotation.allCases) func calibrationUndoesACrookedPanelAtAnyRotation(rotation: Rotation) {
    guard case .fitted(_, let matrix, _) = outcome(rotation: rotation, touching: { crooked.applied(to: $1) }) else {
        Issue.record("refused")
        return
    }
    let place: Fraction = Fraction(x: 0.2, y: 0.7)
    #expect(
        crooked.then(matrix).then(TouchMatrix(undoingQuarterTurns: rotation.rawValue / 90)).applied(to: place).distance(
            to: place) < 1e-9)
}

@Test func aShakyHandIsAcceptedAndAMissOrALineIsNot() {
    func isFitted(_ touching: (Int, Fraction) -> Fraction) -> Bool {
        if case .fitted = outcome(touching: touching) { true } else { false }
    }
    #expect(isFitted { Fraction(x: $1.x + ($0 % 2 == 0 ? 0.012 : -0.012), y: $1.y) })
    for missed in 0..<5 { #expect(!isFitted { Fraction(x: $1.x + ($0 == missed ? 0.1 : 0), y: $1.y) }) }
    #expect(!isFitted { index, _ in Fraction(x: Double(index) / 5, y: Double(index) / 5) })
}

@Test func calibrationGivesUpAfterAMinuteWithoutATouch() {
    let session: CalibrationSession = CalibrationSession(rotation: .upright, start: .zero)
    session.attend(at: Instant(seconds: 59))
    #expect(session.outcome == nil)
    session.attend(at: Instant(seconds: 60))
    #expect(session.outcome != nil)
}
