import Devices
import Raster
import Scenes
import Touch

/// Where settings are read from.
package struct SettingsSources: Sendable {
    package static let systemFiles: [String] = ["/etc/pond/pond.conf", "/boot/firmware/pond.conf"]
    package static let systemState: String = "/var/lib/pond"

    package var files: [String] = []
    package var filesAreRequired: Bool = false
    package var stateFolder: String?
    package var commandLine: [Assignment] = []
    package var commandLineWarnings: [String] = []

    package init() {}
}

/// The settings in force. Later wins: defaults, the preset, the files, the saved state, the command line.
package struct Configuration: Sendable {
    package let sources: SettingsSources
    package private(set) var settings: Settings = Settings()
    /// Where each key's value came from; a key that is not here has its default.
    package private(set) var origins: [String: String] = [:]
    package private(set) var problems: [String] = []
    /// Questions about values that are valid, but probably not meant.
    package private(set) var warnings: [String] = []
    package private(set) var state: SavedState = SavedState()
    /// True when reading dropped saved entries that the files have overtaken, so that the state wants saving.
    package private(set) var hasDroppedEntries: Bool = false
    private var fromFiles: [Assignment] = []
    private var commandLine: [Assignment]

    /// A wrong line keeps that key's earlier value, and is listed in `problems`.
    /// A running daemon passes its own `state`, which may be newer than the disk's.
    package init(_ sources: SettingsSources, state current: SavedState? = nil) {
        self.sources = sources
        commandLine = sources.commandLine
        for path in sources.files {
            let file: SettingsFile = SettingsFile(path: path, required: sources.filesAreRequired)
            fromFiles += file.assignments
            problems += file.problems
            warnings += file.warnings
        }
        warnings += sources.commandLineWarnings
        let saved: SavedState =
            current ?? sources.stateFolder.map { SavedState(folder: $0, problems: &problems) } ?? SavedState()
        state.settings = saved.settings.filter { $1.basis == filesValue(of: $0) }
        state.presetBases = saved.presetBases
        state.calibrations = saved.calibrations.filter { $1.basis == filesMounting }
        hasDroppedEntries = state != saved
        resolve()
    }

    private func filesValue(of key: String) -> String { fromFiles.last { $0.key == key }?.text ?? "" }
    private var filesMounting: String { TouchSettings.mounting.map { filesValue(of: $0.key) }.joined(separator: ",") }

    private mutating func resolve() {
        let stateFile: String = (sources.stateFolder ?? "") + "/" + SavedState.fileName
        let saved: [Assignment] = state.settings.map { Assignment(key: $0, text: $1.value, origin: stateFile) }
        let explicit: [Assignment] = fromFiles + saved + commandLine
        let preset: Preset =
            explicit.last { $0.key == GeneralSettings.preset.key }.flatMap { Preset(rawValue: $0.text) } ?? .none
        let fromPreset: [Assignment] = preset.values.map { Assignment(key: $0, text: $1, origin: "preset \(preset)") }
        // A preset chosen live overrides the files, except for keys that have been edited since.
        let live: [Assignment] = fromPreset.filter { value in
            state.settings[GeneralSettings.preset.key]?.value == preset.rawValue
                && state.presetBases[value.key, default: ""] == filesValue(of: value.key)
        }
        (settings, origins) = (Settings(), [:])
        for assignment in fromPreset + fromFiles + live + saved + commandLine {
            settings.texts[assignment.key] = assignment.text
            origins[assignment.key] = assignment.origin
        }
    }

    /// Live changes. A preset goes first, so that it undoes none of the keys that come with it.
    package mutating func set(_ values: [(key: String, text: String)]) {
        let presetKey: String = GeneralSettings.preset.key
        for (key, text) in values.filter({ $0.key == presetKey }).suffix(1) + values.filter({ $0.key != presetKey }) {
            save(key, as: text)
        }
        resolve()
    }

    /// The value takes the place of the command line's, or it would not show.
    private mutating func save(_ key: String, as text: String) {
        if key == GeneralSettings.preset.key {
            let keys: [String] = Array((Preset(rawValue: text)?.values ?? [:]).keys)
            for key in keys { state.settings[key] = nil }
            state.presetBases = Dictionary(uniqueKeysWithValues: keys.map { ($0, filesValue(of: $0)) }).filter {
                !$1.isEmpty
            }
        }
        state.settings[key] = SavedState.Entry(value: text, basis: filesValue(of: key))
        commandLine.removeAll { $0.key == key }
    }

    /// Forgets live changes and keeps calibrations.
    package mutating func reset() {
        (state.settings, state.presetBases, commandLine) = ([:], [:], sources.commandLine)
        resolve()
    }

    package mutating func calibrate(_ device: DeviceIdentity, with matrix: TouchMatrix) {
        state.calibrations[device] = SavedState.Entry(value: matrix, basis: filesMounting)
    }

    package mutating func forgetCalibrations() { state.calibrations = [:] }

    /// The same live changes over the files as they are now.
    package func reloaded() -> Configuration {
        var fresh: Configuration = Configuration(sources, state: state)
        fresh.commandLine = commandLine
        fresh.resolve()
        return fresh
    }

    /// From a device's own fractions to the picture's.
    package func matrix(for device: DeviceIdentity, fromUdev udev: TouchMatrix? = nil, rotation: Rotation)
        -> TouchMatrix
    {
        var mounting: TouchMatrix = .identity
        if settings[TouchSettings.swapXY] { mounting = mounting.then(.swappingAxes) }
        if settings[TouchSettings.invertX] { mounting = mounting.then(.invertingX) }
        if settings[TouchSettings.invertY] { mounting = mounting.then(.invertingY) }
        mounting = mounting.then(settings[TouchSettings.matrix] ?? udev ?? .identity)
        return (state.calibrations[device]?.value ?? mounting).then(
            TouchMatrix(undoingQuarterTurns: rotation.rawValue / 90))
    }
}
