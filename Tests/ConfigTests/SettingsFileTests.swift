import Config
import Scenes
import Services
import Support
import Testing

private let clean: String =
    "[general]\ncolors = rotate\nmetrics = on\n[ripples]\nopacity = 0.5\nbackground = 76D6FF\n[display]\nmax_fps = 30\n"

private func values(_ bytes: [UInt8]) -> [String] {
    let file: SettingsFile = SettingsFile(name: "pond.conf", bytes: bytes)
    return file.problems + file.assignments.map { "\($0.key) = \($0.text)" }
}

private func values(_ text: String) -> [String] { values(Array(text.utf8)) }

@Test func everyEncodingGivesTheCleanFilesValues() {
    let expected: [String] = values(clean)
    #expect(expected.count == 5 && expected[3] == "ripples.background = 76D6FF")
    let little: [UInt8] = clean.utf8.flatMap { [$0, 0] }
    let big: [UInt8] = clean.utf8.flatMap { [0, $0] }
    let files: [[UInt8]] = [
        [0xEF, 0xBB, 0xBF] + clean.utf8, [0xFF, 0xFE] + little, [0xFE, 0xFF] + big, little, big,
        clean.utf8.flatMap { $0 == 10 ? [13, 10] : [$0] }, clean.utf8.map { $0 == 10 ? 13 : $0 },
        clean.utf8.flatMap { $0 == 32 ? [0xA0] : [$0] },
    ]
    for file in files { #expect(values(file) == expected) }
    #expect(values(Array("ripples.opacity = ".utf8) + [0x93, 49, 0x94]) == ["ripples.opacity = 1"])
}

@Test func aFileTypedByHandGivesTheCleanFilesValues() {
    let typed: String = """
        ; mine
          [ General ]  # the first
        \tColours = “Rotate”
            METRICS: Yes ; why not
        [RIPPLES]
        opacity='0,5'   # was 1 #abcdefg
        background = #76d6ff # pale
        [display]
        Max-FPS = 30.0
        """
    #expect(values(typed) == values(clean))
}

@Test func linesLongerThanLibinihsBufferArriveWholeAndKeepTheCount() {
    let palette: String = [String](repeating: "ABCDEF", count: 64).joined(separator: " ")
    let file: String = "# " + String(repeating: "é ", count: 900) + "\n[general]\npalette = \(palette)\nscen = x\n"
    #expect(
        values(file) == [
            "pond.conf:4: unknown key 'general.scen'. Did you mean 'scene'?", "general.palette = \(palette)",
        ])
}

@Test(arguments: ["Bob's #1 panel ; left", "a \"b\" # c", "ünï=çode: [x]", "'quoted'"])
func textReadsBackAsCheckPrintsIt(text: String) {
    #expect(values("touch.device = \(text.quotedIfNeeded)") == ["touch.device = \(text)"])
}

@Test(arguments: [
    ("[ripples]\n\nlifetme = 3", "3: unknown key 'ripples.lifetme'. Did you mean 'lifetime'?"),
    ("[riples]\nlifetime = 3", "2: unknown key 'riples.lifetime'. Did you mean 'ripples.lifetime'?"),
    ("[general]\ncrowding = drop", "2: unknown key 'general.crowding'. 'crowding' belongs under [ripples]."),
    ("[ripples]\nspeed = 0", "2: ripples.speed cannot be '0'. Use a number from 1 to 2000."),
    ("[ripples]\nspeed = # fast", "2: ripples.speed has no value. Use a number from 1 to 2000."),
    (
        "[ripples]\nspeed = 1,500",
        "2: ripples.speed cannot be '1,500'. The ',' could mark thousands or decimals. Write 1500, or 1.5."
    ),
    (
        "[ripples]\nlimit = 1.000",
        "2: ripples.limit cannot be '1.000'. The '.' could mark thousands or decimals. Write 1000, or 1."
    ),
    ("[ripples]\ncrowding = fde", "2: ripples.crowding cannot be 'fde'. Did you mean 'fade'? Use fade or drop."),
    (
        "[ripples]\nspeed 4\u{1B}",
        "2: cannot read 'speed 4\\u{1B}'. Write 'key = value' or '[section]', or start a comment with #."
    ),
    ("[ripples", "1: cannot read '[ripples'. Write 'key = value' or '[section]', or start a comment with #."),
    ("{\\rtf1\\ansi", "1: this is rich text (RTF). Save it as plain text; in TextEdit, Format > Make Plain Text."),
]) func aMistakeIsNamedWithItsLineAndCure(file: String, message: String) {
    #expect(values(file) == ["pond.conf:" + message])
}

@Test func aFileThatNotepadGaveAnEndingIsReported() throws {
    let folder: ScratchFolder = try ScratchFolder()
    let stray: String = try folder.write("pond.conf.txt", clean)
    let problems: [String] = SettingsFile(path: folder.path + "/pond.conf", required: false).problems
    #expect(problems == ["\(stray) is not read: an editor added the ending. Rename it to pond.conf."])
}

@Test func mangledFilesGiveOnlyValidValuesAndAFewMessages() throws {
    var random: SeededRandom = SeededRandom(seed: 5)
    for _ in 0..<500 {
        var bytes: [UInt8] = Array(clean.utf8)
        for _ in 0..<4 { bytes[random.integer(in: bytes.indices)] = UInt8(random.integer(in: 0..<256)) }
        for value in SettingsFile(name: "", bytes: bytes).assignments {
            #expect(try Catalog.read(key: value.key, value: value.text).text == value.text)
        }
    }
    #expect(values(String(repeating: "x = 1\n", count: 5000)).count == 20)
}

@Test func usersTextStaysTextInJSON() {
    #expect(JSON.array([.string("a\"\\\n\u{1B}é"), .number(.nan)]).description == #"["a\"\\\u000a\u001bé",null]"#)
}
