import System
import Touch

/// What one datagram says for one source, whatever order it says it in.
struct TUIOFrame {
    struct Profile: Hashable {
        let kind: TrackedKind
        let version: Int

        /// The one that is taken when several begin at once comes first.
        static let all: [Profile] = TrackedKind.allCases.flatMap { kind in
            [1, 2].map { Profile(kind: kind, version: $0) }
        }
    }

    struct Sighting {
        let id: Int
        let position: Fraction
        var breadth: Double = 0
    }

    struct Part {
        var number: Int?
        var alive: Set<Int>?
        var sightings: [Sighting] = []
    }

    private static let firstPaths: [String: TrackedKind] = [
        "/tuio/2Dcur": .cursors, "/tuio/2Dblb": .blobs, "/tuio/2Dobj": .objects,
    ]
    private static let secondPaths: [String: TrackedKind] = [
        "/tuio2/ptr": .cursors, "/tuio2/bnd": .blobs, "/tuio2/tok": .objects,
    ]

    private(set) var source: String = ""
    private(set) var parts: [Profile: Part] = [:]

    init(_ messages: [OSCMessage]) {
        for message in messages {
            let arguments = message.arguments[...]
            if let kind = Self.firstPaths[message.path] {
                read(command: arguments.first?.text, arguments.dropFirst(), of: Profile(kind: kind, version: 1))
            } else if let kind = Self.secondPaths[message.path] {
                add(arguments, skipping: kind == .blobs ? 0 : 2, to: Profile(kind: kind, version: 2))
            } else if message.path == "/tuio2/frm" || message.path == "/tuio2/alv" {
                let isHead = message.path == "/tuio2/frm"
                if isHead { name(arguments.dropFirst(3).first) }
                for profile in Profile.all where profile.version == 2 {
                    read(command: isHead ? "fseq" : "alive", arguments, of: profile)
                }
            }
        }
    }

    /// The size of a contact, from the blob that it is or lies on.
    func breadth(of sighting: Sighting) -> Double {
        guard sighting.breadth == 0 else { return sighting.breadth }
        let blobs = parts.filter { $0.key.kind == .blobs }.flatMap(\.value.sightings)
        return blobs.first { $0.id == sighting.id || $0.position.distance(to: sighting.position) < $0.breadth / 2 }?
            .breadth ?? 0
    }

    private mutating func read(command: String?, _ arguments: ArraySlice<OSCMessage.Argument>, of profile: Profile) {
        switch command {
        case "source": name(arguments.first)
        case "alive": parts[profile, default: Part()].alive = Set(arguments.compactMap(\.whole))
        case "fseq":
            parts[profile, default: Part()].number = arguments.first?.whole.flatMap(Int32.init(exactly:)).map(Int.init)
        case "set": add(arguments, skipping: profile.kind == .objects ? 1 : 0, to: profile)
        default: break
        }
    }

    private mutating func name(_ argument: OSCMessage.Argument?) {
        guard let text = argument?.text else { return }
        source = String(String.UnicodeScalarView(text.unicodeScalars.prefix(48))).printable
    }

    /// `skipping` counts what stands between the number and the position.
    private mutating func add(_ arguments: ArraySlice<OSCMessage.Argument>, skipping: Int, to profile: Profile) {
        let values = arguments.dropFirst(1 + skipping).prefix(5).map(\.number)
        guard let id = arguments.first?.whole, values.count >= 2, let x = values[0], let y = values[1],
            max(abs(x), abs(y)) < 100
        else { return }
        var sighting = Sighting(id: id, position: Fraction(x: x, y: y))
        if profile.kind == .blobs, values.count == 5, let width = values[3], let height = values[4] {
            sighting.breadth = min(1, abs(width * height).squareRoot())
        }
        parts[profile, default: Part()].sightings.append(sighting)
    }
}
