import Appliance
import Config
import Raster
import RasterAVX2
import Scenes
import System

/// What the command line asks for.
struct Wishes {
    static let help: String = """
        Shows the pond in a window. The mouse, or a touchscreen, makes the ripples.

        Usage: pond-preview [options]

          --scene NAME              Short for --set general.scene=NAME.
          --set SECTION.KEY=VALUE   Sets one key. May be repeated.
          --config FILE             Reads this settings file. The system's are not read.
          --state DIR               Reads the changes saved there.
          --replay FILE…            Plays evemu, evtest or libinput recordings.
          --size WxH                The window's size at the start (1280x720).
          --threads N               Drawing threads (one a core, up to 4).
          --kernel NAME             Forces a kernel: avx2, neon or portable.

        Keys: Left and Right change the scene, R reads the settings file again, F fills the screen, Esc quits.

        Example:
          pond-preview --scene sparks --set general.metrics=on
        """

    private static let options: [String] = [
        "--scene", "--set", "--config", "--state", "--replay", "--size", "--threads", "--kernel",
    ]

    private(set) var sources: SettingsSources = SettingsSources()
    private(set) var recordings: [String] = []
    private(set) var size: PixelSize = PixelSize(width: 1280, height: 720)
    private(set) var threads: Int = RenderContext.defaultThreads
    private(set) var kernel: any Kernel = Self.kernels[0]

    private static var kernels: [any Kernel] {
        #if arch(x86_64)
            if Machine.hasAVX2 { return [makeAVX2Kernel()] + baselineKernels }
        #endif
        return baselineKernels
    }

    init(_ words: [String]) throws {
        var rest: ArraySlice<String> = words[...]
        while let word = rest.popFirst() {
            let parts: [String] = word.split(separator: "=", maxSplits: 1).map(String.init)
            guard let option = parts.first, Self.options.contains(option) else {
                let guess: String? = Self.options.nearest(to: parts.first ?? "")
                throw Failure(
                    badInput: "the preview has no option \(word.quoted). "
                        + (guess.map { "Did you mean '\($0)'?" } ?? "'pond-preview --help' lists them."))
            }
            var values: [String] = Array(parts.dropFirst())
            while let next = rest.first, !next.hasPrefix("--"), values.isEmpty || option == "--replay" {
                values.append(rest.removeFirst())
            }
            guard !values.isEmpty else { throw Failure(badInput: "\(option) needs a value. See --help.") }
            for value in values { try take(option, value) }
        }
    }

    private mutating func take(_ option: String, _ text: String) throws {
        func value<Value>(_ format: ValueFormat<Value>) throws -> Value {
            if let value = try? format.read(text) { return value }
            throw Failure(badInput: "\(option) cannot be \(text.quoted). Use \(format.allowed).")
        }
        switch option {
        case "--config": (sources.files, sources.filesAreRequired) = ([text], true)
        case "--state": sources.stateFolder = text
        case "--replay": recordings.append(text)
        case "--size": size = try value(.size(PixelSize.sides))
        case "--threads": threads = try value(.count(1...64))
        case "--kernel":
            let name: String = try value(.word(["auto"] + Self.kernels.map(\.name)))
            kernel = Self.kernels.first { $0.name == name } ?? Self.kernels[0]
        default:
            let (key, spelling): (String, String) = try Catalog.read(
                assignment: option == "--scene" ? "\(GeneralSettings.scene.key)=\(text)" : text)
            sources.commandLine.append(Assignment(key: key, text: spelling, origin: "command line"))
            if let warning = Catalog.warning(assignment: text) { sources.commandLineWarnings.append(warning) }
        }
    }
}
