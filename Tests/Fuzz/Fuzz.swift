import Appliance
import Devices
import Raster
import Scenes
import Touch

// Scripts/fuzz links this with libFuzzer. POND_FUZZ names the reader to feed.

private func fuzzRecording(_ bytes: [UInt8]) {
    guard let recording = try? Recording(files: [RecordingFile(name: "", source: bytes)]) else { return }
    var playback: Playback = Playback(recording, configuration: defaults)
    var down: Set<Int> = []
    try? playback.finish { touch in
        precondition(touch.position == touch.position.clamped && down.contains(touch.id) == (touch.phase != .began))
        if touch.phase == .ended { down.remove(touch.id) } else { down.insert(touch.id) }
    }
    precondition(down.isEmpty)
}

private func fuzzSettings(_ bytes: [UInt8]) {
    for value in SettingsFile(name: "", bytes: bytes).assignments {
        precondition((try? Catalog.read(key: value.key, value: value.text).text) == value.text)
    }
    var problems: [String] = []
    let state: SavedState = SavedState(name: "", bytes: bytes, problems: &problems)
    precondition(SavedState(name: "", bytes: Array(state.text.utf8), problems: &problems) == state)
}

private let defaults: Configuration = Configuration(SettingsSources())
private let readers: [String: @Sendable ([UInt8]) -> Void] = ["recording": fuzzRecording, "settings": fuzzSettings]
private let reader: (@Sendable ([UInt8]) -> Void)? = readers[Machine.environment("POND_FUZZ") ?? ""]

@_cdecl("LLVMFuzzerTestOneInput") public func fuzz(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    reader?(Array(UnsafeRawBufferPointer(start: start, count: count)))
    return 0
}
