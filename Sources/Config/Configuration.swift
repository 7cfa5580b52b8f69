import Raster
import Scenes
import System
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
    package let warnings: [String]
    package private(set) var state: SavedState = SavedState()
    /// True when reading the files has changed the state, so that it wants saving.
    package private(set) var isStateOutdated: Bool = false
    private let files: FileValues
    private let fileProblems: [String]
    private var stateMistakes: [Mistake] = []
    /// The files' valid lines, and those that a running wall had before they were mistyped.
    private let fromFiles: [String: Assignment]
    private var commandLine: [Assignment]

    /// A wrong line keeps that key's earlier value, and is listed in `problems`.
    package init(_ sources: SettingsSources) { self.init(sources, after: nil) }

    /// A running daemon's state may be newer than the disk's.
    private init(_ sources: SettingsSources, after running: Configuration?) {
        let read = sources.files.map { SettingsFile(path: $0, required: sources.filesAreRequired) }
        self.sources = sources
        commandLine = running?.commandLine ?? sources.commandLine
        files = FileValues(read)
        fileProblems = read.flatMap(\.problems)
        warnings = read.flatMap(\.warnings) + sources.commandLineWarnings
        fromFiles = files.assignments.merging(files.stillHolding(running?.fromFiles ?? [:])) { $1 }
        if let running, !running.isStateUnread {
            state = running.state
        } else if let folder = sources.stateFolder {
            do { state = try SavedState(folder: folder) } catch {
                let message = "cannot read \(stateFile): \(error). Saved changes are not in force."
                stateMistakes = [Mistake(file: stateFile, message: message)]
            }
        }
        stateMistakes += state.mistakes(inFile: stateFile)
        dropOvertakenEntries()
        resolve()
    }

    /// Why the feature has to stay off, if it does.
    package func doubt(about feature: NetworkFeature) -> String? {
        (files.mistakes + stateMistakes).first { $0.couldBe(for: feature) }.map {
            "\(feature.title) stays off, because \($0.place) has a mistake that may be meant for it. "
                + "Mend that, and reload or restart."
        }
    }

    package var isStateUnread: Bool { stateMistakes.contains { $0.line == nil } }

    private var stateFile: String { (sources.stateFolder ?? "") + "/" + SavedState.fileName }

    private mutating func dropOvertakenEntries() {
        let saved = state
        respellLowerCaseBasis()
        state.settings = state.settings.filter { files.text(of: $0, earlier: $1.basis) == $1.basis }
        state.calibrations = state.calibrations.filter { mounting(earlier: $1.basis) == $1.basis }
        let hasDropped = state != saved
        let keys = Set(files.assignments.keys).union(saved.fileValues.keys)
        state.fileValues = Dictionary(uniqueKeysWithValues: keys.map { ($0, basis(of: $0)) }).filter { !$1.isEmpty }
        // A wall on which nothing was ever saved writes nothing.
        isStateOutdated = hasDropped || (state != saved && !saved.isEmpty && files.mistakes.isEmpty)
    }

    /// Release 0.1.0 read `mqtt.discovery` in lower case, so its capitals are no edit.
    private mutating func respellLowerCaseBasis() {
        let key = MQTTSettings.discovery.key
        guard state.fileValues.isEmpty, let entry = state.settings[key], let typed = files.assignments[key]?.text,
            entry.basis == typed.lowercased()
        else { return }
        state.settings[key] = SavedState.Entry(value: entry.value, basis: typed)
    }

    private func basis(of key: String) -> String {
        files.text(of: key, earlier: state.settings[key]?.basis ?? state.fileValues[key] ?? "")
    }

    /// The basis of a calibration: the files' four keys for a panel's mounting.
    private func mounting(earlier: String) -> String {
        let parts = earlier.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
        return zip(TouchSettings.mounting, parts + ["", "", ""]).map { files.text(of: $0.key, earlier: $1) }
            .joined(separator: ",")
    }

    private mutating func resolve() {
        let saved = state.settings.map { Assignment(key: $0, text: $1.value, origin: stateFile) }
        var resolved = Settings()
        origins = [:]
        for assignment in fromFiles.values + saved + commandLine {
            try? Catalog.setting(for: assignment.key)?.assign(assignment.text, in: &resolved)
            origins[assignment.key] = assignment.origin
        }
        let preset = resolved[GeneralSettings.preset]
        let isLive = state.settings[GeneralSettings.preset.key]?.value == preset.rawValue
        // A preset chosen live overrides the files, except for keys that have been edited since.
        let given = resolved.applyPreset { key in
            let basis = state.presetBases[key, default: ""]
            return isLive && origins[key] == fromFiles[key]?.origin && files.text(of: key, earlier: basis) == basis
        }
        for key in given { origins[key] = "preset \(preset)" }
        settings = resolved
        problems = fileProblems + stateMistakes.map(\.message)
    }

    /// After a live change, the state is what its file will hold.
    private mutating func settle() {
        if isStateUnread { state.unreadable.append(SavedState.lostFile) }
        stateMistakes =
            state.unreadable.isEmpty ? [] : SavedState(bytes: Array(state.text.utf8)).mistakes(inFile: stateFile)
        resolve()
    }

    /// Live changes. A preset goes first, so that it undoes none of the keys that come with it.
    package mutating func set(_ values: [(key: String, text: String)]) {
        let presetKey: String = GeneralSettings.preset.key
        for (key, text) in values.filter({ $0.key == presetKey }).suffix(1) + values.filter({ $0.key != presetKey }) {
            let folder = PhoneSettings.picture(for: key) == nil ? nil : sources.stateFolder
            save(key, as: folder.flatMap { StoredPicture.path(of: text, in: $0) } ?? text)
        }
        settle()
    }

    /// How some keys were chosen at one moment, to be undone to.
    package final class Choices: Sendable {
        fileprivate let keys: Set<String>
        fileprivate let earlier: Configuration

        package init(of keys: [any AnySetting], in configuration: Configuration) {
            self.keys = Set(keys.map(\.key))
            earlier = configuration
        }
    }

    /// A key that a mood or the files gave then is theirs again, which setting its old value would not achieve.
    package mutating func restore(_ choices: Choices) {
        for key in choices.keys { state.settings[key] = choices.earlier.state.settings[key] }
        commandLine.removeAll { choices.keys.contains($0.key) }
        commandLine += choices.earlier.commandLine.filter { choices.keys.contains($0.key) }
        state.presetBases = choices.earlier.state.presetBases
        state.profiles.inUse = state.profiles.names.first { $0 == choices.earlier.state.profiles.inUse }
        settle()
    }

    /// The value takes the place of the command line's, or it would not show.
    private mutating func save(_ key: String, as text: String) {
        if key == GeneralSettings.preset.key {
            let keys = (Preset(rawValue: text)?.values ?? [:]).keys
            state.presetBases = Dictionary(uniqueKeysWithValues: keys.map { ($0, basis(of: $0)) }).filter {
                !$1.isEmpty
            }
            for key in keys { state.settings[key] = nil }
        }
        state.settings[key] = SavedState.Entry(value: text, basis: basis(of: key))
        state.unreadable.removeAll { $0.key == key }
        commandLine.removeAll { $0.key == key }
    }

    /// Changes nothing when it throws.
    package mutating func make(_ change: ProfileChange) throws(Failure) {
        switch change {
        case .save(let name):
            let profile = try Profile(name: name, of: settings)
            try store(profile)
            state.profiles.inUse = profile.name
        case .add(let profile): try store(profile)
        case .delete(let name): state.profiles.remove(try state.profiles.profile(named: name))
        case .use(let name): use(try state.profiles.profile(named: name))
        }
        settle()
    }

    private mutating func store(_ profile: Profile) throws(Failure) {
        var next = state
        next.profiles.store(profile)
        // The rest of the file's limit is left to the settings.
        guard next.profiles.all.count <= Profile.countLimit, next.text.utf8.count <= IniFile.sizeLimit / 2 else {
            throw Failure("there is no room for another profile: at most \(Profile.countLimit) fit. Delete one first.")
        }
        state = next
    }

    /// What the files say of a key that the profile leaves alone is overridden too, so it is the same on any wall.
    private mutating func use(_ profile: Profile) {
        let wanted = profile.settings
        for setting in Profile.keys { state.settings[setting.key] = nil }
        commandLine.removeAll { Profile.holds($0.key) }
        save(GeneralSettings.preset.key, as: wanted.text(of: GeneralSettings.preset))
        resolve()
        for setting in Profile.keys where wanted.text(of: setting) != settings.text(of: setting) {
            save(setting.key, as: wanted.text(of: setting))
        }
        state.profiles.inUse = profile.name
    }

    /// Forgets live changes, and keeps calibrations and profiles.
    package mutating func reset() {
        state.profiles.inUse = nil
        state.settings = [:]
        state.presetBases = [:]
        state.unreadable = []
        stateMistakes = []
        commandLine = sources.commandLine
        settle()
    }

    package mutating func calibrate(_ device: DeviceIdentity, with matrix: TouchMatrix) {
        let known = TouchSettings.mounting.map { basis(of: $0.key) }.joined(separator: ",")
        state.calibrations[device] = SavedState.Entry(value: matrix, basis: state.calibrations[device]?.basis ?? known)
        settle()
    }

    package mutating func calibrate(tracker name: String, with map: Homography) {
        state.perspectives[name] = map
        settle()
    }

    package mutating func forgetCalibrations() {
        state.calibrations = [:]
        state.perspectives = [:]
        settle()
    }

    /// The same live changes over the files as they are now.
    package func reloaded() -> Configuration { Configuration(sources, after: self) }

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
