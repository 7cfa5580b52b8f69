import Engine
import Touch

/// Feeds a scene that wants one from a motion sensor, unless a recording does.
final class TiltService: Service {
    private let sensors: MotionSensors
    private let isRecorded: Bool

    init(_ context: ServiceContext) {
        isRecorded = context.options.replay?.hasSensor == true
        sensors = MotionSensors(loop: context.hardware.loop, commands: context.commands)
    }

    func attend(to snapshot: Snapshot, at now: Instant) {
        sensors.attend(
            isWanted: snapshot.scene?.followsTilt == true && !snapshot.dimmer.isDark && !isRecorded,
            isResting: snapshot.scene?.isAtRest ?? true, rotation: snapshot.rotation)
    }
}
