import Config
import Testing

private func texts(_ bytes: [UInt8]) -> [String] {
    let file = SettingsFile(name: "f", bytes: bytes)
    return file.problems + file.assignments.map(\.text)
}

@Test func allOfWindows1252IsRead() {
    let line: [UInt8] = Array("mqtt.name = C".utf8) + [0x9C, 0x75, 0x72, 0x20, 0x80]
    #expect(texts(line) == ["Cœur €"])
    #expect(texts([0xEF, 0xBB, 0xBF] + line) == ["Cœur €"])
    let undefined: [UInt8] = [0x23, 0x81, 0x8D, 0x8F, 0x90, 0x9D, 0x0A]
    #expect(texts(undefined + line) == ["Cœur €"])
}

@Test(arguments: [false, true], [false, true]) func damagedUTF16IsReadAroundTheDamage(isBig: Bool, isMarked: Bool) {
    let start: [UInt16] = isMarked ? [0xFEFF] : []
    let loneSurrogates: [UInt16] = [0x23, 0xD800, 0x20, 0xDC00, 0x0A]
    let units = start + loneSurrogates + Array("mqtt.name = Cœur 🐟".utf16)
    let bytes = units.map { isBig ? $0.byteSwapped : $0 }.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    #expect(texts(bytes) == ["Cœur 🐟"])
    #expect(texts(bytes + [0x0A]) == ["Cœur 🐟"])
}
