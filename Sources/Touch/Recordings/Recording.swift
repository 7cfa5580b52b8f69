/// Several recorded devices, played together. Each device's time 0 is its first event.
package struct Recording {
    /// One step of the playback: an event of the device with that index, or nil when it has no more.
    package typealias Step = (device: Int, time: Instant, event: InputEvent?)

    private struct Track {
        var files: [RecordingFile]
        var time: Instant = .zero
        /// The latest stamp in the current file.
        var stamp: Instant?
        var upcoming: InputEvent?
        var isOver: Bool = false

        /// Time never runs backwards: a stamp that does waits for the others, and a further file follows on.
        mutating func readOn() throws {
            while !files.isEmpty {
                if var event = try files[0].next() {
                    let latest: Instant = max(stamp ?? event.time, event.time)
                    time = min(time + (latest - (stamp ?? latest)), Instant(seconds: 3e9))
                    (stamp, event.time) = (latest, time)
                    upcoming = event
                    return
                }
                files.removeFirst()
                stamp = nil
            }
            upcoming = nil
        }
    }

    package private(set) var devices: [DeviceDescription] = []
    /// For each device, udev's `LIBINPUT_CALIBRATION_MATRIX` if it was recorded.
    package private(set) var udevMatrices: [String?] = []
    private var tracks: [Track] = []

    /// A file with a description starts a device; a file of events alone belongs to the one before it.
    package init(files: [RecordingFile]) throws {
        for file in files {
            if let device = file.device {
                devices.append(device)
                udevMatrices.append(file.udevMatrix)
                tracks.append(Track(files: []))
            }
            guard !tracks.isEmpty else { throw file.missingDescription }
            tracks[tracks.count - 1].files.append(file)
        }
        for index in tracks.indices { try tracks[index].readOn() }
    }

    private var nextTrack: Int? {
        tracks.indices.lazy.filter { !tracks[$0].isOver }.min { tracks[$0].time < tracks[$1].time }
    }

    /// When the next step is due; nil at the end.
    package var nextTime: Instant? { nextTrack.map { tracks[$0].time } }

    package mutating func next() throws -> Step? {
        guard let index = nextTrack else { return nil }
        let step: Step = (index, tracks[index].time, tracks[index].upcoming)
        if step.event == nil { tracks[index].isOver = true } else { try tracks[index].readOn() }
        return step
    }
}
