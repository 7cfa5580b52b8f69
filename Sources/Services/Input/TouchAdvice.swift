import Config
import Scenes
import System
import Touch

// What is wrong with a panel, in the same words for a live one and for a recording.

extension RangeSurvey {
    package func problems(of device: DeviceIdentity) -> [String] {
        let ranges = "X \(x.minimum) to \(x.maximum), Y \(y.minimum) to \(y.maximum)"
        var problems: [String] = []
        if let excess {
            let matrix = swappingMatrix.numbers.map { ($0.rounded(places: 4) + 0).spelled }.joined(separator: " ")
            let cure =
                fitsSwappedRanges
                ? "Its two ranges look swapped. Run 'sudo pond calibrate', or set touch.matrix = \(matrix)."
                : "Run 'sudo pond calibrate'."
            problems.append(
                "\(device.name.quoted) sends values that leave the range it declares (\(ranges)), "
                    + "such as (\(excess.x), \(excess.y)), so touches stop at the edge. \(cure)")
        }
        if !ghosts.isEmpty {
            let places = ghosts.map { "(\($0.x), \($0.y))" }.joined(separator: ", ")
            problems.append(
                "\(device.name.quoted) reports ghost touches far outside its range (\(ranges)), first at \(places). "
                    + "They ripple at the edge. Check its power supply and its cable; "
                    + "if they were fingers, run 'sudo pond calibrate'.")
        }
        return problems
    }
}

enum TouchAdvice {
    /// Nil for a rule that is missing, can be read, or is replaced by `touch.matrix`.
    static func problem(withUdevMatrix text: String?, of device: DeviceIdentity, settings: Settings) -> String? {
        guard let text, !text.isEmpty, TouchMatrix(udevRule: text) == nil, settings[TouchSettings.matrix] == nil else {
            return nil
        }
        return "udev's LIBINPUT_CALIBRATION_MATRIX for \(device.name.quoted) is \(text.quoted), which is ignored. "
            + "Give its rule in /etc/udev/rules.d six numbers with spaces between them, such as 1 0 0 0 1 0."
    }

    /// A panel may pass for a drawing tablet. The mouse that it also offers is then silent, and no sign of health.
    static func problems(withTabletsAmong all: [(device: DeviceDescription, verdict: Verdict)]) -> [String] {
        let screens = all.filter(\.verdict.isTouchscreen).map(\.device)
        return all.filter { tablet, verdict in
            verdict.kind == nil && verdict == Verdict(of: tablet) && tablet.has(.penTool)
                && Verdict(of: tablet, forced: true).isTouchscreen && screens.allSatisfy { $0.isMouseTwin(of: tablet) }
        }
        .map {
            "\($0.device.identity.name.quoted) looks like a drawing tablet, and is not used. "
                + "If it is the screen, set touch.device = \($0.device.identity.name.trimmed.printable)."
        }
    }
}
