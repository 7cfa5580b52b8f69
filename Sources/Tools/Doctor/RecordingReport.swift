import Engine
import Raster
import Scenes
import Services
import System
import Touch

/// The verdict on a recorded device.
package struct RecordingReport {
    package let json: JSON
    package let lines: [String]

    /// Of several devices, the first touchscreen that is not another's mouse twin speaks for the recording.
    package init(_ playback: inout Playback, settings: Settings, context: RenderContext) throws {
        // Through the fingers of a 1080p pond, to find what would count as a cobweb there.
        let stage: Stage = context.stage(size: .init(width: 1920, height: 1080), settings: settings)
        var router = TouchRouter(stage: stage, settings: settings, start: .zero)
        var (contacts, stuck): (Int, Int) = (0, 0)
        try playback.finish { touch in
            router.liftStuck(at: touch.time) { _, _ in }
            if touch.phase == .ended { stuck = max(stuck, router.stuckPositions.count) }
            _ = router.receive(touch, color: nil) { _, _ in }
            if touch.phase == .began { contacts += 1 }
        }
        let all: [(device: DeviceDescription, verdict: Verdict)] = playback.verdicts
        let screens = all.filter(\.verdict.isTouchscreen)
        let (device, verdict) =
            screens.first { screen in !screens.contains { screen.device.isMouseTwin(of: $0.device) } } ?? all[0]
        func kind(_ verdict: Verdict) -> JSON { .string(verdict.isTouchscreen ? verdict.kind?.rawValue ?? "" : "none") }
        let devices: [JSON] = all.map {
            .object([
                "name": .string($0.identity.name), "touchscreen": .bool($1.isTouchscreen), "kind": kind($1),
                "reason": .string($1.reason),
            ])
        }
        json = .object([
            "name": .string(device.identity.name), "touchscreen": .bool(verdict.isTouchscreen), "kind": kind(verdict),
            "reason": .string(verdict.reason), "contacts": .count(contacts), "stuck_contacts": .count(stuck),
            "devices": .array(devices), "ghost_contacts": .count(playback.ghostCount),
            "problems": .array(playback.problems.map(JSON.string)),
        ])
        let ghosts = playback.ghostCount > 0 ? " Ghosts among them: \(playback.ghostCount)." : ""
        lines =
            all.map { "\($0.identity.name.quoted) is \($1.isTouchscreen ? "a" : "no") touchscreen: \($1.reason)." }
            + ["Contacts: \(contacts)." + ghosts] + playback.problems
            + (stuck > 0
                ? ["Something rested in one place for over a minute, and is ignored. Wipe the screen and its frame."]
                : [])
    }
}
