import Config
import Devices
import Foundation
import Media
import Network
import Raster
import Support
import System
import Touch

// The real daemon in real time, with a screen in memory, for the tests in a browser.
//
//   ScreenlessWall WxH STATE [section.key=value…]
//
// With POND_CARD=1 it is the card, among routers that are made up.
//
// It prints its control socket, and then answers each line of its input with one:
//   down X Y, up X Y    a finger, at fractions of the screen
//   key CODE            a press of a switch
//   picture FILE        writes the screen as a PNG
//   adapter PATH        plugs in a serial adapter
//   system              what systemd has been asked for
//   buttons             the menu's, as JSON: each title, and the fractions of its middle

let arguments: [String] = CommandLine.arguments
var sources: SettingsSources = SettingsSources()
sources.stateFolder = arguments[2]
sources.commandLine = try arguments.dropFirst(3).map(Catalog.read(assignment:)).map {
    Assignment(key: $0, text: $1, origin: "the command line")
}
var radio: FakeRadio?
if Machine.environment("POND_CARD") == "1" {
    var routers: [FakeRadio.Router] = [
        .init("Home", password: "correct horse", strength: 80), .init("Cafe", strength: 50),
        .init(Array("<img src=x>{name}\n".utf8) + [0xFF], .wpa2, password: "not known", strength: 30),
        .init(Array("Staff".utf8), .enterprise, strength: 10), .init("Attic", password: "up the stairs"),
    ]
    routers[4].network.isHidden = true
    radio = FakeRadio(routers, hotspotAddress: "127.0.0.1", portalPort: 0, address: "127.0.0.1")
    radio?.times = (0, 0.2, 1)
}
let pond: VirtualWall = try VirtualWall(
    size: PixelSize(arguments[1]) ?? PixelSize(width: 800, height: 480), rate: 20, skew: .zero, sources: sources,
    welcomes: Machine.environment("POND_WELCOME") == "1", radio: radio)
pond.hardware.clockAtZero = time(nil) - Int((pond.now - .zero).seconds)
pond.hardware.addresses = [LocalAddress(interface: "lo", text: "127.0.0.1")]
var finger: Int = 0

@MainActor func obey(_ words: [String]) throws -> String {
    let numbers = words.compactMap { Double($0) }
    switch words.first {
    case "down": finger = pond.press(x: numbers[0], y: numbers[1])
    case "up": pond.send(.ended, id: finger, x: numbers[0], y: numbers[1])
    case "key": pond.pressSwitch(key: UInt16(numbers[0]))
    case "picture": try Files.replace(words[1], with: pond.screen.picture.png ?? [])
    case "buttons":
        let size = pond.screen.size
        let places = (pond.compositor?.menu.panel?.buttons ?? []).map { button in
            let x = Double(button.face.frame.x.lowerBound + button.face.frame.x.upperBound) / Double(2 * size.width)
            let y = Double(button.face.frame.y.lowerBound + button.face.frame.y.upperBound) / Double(2 * size.height)
            return "\"\(button.face.words)\": [\(x), \(y)]"
        }
        return "{" + places.joined(separator: ", ") + "}"
    case "adapter":
        pond.hardware.serialAdapters.append(SerialAdapter(path: words[1], name: "CP2102 USB to UART (ttyUSB0)"))
    case "system": return pond.hardware.systemd.orders.use { "\($0)" }
    case "quit": pond.daemon.isRunning = false
    default: return "unknown"
    }
    return "done"
}

let input: Descriptor = Descriptor(owning: 0)
var lines: [String] = []
let watch: EventLoop.Watch = pond.hardware.loop.watch(input) {
    MainActor.assumeIsolated { lines.append(readLine() ?? "quit") }
}
try Descriptor.standardOutput.write(pond.socketPath + "\n")
while pond.daemon.isRunning {
    for line in lines { try Descriptor.standardOutput.write(obey(line.split(separator: " ").map(String.init)) + "\n") }
    lines = []
    pond.daemon.turn()
    pond.hardware.wait(until: pond.nextWake ?? pond.now + .seconds(1))
}
