import Config
import Engine
import Foundation
import Media
import Raster
import Services
import Support
import System
import Testing
import Touch

/// Small inputs in the shape of public bug reports. They are not part of the project.
private let faults: String = Machine.environment("POND_FAULTS") ?? projectRoot + "/../shared/faults"

private func pond(_ command: String, _ names: String..., set: [String] = []) throws -> String {
    let options = ["--config", "/dev/null"] + set.flatMap { ["--set", $0] }
    return try PondRun([command] + names.map { "\(faults)/\($0)" } + options).output
}

private func lands(_ output: String, at wanted: [Double]) throws -> Bool {
    let found = try output.split(separator: "\n").filter { $0.contains("began") }.flatMap { line in
        let touch = try JSONSerialization.jsonObject(with: Data(line.utf8)) as? [String: Any]
        return ["x", "y"].compactMap { touch?[$0] as? Double }
    }
    return found.count == wanted.count && zip(found, wanted).allSatisfy { abs($0 - $1) < 0.002 }
}

@Suite(.enabled(if: Files.exists(faults), "there is no collection of faults; POND_FAULTS names one"))
struct ReportedFaultTests {
    @Test func eachPanelLandsWhereItWasTouched() throws {
        let mended = try pond("touches", "transposed-range.evemu", set: ["touch.matrix=0.6 0 0 0 1.6667 0"])
        #expect(try lands(mended, at: [0.25, 0.5, 0.5, 0.5, 0.75, 0.5, 0.95, 0.5]))
        #expect(try lands(pond("touches", "pen-bit-panel.evemu", "pen-bit-panel-mouse.evemu"), at: [0.25, 0.5]))
        #expect(try lands(pond("touches", "paste.evtest.txt"), at: [0.25, 0.5]))
        let rule = try #require(Files.text(faults + "/nine-number-matrix.rules")).components(separatedBy: "\"")[3]
        #expect(
            try lands(pond("touches", "nine-number-matrix.evemu", set: ["touch.matrix=" + rule]), at: [0.75, 0.75]))
        #expect(TouchMatrix(udevRule: rule)?.applied(to: Fraction(x: 0.25, y: 0.25)) == Fraction(x: 0.75, y: 0.75))
    }

    @Test func doctorNamesRangesAndGhosts() throws {
        #expect(try pond("doctor", "transposed-range.evemu").contains("values that leave the range"))
        #expect(try pond("doctor", "ghost-outside-range.evemu").contains("(684, -2849), (150, -3000), (420, -2500)"))
    }

    @Test func swappedRangesCanBeCalibrated() throws {
        let session = CalibrationSession(rotation: .upright, start: .zero)
        let recording = try Recording(paths: [faults + "/transposed-range-calibrate.evemu"])
        var playback = Playback(recording, configuration: Configuration(SettingsSources()))
        try playback.finish { session.receive($0, from: recording.devices[0].identity) }
        guard case .fitted(_, let matrix, _) = session.outcome else {
            Issue.record("refused")
            return
        }
        #expect(zip(matrix.numbers, [0.6, 0, 0, 0, 1.6667, 0]).allSatisfy { abs($0 - $1) < 0.01 })
    }

    @Test func eachJPEGIsUprightOrEndsEarly() throws {
        let size = PixelSize(width: 64, height: 64)
        for name in ["two-exif.jpg", "cmyk-subsampled.jpg"] {
            let picture = try PictureFile.load("\(faults)/\(name)", covering: size)
            let quarters = [picture[8, 8], picture[56, 8], picture[8, 56], picture[56, 56]]
            #expect(quarters.map { $0 & 0x808080 } == [0x800000, 0x8000, 0x80, 0x808000], "\(name)")
        }
        #expect {
            try PictureFile.load(faults + "/warning-then-truncated.jpg", covering: size)
        } throws: {
            "\($0)".contains("the file ends early")
        }
    }
}
