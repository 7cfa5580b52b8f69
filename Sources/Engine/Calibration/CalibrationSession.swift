import Media
import Raster
import Scenes
import System
import Touch

/// Shows targets one after another, and fits a matrix to where the panel says they were touched.
package final class CalibrationSession: Drawing {
    package enum Outcome: Equatable {
        case fitted(DeviceIdentity, TouchMatrix, worstError: Double)
        case refused(String)
    }

    /// In the picture. The middle one exposes a slip that four corners alone could absorb.
    package static let targets: [Fraction] = [(0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88), (0.5, 0.5)]
        .map(Fraction.init)
    private static let patience: Interval = .seconds(60)

    package private(set) var outcome: Outcome?
    package private(set) var deadline: Instant
    package private(set) var samples: [Fraction] = []
    private(set) var hasChanged: Bool = true
    private let rotation: Rotation
    private var device: DeviceIdentity?
    private var contact: (id: Int, positions: Queue<Fraction>)?
    private var rings: [Ring] = []
    private var label: Label?

    package init(rotation: Rotation, start: Instant) { (self.rotation, deadline) = (rotation, start + Self.patience) }

    /// Positions have to be the panel's own, with no matrix applied.
    package func receive(_ touch: Touch, from source: DeviceIdentity) {
        guard outcome == nil, source == device ?? source else { return }
        if touch.phase == .began && contact == nil { (contact, device) = ((touch.id, Queue(capacity: 64)), source) }
        guard contact?.id == touch.id else { return }
        contact?.positions.append(touch.panelPosition ?? touch.position)
        guard touch.phase == .ended, let positions = contact.take()?.positions else { return }
        // A resistive panel's first and last readings are wild.
        let sample: Fraction = Fraction(x: positions.map(\.x).percentile(0.5), y: positions.map(\.y).percentile(0.5))
        let isBounce: Bool =
            touch.time - (deadline - Self.patience) < .seconds(1)
            && samples.last.map { $0.distance(to: sample) < 0.02 } == true
        guard !isBounce else { return }
        samples.append(sample)
        (deadline, hasChanged) = (touch.time + Self.patience, true)
        if samples.count == Self.targets.count { outcome = fit(source) }
    }

    package func attend(at now: Instant) {
        if outcome == nil && now >= deadline {
            outcome = .refused(
                "no touch came for a minute, so nothing was changed. 'pond touches' shows whether the panel works.")
        }
    }

    private func fit(_ device: DeviceIdentity) -> Outcome {
        let toPanel: TouchMatrix = TouchMatrix(undoingQuarterTurns: 4 - rotation.rawValue / 90)
        guard let fit = CalibrationFit(touches: samples, targets: Self.targets.map(toPanel.applied)), fit.isAcceptable
        else {
            return .refused(
                "those touches do not fit the targets, so nothing was changed. Try again, with one finger on each centre."
            )
        }
        return .fitted(device, fit.matrix, worstError: fit.worstError)
    }

    func prepare(on stage: Stage, changes: inout Damage) {
        guard hasChanged || label == nil else { return }
        hasChanged = false
        changes.addEverything()
        let step: Int = min(samples.count, Self.targets.count - 1)
        let center: PixelPoint = PixelPoint(
            x: Float(Self.targets[step].x) * Float(stage.size.width),
            y: Float(Self.targets[step].y) * Float(stage.size.height))
        let shapes: [(radius: Float, width: Float, opacity: Float)] = [
            (2, 5, 1), (14, 2.5, 0.9), (27, 2, 0.5), (40, 2, 0.22),
        ]
        rings = shapes.map {
            Ring(
                center: center, radius: $0.radius * stage.scale, width: $0.width * stage.scale,
                color: Color(rgb: 0x1A86C8), opacity: $0.opacity)
        }
        let text: String = "Touch the centre of the rings (\(step + 1) of \(Self.targets.count))"
        label = stage.font(points: 22).map { Label(font: $0, text: text, widest: stage.size.width) }
        guard let size = label?.size else { return }
        label?.corner = ((stage.size.width - size.width) / 2, stage.size.height * 3 / 10 - size.height / 2)
    }

    package func draw(on band: inout Band) {
        band.fill(.white)
        label?.draw(on: &band, over: .white, opacity: 1)
        band.draw(rings)
    }
}
