import Config
import Scenes
import System
import Touch

/// What `pond status` says.
struct Status {
    private static let noClock: String =
        "the wall stays lit: neither the network nor a battery clock has set the time. Connect it, or fit a clock."
    let json: JSON
    let lines: [String]

    init(of daemon: Daemon) {
        let wall: Engine = daemon.wall
        let record: FrameRecord = wall.presenter?.record ?? FrameRecord()
        let scene: String = wall.show.map { type(of: $0.scene).name } ?? wall.settings[GeneralSettings.scene]
        let preset: String = wall.settings[GeneralSettings.preset].rawValue
        let state: String =
            wall.presenter == nil
            ? "waiting" : wall.isDrawing(at: .now) ? "drawing" : wall.dimmer.isDark ? "dark" : "asleep"
        let level: Float = wall.show == nil ? wall.routine.brightness(at: .now) : wall.dimmer.lamp * wall.dimmer.curtain
        let brightness: Double = Double(level).rounded(places: 2)
        let night: String =
            wall.routine.lacksClock
            ? Self.noClock : wall.settings[WallSettings.night] == nil ? "off" : wall.routine.isNight ? "night" : "day"
        let (ripples, fingers): (Int, Int) = (wall.show?.scene.population ?? 0, wall.show?.fingers.activeCount ?? 0)
        let problems: [String] = daemon.problems.all + daemon.stuckContacts
        let devices: [(name: String, path: String, kind: String)] = daemon.inputs.inUse.map {
            ($0.identity.name, $0.udev.node, $1.rawValue)
        }
        let (frames, latency): (Spread, Spread) = (Spread(record.drawTimes), Spread(record.latencies))
        let screen: JSON? = daemon.displays.target.map { target in
            .object([
                "device": .string(target.path), "connector": .optional(target.connector?.name),
                "size": .optional(wall.presenter?.screen.size.description), "rotation": .count(wall.rotation.rawValue),
                "fps": .number(1 / (wall.presenter?.pacer.interval.seconds ?? 1), places: 2),
            ])
        }
        json = .object([
            "version": .string(pondVersion), "state": .string(state), "scene": .string(scene),
            "preset": .string(preset),
            "display": .string(daemon.displays.status), "screen": screen ?? .null,
            "devices": .array(
                devices.map { .object(["name": .string($0), "path": .string($1), "kind": .string($2)]) }),
            "kernel": .string(wall.context.kernel.name), "threads": .count(wall.context.workers.count),
            "ripples": .count(ripples), "fingers": .count(fingers), "frames": .count(record.shown),
            "missed_frames": .count(record.missed), "frame_ms": frames.json, "latency_ms": latency.json,
            "brightness": .number(brightness), "backlight": .bool(wall.hasBacklight), "night": .string(night),
            "mqtt": .string(daemon.link.status), "mqtt_id": .optional(daemon.link.id),
            "neighbors": .count(daemon.link.neighborCount),
            "uptime_s": .number((Instant.now - daemon.started).seconds, places: 0),
            "problems": .array(problems.map(JSON.string)),
        ])
        var network: [(String, String)] = daemon.link.id.map { [("topics", "pond/\($0)/…")] } ?? []
        if wall.settings[ShareSettings.name] != nil {
            network.append(("neighbours", String(daemon.link.neighborCount)))
        }
        let rows: [(String, String)] =
            [("scene", "\(scene), preset \(preset), \(state)"), ("screen", daemon.displays.status)]
            + devices.map { ("device", "\($0) (\($1), \($2))") } + [
                ("ripples", "\(ripples), with \(fingers) fingers down"),
                ("frames", "\(record.shown) shown, \(record.missed) missed; kernel \(wall.context.kernel.name)"),
                ("frame time", frames.text), ("touch to flip", latency.text),
                ("brightness", "\(Int(brightness * 100 + 0.5))%, by the \(wall.hasBacklight ? "backlight" : "pixels")"),
                ("night", night),
                ("mqtt", daemon.link.status),
            ] + network + problems.map { ("problem", $0) }
        lines = rows.map { $0.padded(to: 15) + $1 }
    }
}

/// Percentiles of some times in milliseconds.
private struct Spread {
    let json: JSON
    let text: String

    init(_ samples: Queue<Double>) {
        let sorted: [Double] = samples.sorted()
        let (p50, p95, p99): (Double, Double, Double) = (
            sorted.percentile(0.5).rounded(places: 2), sorted.percentile(0.95).rounded(places: 2),
            sorted.percentile(0.99).rounded(places: 2)
        )
        json = sorted.isEmpty ? .null : .object(["p50": .number(p50), "p95": .number(p95), "p99": .number(p99)])
        text = sorted.isEmpty ? "none yet" : "\(p50) ms median, \(p95) ms p95, \(p99) ms p99"
    }
}
