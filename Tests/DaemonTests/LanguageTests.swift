import Config
import Engine
import Media
import Raster
import Scenes
import Support
import System
import Testing
import Touch

private let size = PixelSize(width: 800, height: 480)
private let books: [Phrasebook] = Language.all.map(Phrasebook.of)

private func book(_ code: String) throws -> Phrasebook { try #require(books.first { $0.language.code == code }) }

/// Every word is 40% longer.
private let stretched: Phrasebook = {
    func stretch(_ text: String) -> String {
        text.split(separator: " ").map { word in
            word.contains("{") ? String(word) : String(word + word.lowercased().prefix((4 * word.count + 5) / 10))
        }.joined(separator: " ")
    }
    let english = Phrasebook.of(.english)
    return Phrasebook(
        Language(code: "xx", name: "Long", path: ""), entries: english.entries.mapValues { $0.map(stretch) },
        plurals: .english)
}()

/// In every language, and on each of its sheets.
func expectRoom(for page: MenuPage, first: MenuPage, on stage: Stage) {
    for book in books + [stretched] {
        let layout = MenuLayout(stage: stage, longSide: nil, first: first, book: book)
        for sheet in 0..<layout.sheetCount(of: page) {
            let panel = MenuPanel(stage: stage, layout: layout, page: page, sheet: sheet, onRight: false)
            #expect(panel.cutWords == [], "\(book.language.code)")
            let frames = panel.buttons.map(\.face.frame)
            for (index, frame) in frames.enumerated() {
                #expect(frame.x.clamped(to: 0..<stage.size.width) == frame.x)
                #expect(frame.y.clamped(to: 0..<stage.size.height) == frame.y)
                #expect(!frames.prefix(index).contains { $0.x.overlaps(frame.x) && $0.y.overlaps(frame.y) })
            }
        }
    }
}

extension VirtualWall {
    fileprivate func left(of title: String) throws -> Int {
        try #require(compositor?.menu.panel?.buttons.first { "\($0.face.words)" == title }).face.frame.x.lowerBound
    }

    /// The question or the page of the menu that is shown.
    func expectRoomInEveryLanguage(_ name: String) throws {
        let foreground = daemon.engine.foreground
        let (page, first) = try #require(foreground.question.map { ($0, $0) } ?? foreground.menu, "\(name)")
        expectRoom(for: page, first: first, on: try #require(player).stage)
        for code in Machine.environment("POND_PICTURES") == nil ? [] : Language.all.map(\.code).reversed() {
            try set("general.language=" + code)
            try keepPicture("menu-\(name)-\(code)")
        }
    }

    func keepPicture(_ name: String) throws {
        guard let folder = Machine.environment("POND_PICTURES") else { return }
        run(for: 1.5)
        try Files.replace("\(folder)/\(name).png", with: screen.picture.png ?? [])
    }
}

@Test(arguments: [
    ("nplurals=2; plural=(n != 1);", [1, 0, 1, 1, 1, 1, 1, 1]), ("nplurals=2; plural=n>1;", [0, 0, 1, 1, 1, 1, 1, 1]),
    ("nplurals=1; plural=0;", [0, 0, 0, 0, 0, 0, 0, 0]),
    (
        "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;",
        [0, 1, 2, 3, 4, 4, 5, 3]
    ),
    (
        "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
        [2, 0, 1, 2, 2, 1, 2, 1]
    ),
])
func aCataloguesFormulaChoosesThePlural(header: String, forms: [Int]) throws {
    let rule = try #require(PluralRule(header: "Plural-Forms: " + header))
    #expect([0, 1, 2, 5, 12, 22, 101, 1003].map { rule.form(for: $0) } == forms)
    #expect(rule.forms.contains(rule.form(for: .min)))
}

@Test(arguments: ["", "(n", "n 1 +", "n ? 1", "0-n", "x", "99999999999999999999", String(repeating: "(", count: 9999)])
func aFormulaThatCannotBeReadIsRefused(formula: String) {
    #expect(PluralRule(header: "nplurals=2; plural=\(formula);") == nil)
}

@Test(arguments: [
    ("", "en"), ("nl-BE,nl;q=0.9,en;q=0.8", "nl"), ("da, de;q=0.5, sv;q=0.7", "sv"), ("fr;q=0, *", "en"),
    ("en-GB,ar", "en"), ("AR-eg", "ar"), ("../nl", "en"), (";;,=,;q=nan", "en"),
])
func aPhoneGetsTheFirstOfItsLanguagesThatThereIs(header: String, code: String) {
    #expect(Language.accepted(by: header).code == code)
}

@Test(arguments: [
    ([:], "en"), (["LANG": "C.UTF-8"], "en"), (["LANG": "de_AT.UTF-8"], "de"),
    (["LANG": "de_AT", "LC_ALL": "es_MX"], "es"), (["LANGUAGE": "da:sv", "LANG": "en_GB"], "sv"),
    (["LANGUAGE": "", "LANG": "nl_NL@euro"], "nl"),
])
func autoIsTheSystemsLanguage(environment: [String: String], code: String) {
    #expect(Language.ofSystem { environment[$0] }.code == code)
}

@Test func everyCatalogueIsReadWholeAndOnlyArabicIsTurned() {
    #expect(Set(Language.all.map(\.code)).isSuperset(of: ["en", "nl", "de", "fr", "es", "sv", "ar"]))
    #expect(Language.all.filter(\.isRightToLeft).map(\.name) == ["العربية"])
    for book in books {
        #expect(Set(book.entries.keys) == Set(stretched.entries.keys), "\(book.language.code)")
        #expect(book.entries["{count} minute left"]?.count == Set(book.plurals.forms).count)
    }
}

@Test func aNameStaysTextAndKeepsItsOwnDirection() throws {
    let words = Words("There is no profile “{name}”.", ["name": "{name} Close"])
    let dutch = words.said(in: try book("nl"))
    #expect(dutch.mentions("{name} Close") && dutch != "\(words)")
    #expect(words.said(in: try book("ar")).mentions("\u{2068}{name} Close\u{2069}"))
    #expect(Words("Not in any catalogue").said(in: try book("ar")) == "Not in any catalogue")
}

@Test func aNewLanguageReachesAnOpenMenuAndSparesTheSandAndTheCommandLine() throws {
    let wall = try VirtualWall(["wall.menu=on", "general.scene=sand", "display.max_fps=5"], size: size)
    try wall.performGesture()
    let scene = try #require(wall.player?.scene as? SandScene)
    let english = wall.screen.picture
    #expect(try wall.left(of: "More") < wall.left(of: "Close"))
    try wall.set("general.language=ar")
    wall.run(for: 3)
    #expect(try wall.left(of: "More") > wall.left(of: "Close"))
    #expect(wall.screen.picture.count(differingFrom: english) > 5000 && wall.player?.scene === scene)
    #expect(try wall.ask("profile", "use", "Ben").joined().mentions("there is no profile"))
}

@Test(arguments: ["", "hello", "GIF89a"]) func aFileThatIsNoPictureIsExplainedInTheCarersLanguage(text: String) throws {
    let folder = try ScratchFolder()
    let path = try folder.write("photo.jpg", text)
    do throws(Failure) {
        _ = try PictureFile.load(path, covering: size)
        Issue.record("It was shown.")
    } catch {
        let words = try #require(error.words)
        #expect(words.said(in: try book("nl")) != "\(words)")
    }
}

@Test func aKeypadRunsFromTheLeftInArabicToo() throws {
    let wall = try VirtualWall(
        ["wall.menu=on", "wall.menu_pin=1234", "general.language=ar", "display.max_fps=5"], size: size)
    try wall.performGesture()
    #expect(try wall.left(of: "1") < wall.left(of: "2"))
}

@Test func noPageOfTheMenuIsCutOffInAnyLanguage() throws {
    let wall = try VirtualWall(
        ["wall.menu=on", "wall.menu_pin=1111", "sound.enabled=on", "display.max_fps=5"], size: size)
    wall.perform(Change.saveProfile("Ben"))
    wall.perform(Change.addPhone(hash: "one", replacing: nil))
    try wall.set("ripples.speed=40")
    let look = wall.expectRoomInEveryLanguage
    try wall.performGesture()
    try look("PIN")
    for _ in 1...4 { try wall.choose("1") }
    try look("first")
    for path in [["Visit"], ["Profiles"], ["More"], ["More", "Forget phones"]] {
        for title in path { try wall.choose(title) }
        try look(path.joined())
        try wall.choose("Back")
    }
    try wall.choose("More")
    try wall.choose("Switches")
    try look("Switches")
    wall.pressSwitch()
    wall.run(for: 1)
    try look("Switch")
    try wall.set("general.language=ar")
    wall.run(for: 1)
    #expect(try wall.left(of: "Left") < wall.left(of: "Right"))
    try wall.choose("Another switch")
    try look("AnotherSwitch")
}
