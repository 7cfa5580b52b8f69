import Config
import Network
import Scenes
import System

extension Broker {
    /// Nil with no `mqtt.host`. What is wrong with the settings goes into `problems`, never a secret.
    package init?(settings: Settings, problems: inout [String]) {
        guard let host = settings[MQTTSettings.host] else { return nil }
        self.init(host: host, port: settings[MQTTSettings.port] ?? (settings[MQTTSettings.tls] ? 8883 : 1883))
        (username, usesTLS, caFile) = (
            settings[MQTTSettings.username], settings[MQTTSettings.tls], settings[MQTTSettings.caFile]
        )
        guard usesTLS || caFile == nil else {
            problems.append("mqtt.ca_file is set but mqtt.tls is off, so Pond does not connect. Set mqtt.tls = on.")
            return nil
        }
        let credential: String? = Machine.environment("CREDENTIALS_DIRECTORY").map { $0 + "/mqtt-password" }
        guard let path = settings[MQTTSettings.passwordFile] ?? credential.flatMap({ Files.exists($0) ? $0 : nil })
        else { return }
        do { password = SettingsText.lines(of: try Files.read(path, limit: 4096)).first } catch {
            let cure: String =
                error.isDenial ? "Let the group 'pond' read it." : "Name a file whose first line is the password."
            problems.append("cannot read mqtt.password_file: \(error). \(cure)")
        }
    }
}

extension Machine {
    /// The same at every start, and different on boards that boot copies of one card. It reveals neither number.
    static var anonymousID: String {
        let serial: String = Files.text("/proc/device-tree/serial-number") ?? Files.text("/etc/machine-id") ?? ""
        let hash: UInt64 = serial.utf8.reduce(0) { sum, byte in
            var mixer: SeededRandom = SeededRandom(seed: sum ^ UInt64(byte))
            return mixer.next()
        }
        return String(String(hash >> 32 | 1 << 32, radix: 16).dropFirst())
    }
}
