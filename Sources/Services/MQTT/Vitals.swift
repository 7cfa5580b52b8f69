import Devices
import Engine
import Touch

/// How the wall is doing, for whoever watches it from afar.
struct Vitals: Equatable {
    var troubles: [String] = []
    var hasScreen: Bool = false
    var hasTouchscreen: Bool = false
    var temperature: Int?
    var today: Usage.Counts = Usage.Counts()

    /// By the last part of each topic.
    var texts: [(String, String)] {
        func toggle(_ isOn: Bool) -> String { isOn ? "ON" : "OFF" }
        // Home Assistant takes no longer state.
        let words = String(String.UnicodeScalarView(troubles.joined(separator: " ").unicodeScalars.prefix(255)))
        let always = [
            ("problem", toggle(!troubles.isEmpty)), ("problems", troubles.isEmpty ? "nothing" : words),
            ("screen", toggle(hasScreen)), ("touchscreen", toggle(hasTouchscreen)),
            ("touches_today", String(today.touches)), ("minutes_today", String(today.minutes)),
        ]
        return always + (temperature.map { [("temperature", String($0))] } ?? [])
    }
}

/// Keeps the vitals fresh without a message for each tap, or a look at the sensors for each frame.
final class VitalsWatch {
    private static let countEvery: Interval = .seconds(10)
    private static let senseEvery: Interval = .seconds(300)

    private(set) var vitals: Vitals = Vitals()
    private(set) var nextWake: Instant?
    private let board: Board
    private unowned let statusBoard: StatusBoard
    private var seen: (problems: [String], stuck: Int) = ([], 0)
    private var nextCount: Instant = .zero
    private var nextSensing: Instant? = .zero

    init(board: Board, statusBoard: StatusBoard) {
        self.board = board
        self.statusBoard = statusBoard
    }

    func attend(to snapshot: Snapshot, at now: Instant) {
        let stuck = snapshot.scene?.stuckPositions.count ?? 0
        let isPluggedAnew =
            vitals.hasScreen != (snapshot.screenName != nil) || vitals.hasTouchscreen != snapshot.hasTouchscreen
        if isPluggedAnew || seen != (snapshot.allProblems, stuck) || nextSensing.map({ $0 <= now }) == true {
            seen = (snapshot.allProblems, stuck)
            vitals.hasScreen = snapshot.screenName != nil
            vitals.hasTouchscreen = snapshot.hasTouchscreen
            vitals.troubles = statusBoard.status(of: snapshot, at: now).faults(in: snapshot)
            vitals.temperature = board.temperature.map { Int($0.rounded()) }
            nextSensing = vitals.temperature.map { _ in now + Self.senseEvery }
        }
        let today = snapshot.usage.today(at: now)
        if today != vitals.today && now >= nextCount {
            vitals.today = today
            nextCount = now + Self.countEvery
        }
        let midnight = today == Usage.Counts() ? nil : snapshot.usage.dayEnd
        nextWake = .earliest(nextSensing, today == vitals.today ? midnight : nextCount)
    }
}
