import Config
import Foundation
import Network
import Raster
import Scenes
import Support
import System
import Testing
import Touch

@Suite(
    .serialized, .enabled(if: Files.exists(Mosquitto.program), "Mosquitto is not installed; Scripts/test installs it"))
struct BrokerTests {
    private let config: String = "homeassistant/device/pond_hall/config"

    @Test func homeAssistantFindsTheWallCommandsItAndSeesItGo() throws {
        let room: Room = try Room()
        try room.broker.start()
        try room.retain("pond/hall/scene/set", "rain")
        try room.observe([config] + ["availability", "light", "touching", "preset"].map { "pond/hall/" + $0 })
        let wall = try room.addWall(["mqtt.id=hall", "mqtt.name=Ann's \"pond\""])
        try room.wait("the states") { room.latest("pond/hall/touching") == "OFF" }
        let found: [String: Any] = try #require(
            JSONSerialization.jsonObject(with: Data((room.latest(config) ?? "").utf8)) as? [String: Any])
        let platforms: [String] = try #require(found["components"] as? [String: [String: Any]]).compactMap {
            $1["platform"] as? String
        }
        let counts = Dictionary(grouping: platforms) { $0 }.mapValues(\.count)
        #expect(
            counts == ["binary_sensor": 4, "button": 4, "light": 1, "number": 1, "select": 2, "sensor": 4, "switch": 1])
        #expect((found["device"] as? [String: Any])?["name"] as? String == "Ann's \"pond\"")
        #expect(wall.configuration.saved.isEmpty)
        #expect(room.latest("pond/hall/availability") == "online" && room.latest("pond/hall/preset") == "plain")

        for (topic, text) in [
            ("scene", "/etc/passwd"), ("scene", "pulse"), ("preset", "plain"), ("brightness", "1"), ("ambient", "ON"),
            ("light", "OFF"),
        ] {
            room.publish("pond/hall/\(topic)/set", text)
        }
        try room.wait("the light") { room.latest("pond/hall/light") == "OFF" }
        let choices = wall.configuration.saved.map { "\($0)=\($1)" }.sorted()
        #expect(
            choices == ["display.brightness=0.01", "general.preset=none", "general.scene=pulse", "wall.ambient=on"])
        room.publish("pond/hall/ripple/set", "PRESS")
        try room.wait("the doorbell") { room.latest("pond/hall/light") == "ON" && wall.player?.scene.population == 2 }
        wall.press()
        try room.wait("the sensor") { room.latest("pond/hall/touching") == "ON" }

        room.publish("homeassistant/status", "online")
        try room.wait("discovery again") { room.heard.filter { $0.topic == config }.count == 2 }
        try wall.set("mqtt.host=off")
        try room.wait("the will") { room.latest("pond/hall/availability") == "offline" }
    }

    @Test func aRingMeetsItselfAcrossSkewedClocksWhateverTheBrokerWentThrough() throws {
        let room: Room = try Room()
        let skew: Interval = .seconds(5 * 3600)
        let shared: [String] = ["share.name=hall", "share.size=800x300", "ripples.lifetime=2"]
        let left = try room.addWall(shared + ["mqtt.id=left"])
        let right = try room.addWall(shared + ["mqtt.id=right", "share.x=400"], skew: skew)
        /// The ring's lower arc crosses the join; this is the row where, on each side of it.
        func expectRingToMeet() throws {
            try room.wait("the neighbours") { [left, right].allSatisfy { $0.mqtt.hasPrefix("connected") } }
            // Taps until one gets through, as the subscription may still be on its way.
            var landed: Instant = .zero
            try room.wait("a shared ripple") {
                if Instant.now - landed > .seconds(3) {
                    landed = .now
                    left.player?.scene.advance(to: landed + .seconds(9))
                    right.player?.scene.advance(to: landed + skew + .seconds(9))
                    for phase in [Touch.Phase.began, .ended] {
                        left.send(.touch(Touch(time: landed, phase: phase, id: 1, position: Fraction(x: 0.95, y: 0.2))))
                    }
                }
                return right.player?.scene.population == 1
            }
            let rows: [Int] = try [(left, Interval.zero, 399), (right, skew, 0)].map { wall, skew, column in
                let scene = try #require(wall.player).scene
                scene.advance(to: landed + skew + .seconds(1))
                let picture = Sketch(scene.draw).picture(size: wall.screen.size)
                return try #require((60..<140).min { picture[column, $0] < picture[column, $1] })
            }
            #expect(abs(rows[0] - 94) <= 1 && abs(rows[0] - rows[1]) <= 2)
        }
        try room.wait("a refusal") { left.mqtt.contains("Connection refused") }
        try room.broker.start()
        try expectRingToMeet()
        room.broker.signal(SIGKILL)
        try room.wait("the loss") { [left, right].allSatisfy { $0.mqtt.hasPrefix("no connection") } }
        try room.broker.start()
        try expectRingToMeet()
    }

    @Test func aBrokerThatRetainsNothingServesAndHearsTheStatesAgain() throws {
        let room = try Room()
        try room.broker.start("allow_anonymous true\nretain_available false")
        try room.observe(["Home/HA/device/pond_hall/config", "pond/hall/scene", "pond/hall/availability"])
        let wall = try room.addWall(["mqtt.id=hall", "mqtt.discovery=Home/HA"])
        try room.wait("the states twice") { room.heard.filter { $0.topic == "pond/hall/scene" }.count == 2 }
        #expect(wall.mqtt.hasPrefix("connected") && wall.problems == [])
        #expect(room.heard.filter { $0.text == "online" }.count == 2 && room.heard[0].topic.hasPrefix("Home/HA/"))
    }

    @Test func twoWallsWithOneIDBothSaySoUntilOneIsRenamed() throws {
        let room = try Room()
        try room.broker.start()
        let first = try room.addWall(["mqtt.id=hall"])
        try room.wait("the first") { first.mqtt.hasPrefix("connected") }
        #expect(first.problems == [])
        let second = try room.addWall(["mqtt.id=hall"])
        try room.wait("the warnings") {
            [first, second].allSatisfy { $0.problems.joined().contains("mqtt.id 'hall'") }
        }
        try second.set("mqtt.id=porch")
        try room.wait("their end") { first.problems + second.problems == [] && second.mqtt.hasPrefix("connected") }
    }

    @Test func neighborsThatDisagreeOnTheSizeBothSaySo() throws {
        let room = try Room()
        try room.broker.start()
        let walls = try [("left", 800), ("right", 900)].map { id, width in
            try room.addWall(["mqtt.id=\(id)", "share.name=hall", "share.size=\(width)x300"])
        }
        try room.wait("the warnings") { walls.allSatisfy { !$0.problems.isEmpty } }
        #expect(walls[0].problems[0].hasPrefix("share.size is 800x300 here and 900x300 on the screen 'right'"))
    }

    @Test func tlsChecksTheCertificateAndItsNameAndNoSecretIsShown() throws {
        let room: Room = try Room()
        let folder: String = room.broker.folder.path
        try room.broker.shell(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=broker "
                + "-addext subjectAltName=IP:127.0.0.1 && echo pond:hunter2 >users && mosquitto_passwd -U users")
        try room.broker.start("certfile \(folder)/cert\nkeyfile \(folder)/key\npassword_file \(folder)/users")
        let right: [String] = [
            "mqtt.tls=on", "mqtt.ca_file=\(folder)/cert", "mqtt.username=pond",
            "mqtt.password_file=" + (try room.broker.folder.write("right", "hunter2\r\n")),
        ]
        let cases: [(change: [String], status: String)] = [
            ([], "connected to"), (["mqtt.ca_file=auto"], "TLS failed"), (["mqtt.host=localhost"], "TLS failed"),
            (
                ["mqtt.password_file=" + (try room.broker.folder.write("wrong", "hunter3"))],
                "Check mqtt.username and the password"
            ),
        ]
        for (change, status) in cases {
            let wall = try room.addWall(right + change)
            try room.wait(status) { wall.mqtt.contains(status) }
            #expect(!wall.mqtt.contains("hunter"))
        }
    }
}

@Test(arguments: [
    "[mqtt]\npassword = hunter2", "[mqtt]\npassword hunter2", "mqtt.password_file = hunter2",
    "mqtt.host = mqtt://a:hunter2@b",
])
func aPasswordInTheWrongPlaceIsNotRepeated(file: String) {
    let problems: [String] = SettingsFile(name: "", bytes: Array(file.utf8)).problems
    #expect(problems.count == 1 && !problems[0].contains("hunter2"))
}
