import Config
import Devices
import Engine
import Glibc
import Raster
import Services
import Support
import System
import Testing

// The card's units are fakes here. Tests/Card runs the real ones.

private let size = PixelSize(width: 800, height: 480)

private func card(stick: [String: [UInt8]] = [:], pin: String = "1234") throws -> OwnedWall {
    let room = try OwnedWall(file: "[wall]\nmenu = on\nmenu_pin = \(pin)\n", isCard: true, size: size)
    for (name, bytes) in stick { try room.wall.hardware.sysfs.write("card/stick/" + name, bytes: bytes) }
    return room
}

extension OwnedWall {
    fileprivate var stick: String { wall.hardware.cardFolder + "/stick" }

    /// Those for sticks and updates.
    fileprivate var started: [String] {
        wall.hardware.systemd.orders.use { $0 }.compactMap { order in
            if case .start(let unit) = order, unit.contains("@") { String(unit.dropFirst(5).dropLast(8)) } else { nil }
        }
    }

    fileprivate var isMounted: Bool {
        let orders = wall.hardware.systemd.orders.use { $0 }.filter { "\($0)".mentions("stick") }
        return !orders.isEmpty && !orders.suffix(2).allSatisfy { "\($0)".hasPrefix("stop") }
    }

    fileprivate var menuText: String {
        guard let head = wall.daemon.engine.foreground.menu?.page.head else { return "" }
        return head.text.description
    }

    fileprivate func findStick(_ isThere: Bool) {
        let units: @Sendable (SystemOrder) -> String? = { !isThere && "\($0)".hasPrefix("start") ? "it failed." : nil }
        wall.hardware.systemd.units.use { $0 = units }
    }

    fileprivate func openStick() throws {
        wall.daemon.engine.foreground.card = nil
        try wall.performGesture()
        try press("1", "2", "3", "4", "More")
        try press("USB stick")
    }

    /// Each of the update's units then leaves that line.
    fileprivate func script(check: String, install: String = "restarting 0.9.0+20300131.1200") {
        let path = wall.hardware.cardFolder + "/progress"
        mkdir(wall.hardware.cardFolder, 0o700)
        wall.hardware.systemd.units.use { units in
            units = { order in
                guard case .start(let unit) = order, unit.hasPrefix("pond-update") else { return nil }
                let line = unit.mentions("check") ? check : install
                try? Files.replace(path, with: Array((line + "\n").utf8))
                return line.hasPrefix("refused") ? "it failed." : nil
            }
        }
    }

    fileprivate func sendUpdate(as role: Role = .owner) throws -> Reply.News? {
        mkdir(state, 0o700)
        let file = try Descriptor(namelessIn: state)
        try file.write("a bundle")
        return wall.perform(ReceiveUpdate(file, from: .phone), as: role)
    }
}

@Test func photosComeFromAStickThatIsOnlyReadAndNoneComesTwice() throws {
    let room = try card(stick: [
        "a.png": OwnedWall.photo(1), "Trip/b.PNG": OwnedWall.photo(2), "Trip/cut.jpg": [0xFF, 0xD8, 0],
        "._a.png": [0], "notes.txt": [0],
    ])
    try room.openStick()
    try room.press("Add 2 photos from “Trip”")
    #expect(room.card == "1 photo was added 1 could not be read: “cut.jpg”. You can take the stick out.")
    #expect(try ["general.scene", "water.picture"].map(room.text) == ["water", "photos"])
    try room.wall.set("general.scene=ripples")
    try room.openStick()
    try room.press("Add all 3 photos")
    #expect(room.card?.hasPrefix("1 photo was added 1 was on the wall already.") == true && room.pictures.count == 2)
    room.wall.perform(Change.deletePicture(room.pictures[1], shelved: room.pictures))
    try room.wall.set("general.scene=ripples")
    try room.openStick()
    try room.press("Add all 3 photos")
    #expect(room.card?.hasPrefix("1 photo was added") == true && room.pictures.count == 2)
    #expect(Set(room.started) == ["stick@ro"] && !room.isMounted)
}

@Test func aMenuWithNoPINHasNoStick() throws {
    let open = try card(pin: "off")
    try open.wall.performGesture()
    try open.press("More")
    let titles = try #require(open.wall.compositor?.menu.panel).buttons.map { "\($0.face.words)" }
    #expect(titles.contains("Clean screen") && !titles.contains("USB stick") && !titles.contains("Next"))

}

@Test func aMissingStickIsExplained() throws {
    let room = try card()
    room.findStick(false)
    try room.openStick()
    #expect(room.menuText.mentions("finds no USB stick"))
    room.findStick(true)
    try room.press("Look again", "Make a backup on it")
    #expect(room.card?.mentions("cannot use that stick") == true && !room.isMounted)
}

@Test func aBackupGoesToAStickBesideWhatIsThereAndComesBackAndIsUndone() throws {
    let room = try card(stick: ["pond-1a2b-backup.zip": [7]])
    try room.addPhoto(1)
    try room.wall.set("ripples.speed=33")
    try room.openStick()
    try room.press("Make a backup on it")
    #expect(room.card?.hasPrefix("The backup is made pond-1a2b-backup-2.zip") == true && !room.isMounted)
    #expect(Files.size(of: room.stick + "/pond-1a2b-backup.zip") == 1 && room.started.last == "stick@rw")
    try room.wall.set("ripples.speed=44")
    try room.openStick()
    try room.press("Restore “pond-1a2b-backup-2.zip”")
    #expect(try room.text("ripples.speed") == "44" && room.question?.mentions("photos: 1") == true)
    try room.press("This wall again")
    #expect(try room.text("ripples.speed") == "33" && room.card?.hasPrefix("Restored.") == true && !room.isMounted)
    try room.openStick()
    try room.press("Back", "More", "Undo restore", "Undo restore")
    #expect(try room.text("ripples.speed") == "44")
}

@Test func anUpdateFromAStickIsInstalledOnlyOnceTheOwnerSaysSo() throws {
    let room = try card(stick: ["pond.raucb": Array("a bundle".utf8)])
    room.script(check: "checked 0.9.0+20300131.1200")
    try room.openStick()
    try room.press("Update from “pond.raucb”")
    #expect(room.question?.hasPrefix("Install this update? Pond 0.9.0 (2030-01-31) is ready") == true)
    #expect(
        Files.text(room.state + "/update.raucb") == "a bundle" && room.started.last == "update@check" && !room.isMounted
    )
    try room.press("Install")
    #expect(room.started.last == "update@install")
    #expect(room.wall.daemon.engine.foreground.remark?.words.description.hasPrefix("The wall restarts now") == true)
}

@Test func noPageOrQuestionOfAStickIsCutOffInAnyLanguage() throws {
    let room = try card(stick: [
        "a.png": OwnedWall.photo(1), "Trip/b.png": OwnedWall.photo(2), "pond_0.9.0.raucb": Array("a bundle".utf8),
    ])
    let look = room.wall.expectRoomInEveryLanguage
    room.findStick(false)
    try room.openStick()
    try look("NoStick")
    room.script(check: "checked 0.9.0+20300131.1200")
    try room.press("Look again", "Make a backup on it")
    for (name, title) in [("Restore", "Restore “pond-1a2b-backup.zip”"), ("Update", "Update from “pond_0.9.0.raucb”")] {
        try room.openStick()
        try look("Stick")
        try room.press("Next", title)
        try look(name)
        try room.press("Cancel")
    }
}

@Test func onlyTheOwnerInstallsAndOnlyWhatWasCheckedAndShown() throws {
    let room = try card()
    let install = InstallUpdate(version: "0.9.0")
    #expect(room.wall.perform(install, as: .owner)?.failure != nil)
    #expect(try room.sendUpdate(as: .visitor)?.failure?.kind == .forbidden)
    for (line, cause) in [("older 0.1.0", "no newer"), ("foreign", "not for this wall"), ("damaged", "cut short")] {
        room.script(check: "refused " + line)
        #expect(try room.sendUpdate()?.failure?.description.mentions(cause) == true)
        #expect(room.wall.perform(install, as: .owner)?.failure != nil && !Files.exists(room.state + "/update.raucb"))
    }
    room.script(check: "checked 0.9.0", install: "refused unwritten")
    #expect(try room.sendUpdate()?.answer != nil)
    #expect(room.wall.perform(install, as: .visitor)?.failure?.kind == .forbidden)
    #expect(room.wall.perform(InstallUpdate(version: "0.8.0"), as: .owner)?.failure != nil)
    #expect(!room.started.contains("update@install"))
    room.wall.perform(install, as: .owner)
    #expect(room.card?.hasPrefix("The update did not work The update is damaged") == true)
}

@Test func theOldVersionSaysWhyItIsBackAndATrialEndsInSleep() throws {
    let room = try card()
    try room.folder.write("state/update.raucb", "left over")
    try room.start(card: ["version": "0.2.0\n", "returned": "", "last": "returned 0.9.0 3 hung\n"])
    let why = "The wall tried Pond 0.9.0, and went back to the version before. It stopped answering. Nothing is lost."
    #expect(room.wall.status("problem") == [why] && room.card?.hasSuffix(why) == true)
    #expect(!Files.exists(room.state + "/update.raucb"))

    try room.start(card: ["version": "0.9.0\n", "trial": "", "last": "trying 0.9.0 3 screen\n"])
    #expect(room.wall.status("card").first?.mentions("on trial") == true)
    try room.wall.hardware.sysfs.write("card/last", "kept 0.9.0 3\n")
    unlink(room.wall.hardware.cardFolder + "/trial")
    room.wall.run(for: 60)
    #expect(room.wall.status("card") == ["0.9.0; The update to Pond 0.9.0 went well."])
    #expect(room.wall.daemon.services.first { "\($0)".hasSuffix("UpdateService") }.map { $0.nextWake == nil } == true)
}
