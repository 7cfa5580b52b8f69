import Config
import Engine
import Scenes
import System

/// The wall at one moment, to be put into words on the server's thread.
struct WallView: Sendable {
    struct StatusParts: Sendable {
        let fields: [(name: String, value: JSON)]
        let rows: [(title: String, text: String)]
        let troubles: [String]

        init(_ status: Status) {
            fields = status.fields
            rows = status.rows
            troubles = status.troubles
        }
    }

    /// Stands for a path that was set on the wall itself, which a phone is not told.
    private static let ownFile: String = "(a file on the wall)"

    private let configuration: Configuration
    private let status: StatusParts
    private let undo: [String]?
    private let localTime: CivilTime?
    private let calibration: CalibrationProgress?
    private let lesson: SwitchLesson?
    private let saveWarning: String?

    init(
        _ snapshot: Snapshot, configuration: Configuration, status: StatusParts, undo: [String]?, localTime: CivilTime?
    ) {
        self.configuration = configuration
        self.status = status
        self.undo = undo
        self.localTime = localTime
        calibration = snapshot.calibration
        lesson = snapshot.switchLesson
        saveWarning = snapshot.lastSave.warning
    }

    /// A mistyped line that a problem quotes may be a password.
    var statusJSON: JSON {
        .fields(
            status.fields.map { name, value in
                guard name == "problems", case .array(let problems) = value else { return (name, value) }
                return (name, .array(problems.map(Self.withoutQuotation)))
            })
    }

    private static func withoutQuotation(_ json: JSON) -> JSON {
        if case .string(let line) = json { .string(ReportParts.withoutQuotation(line)) } else { json }
    }

    var report: String {
        let parts: [[String]] = [
            ["Pond \(pondVersion) report, from a phone", ""], titled("System", ReportParts.system),
            titled("Status", status.rows.map { $0.title.padded(to: 15) + $0.text }), titled("Advice", status.troubles),
            titled("Settings that are not the default", ReportParts.settings(configuration, among: PhoneSettings.all)),
            ["'sudo pond doctor --report FILE' adds the devices, the frame times and the log.", ""],
        ]
        return parts.joined().map(ReportParts.withoutQuotation).joined(separator: "\n")
    }

    /// All that the page follows.
    func json(shelf: PictureShelf) -> JSON {
        let fields: [(String, JSON)] = [
            ("status", statusJSON), ("advice", .strings(status.troubles)), ("warning", .optional(saveWarning)),
            ("values", .fields(PhoneSettings.all.map { ($0.key, .string(value(of: $0, shelf: shelf))) })),
            ("profiles", .strings(configuration.state.profiles.names)), ("undo", undo.map(JSON.strings) ?? .null),
            ("local_time_s", localTime.map { .count($0.date.number * CivilTime.day + $0.seconds) } ?? .null),
            ("calibration", calibrationJSON),
            (
                "is_calibrated",
                .bool(!configuration.state.calibrations.isEmpty || !configuration.state.perspectives.isEmpty)
            ),
            ("switch_lesson", lessonJSON),
        ]
        return .fields(fields + shelf.fields)
    }

    func catalog(shelf: PictureShelf) -> JSON {
        let scenes = SceneList.all.map { scene in
            JSON.object([
                "name": .string(scene.name), "summary": .string(scene.summary),
                "picture": .optional(scene.picture?.key),
            ])
        }
        return .object([
            "settings": .fields(PhoneSettings.all.map { ($0.key, entry(for: $0, shelf: shelf)) }),
            "scenes": .array(scenes), "moods": .strings(Preset.allCases.map(\.rawValue)),
        ])
    }

    private func entry(for setting: any AnySetting, shelf: PictureShelf) -> JSON {
        let shape = setting.shape
        let isPicture = PhoneSettings.picture(for: setting.key) != nil
        let range = isPicture ? shape.words.joined(separator: ", ") + ", or a picture that was sent" : setting.allowed
        return .object([
            "value": .string(value(of: setting, shelf: shelf)), "default": .string(setting.defaultText),
            "range": .string(range), "help": .string(setting.help),
            "kind": .string(isPicture ? "picture" : shape.kind.rawValue), "list": .bool(shape.isList),
            "words": .strings(shape.words), "min": shape.range.map { .number($0.lowerBound) } ?? .null,
            "max": shape.range.map { .number($0.upperBound) } ?? .null,
        ])
    }

    private func value(of setting: any AnySetting, shelf: PictureShelf) -> String {
        let text = configuration.settings.text(of: setting)
        guard PhoneSettings.pictures.contains(where: { $0.key == setting.key }) else { return text }
        return setting.shape.words.contains(text) ? text : shelf.name(of: text) ?? Self.ownFile
    }

    private var calibrationJSON: JSON {
        switch calibration {
        case nil: .null
        case .asking(let target): .object(["state": .string("asking"), "target": .count(target + 1)])
        case .refused(let reason): .object(["state": .string("refused"), "reason": .string(reason)])
        case .fitted, .fittedTracker: .object(["state": .string("done")])
        }
    }

    private var lessonJSON: JSON {
        switch lesson {
        case nil: .null
        case .asking: .object(["state": .string("asking")])
        case .refused(let reason): .object(["state": .string("refused"), "reason": .string(reason)])
        case .learned(let number, _): .object(["state": .string("done"), "switch": .count(number + 1)])
        }
    }
}

extension PictureShelf {
    var fields: [(String, JSON)] {
        let pictures = all.map { JSON.object(["name": .string($0.name), "bytes": .count($0.bytes)]) }
        return [("pictures", .array(pictures)), ("picture_bytes_limit", .count(byteLimit))]
    }
}

extension JSON {
    fileprivate static func strings(_ texts: [String]) -> JSON { .array(texts.map(JSON.string)) }
}
