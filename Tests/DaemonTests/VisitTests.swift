import Config
import Engine
import Foundation
import Network
import Raster
import Scenes
import Services
import Support
import System
import Testing
import Touch

private let quiet: String = "display.max_fps = 1\nripples.lifetime = 1\nwall.menu = on\nswitches.enabled = on"

extension OwnedWall {
    fileprivate var minutesLeft: Int { wall.snapshot.routine.visit.minutesLeft(at: wall.now) }

    fileprivate func record(_ form: ListVisits.Form = .csv, of name: String? = nil) throws -> String {
        try #require(wall.perform(ListVisits(form, of: name))?.answer).output.joined()
    }

    /// Without the name, the date and the time.
    fileprivate func visits(of name: String? = nil) throws -> [String] {
        try record(of: name).components(separatedBy: "\r\n").dropFirst().dropLast().map {
            $0.components(separatedBy: ",").dropFirst(3).joined(separator: ",")
        }
    }

    fileprivate func addPerson(_ name: String, _ assignments: String...) throws {
        try make(.newProfile(name), .amendProfile(name, try assignments.map(Catalog.read(assignment:))))
    }
}

@Test func aVisitOfAnyLengthIsStartedLengthenedAndEndedInTheMenu() throws {
    let room = try OwnedWall(file: quiet, size: PixelSize(width: 800, height: 480))
    try room.wall.performGesture()
    try room.press("Visit", "+1", "+1", "Start")
    #expect(room.minutesLeft == 17)
    room.wall.run(for: 300)
    try room.wall.performGesture()
    try room.press("Visit", "Five more minutes")
    #expect(room.minutesLeft == 17)
    try room.wall.performGesture()
    try room.press("Visit", "End now")
    room.wall.run(for: 10)
    #expect(room.wall.snapshot.activity == .dark)
    room.wall.tap()
    room.wall.run(for: 5)
    #expect(room.wall.snapshot.activity == .dark)
    // No touch wakes it, but a carer can open the menu for the next.
    try room.wall.performGesture()
    try room.press("Visit", "Start")
    #expect(room.minutesLeft == 15 && room.wall.snapshot.activity != .dark)
}

@Test func choosingTheSameProfileAgainRestartsNothing() throws {
    let room = try OwnedWall(file: quiet)
    try room.addPerson("Ann", "wall.visit=10 min")
    try room.addPerson("Ben", "wall.visit=20 min")
    try room.make(.useProfile("Ann"))
    room.wall.run(for: 181)
    try room.make(.useProfile("ann"), .renameProfile("Ann", to: "Anna"))
    #expect(room.minutesLeft == 7)
    try room.make(.useProfile("Ben"))
    #expect(room.minutesLeft == 20)
}

@Test func homeAssistantRunsAVisitAndHearsNothingOfTheRecord() throws {
    let broker = try FakeBroker()
    let folder = try ScratchFolder()
    var sources = try Configuration(["mqtt.host=broker", "mqtt.id=hall", "display.max_fps=1"]).sources
    sources.stateFolder = folder.path
    let wall = try VirtualWall(sources: sources, broker: broker)
    try wall.set("wall.record_visits=on")
    wall.perform(Change.saveProfile("Ann"))
    func send(_ topic: String, _ text: String, thenWait seconds: Double = 1) -> String? {
        broker.deliver(Message(topic: "pond/hall/\(topic)/set", text: text), at: wall.now)
        wall.run(for: seconds)
        return broker.latest("pond/hall/visit_left")
    }
    #expect(send("visit_start", "17") == "17")
    #expect(send("visit_extend", "PRESS", thenWait: 125) == "20")
    #expect(send("visit_end", "PRESS", thenWait: 10) == "0" && broker.latest("pond/hall/light") == "OFF")
    #expect(send("visit_length", "7") == "7")
    #expect(send("visit_start", "-3") == "7")
    let list = try #require(wall.perform(ListVisits(.json))?.answer).output.joined()
    let visits = (try JSONSerialization.jsonObject(with: Data(list.utf8)) as? [String: [[String: Any]]])?["visits"]
    let number = try #require(visits?.first?["number"] as? Int)
    #expect(wall.perform(AmendVisit(of: "Ann", number: number, note: "smiled"))?.answer != nil)
    wall.run(for: 400)
    #expect(!broker.published.contains { $0.text.contains("smiled") || $0.text.contains(String(number)) })
}

@Test func aRecordCountsPlayAndNotTheMenuAndIsOffUntilSwitchedOn() throws {
    let room = try OwnedWall(file: quiet, size: PixelSize(width: 800, height: 480))
    try room.addPerson("Ben")
    room.wall.tap()
    room.wall.run(for: 700)
    try room.addPerson("Ann", "wall.record_visits=on")
    room.wall.send(.startVisit(.seconds(900)))
    for _ in 0..<3 { room.wall.tap() }
    room.wall.run(for: 130)
    // Too short for the menu's gesture.
    room.wall.tap(x: 0.01, y: 0.01)
    for _ in 1...2 { room.wall.pressSwitch() }
    room.wall.run(for: 200)
    try room.wall.performGesture()
    try room.press("Pulse", "Gentle")
    room.wall.tap(x: 0.99, y: 0.99)
    room.wall.run(for: 700)
    #expect(try room.visits() == ["15,2,4,2,ripples pulse,\"\""])
    #expect(try room.visits(of: "Ben").isEmpty)
}

@Test func withNoTimerASpellOfTouchesIsAVisitAndTheClockDatesItLater() throws {
    let room = try OwnedWall(file: quiet + "\nwall.time_zone = UTC")
    room.wall.hardware.clockAtZero = nil
    try room.addPerson("Ann", "wall.record_visits=on")
    room.wall.run(for: 1000)
    for wait in [240.0, 900] {
        room.wall.tap()
        room.wall.run(for: wait)
    }
    #expect(try room.record().contains("\"Ann\",,,4,2,2,0,ripples"))
    // 2030-01-01, a quarter past midnight.
    room.wall.perform(TellTime(1_893_456_900))
    room.wall.run(for: 2)
    room.wall.daemon.attend()
    #expect(try room.record().contains("\"Ann\",2029-12-31,23:5") && room.visits().count == 1)
}

@Test func aRecordOutlivesARestartAndABackupGoesWithItsProfileAndExpires() throws {
    let room = try OwnedWall(file: quiet)
    let name = "=Ann, \"A\""
    try room.addPerson(name, "wall.record_visits=on")
    var visit = VisitRecord(number: 7)
    visit.date = "2030-01-01"
    visit.minutes = 9
    let id = try #require(room.wall.configuration.idInUse)
    try VisitBook(in: room.state).keep([(id, visit)])
    #expect(room.wall.perform(AmendVisit(of: name, number: 7, note: "@SUM(1) %41"))?.answer != nil)
    #expect(room.wall.perform(AmendVisit(of: name, number: 7, note: "a\nb"))?.failure != nil)
    let line = "\"'=Ann, \"\"A\"\"\",2030-01-01,,9,0,0,0,,\"'@SUM(1) %41\"\r\n"
    try room.start()
    #expect(try room.record().hasSuffix(line))
    #expect(try !unzipped(room.backUp(profile: name)).contains { $0.name.contains("visits") })

    let other = try OwnedWall(file: quiet)
    let backup = try room.backUp()
    #expect(
        try other.open(zipped(unzipped(backup).filter { !$0.name.contains("visits") }), then: .stop)?.failure != nil)
    try other.open(backup, then: .restore(.wall))
    #expect(try other.record().hasSuffix(line))
    try other.make(.undo)
    #expect(try VisitBook(in: other.state).people().isEmpty)

    try room.make(.deleteProfile(name), .newProfile(name))
    #expect(try room.visits().isEmpty)
    try room.make(.undo, .undo, .renameProfile(name, to: "Ann"))
    #expect(try room.visits(of: "Ann").count == 1)
    for (time, count) in [(1_893_456_000 + 1090 * 86400, 1), (1_893_456_000 + 1100 * 86400, 0)] {
        room.wall.hardware.clockAtZero = time
        room.wall.run(for: 61)
        room.wall.daemon.attend()
        #expect(try room.visits().count == count)
    }
}

@Test func aDamagedRecordIsSetAsideAndSaidSo() throws {
    let room = try OwnedWall(file: quiet)
    try room.folder.write("state/visits.db", String(repeating: "rubbish ", count: 1000))
    try room.start()
    #expect(room.wall.status("problem").joined().contains("visits.db was damaged"))
    #expect(try room.visits().isEmpty && Files.exists(room.state + "/visits.db.damaged"))
}

@Test func todaysUseOutlivesARestart() throws {
    let room = try OwnedWall(file: quiet)
    for _ in 0..<3 {
        room.wall.tap()
        room.wall.run(for: 30)
    }
    let today = room.wall.status("today")
    try room.start()
    #expect(today == ["3 touches, 2 minutes of use"] && room.wall.status("today") == today)
}

@Test func theSignOfTheTimeLeftShrinksInFewFramesAndLeavesNoTrace() throws {
    let wall = try VirtualWall(["wall.visit_sign=on", "ripples.lifetime=1"], size: PixelSize(width: 800, height: 480))
    wall.run(for: 5)
    let empty = wall.screen.picture.pixels
    func dark() -> Int { wall.screen.picture.pixels.count { $0 & 255 < 120 } }
    wall.send(.startVisit(.seconds(600)))
    wall.run(for: 1)
    let (whole, frames) = (dark(), wall.screen.flips)
    wall.run(for: 299)
    #expect(whole > 1000 && abs(2 * dark() - whole) < whole / 10 && wall.screen.flips - frames < 170)
    wall.send(.beginVisit)
    wall.run(for: 1)
    #expect(wall.screen.picture.pixels == empty && wall.nextWake == nil)
}

@Test(arguments: ["water", "pulse"]) func forOneWhoOnlyWatchesItGoesOnForTheWholeVisit(scene: String) throws {
    let wall = try VirtualWall(
        [
            "general.scene=" + scene, "water.linger=2", "general.rest_after=2", "pulse.breaths=6", "wall.dark_after=20",
            "display.max_fps=4", "wall.wind_down=5",
        ])
    wall.run(for: 50)
    #expect(wall.snapshot.activity == .dark)
    wall.send(.startVisit(.seconds(90)))
    wall.run(for: 88)
    #expect(wall.player?.isAtRest == false && wall.snapshot.dimmer.curtain == 1)
    if let water = wall.player?.scene as? WaterScene { #expect(water.fishPlaces.count == 5) }
    wall.run(for: 200)
    #expect(wall.nextWake == nil)
}

@Test func neitherGettingReadyNorTheMenusGestureIsAVisit() throws {
    let room = try OwnedWall(file: quiet, size: PixelSize(width: 800, height: 480))
    try room.addPerson("Ann", "wall.record_visits=on", "wall.visit=10 min", "hands.enlarge=on")
    try room.make(.useProfile("Ann"))
    for _ in 0..<3 { room.wall.run(for: 70) }
    room.wall.send(.startVisit(nil))
    room.wall.run(for: 900)
    try room.wall.performGesture()
    room.wall.run(for: 900)
    #expect(try room.visits() == ["10,0,0,0,ripples,\"\""])
}
