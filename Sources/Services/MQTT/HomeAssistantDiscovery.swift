import Config
import Network
import System

// The message from which Home Assistant makes its entities.
extension HomeAssistant {
    package var announcement: [Message] { discovery(adding: optionalEntities) + [online] }

    /// Home Assistant keeps an entity that is merely left out. One that has nothing but its platform is removed.
    func withdrawal(since old: HomeAssistant) -> [Message] {
        let kept = optionalEntities
        let gone = [("volume", "number"), ("mute", "switch"), ("profile", "select")].filter { key, _ in
            old.optionalEntities.contains { $0.0 == key } && !kept.contains { $0.0 == key }
        }
        guard !gone.isEmpty else { return [] }
        return old.discovery(adding: kept + gone.map { ($0, .object(["platform": .string($1)])) })
    }

    private var optionalEntities: [(String, JSON)] {
        var entities = hasSound ? soundEntities : []
        if !profileNames.isEmpty {
            let options = JSON.array(profileNames.map(JSON.string))
            let select = entity("profile", "select", "Profile", ["options": options, "icon": .string("mdi:account")])
            entities.append(("profile", select))
        }
        if hasThermometer {
            let kind: KeyValuePairs = [
                "device_class": "temperature", "unit_of_measurement": "°C", "state_class": "measurement",
                "entity_category": "diagnostic",
            ]
            entities.append(sensor("temperature", "sensor", "Temperature", kind))
        }
        return entities
    }

    private var sensors: [(String, JSON)] {
        let plug: KeyValuePairs = ["device_class": "connectivity", "entity_category": "diagnostic"]
        let minutes: KeyValuePairs = [
            "device_class": "duration", "unit_of_measurement": "min", "state_class": "total_increasing",
        ]
        return [
            sensor("touching", "binary_sensor", "Touching", ["icon": "mdi:gesture-tap"]),
            sensor(
                "problem", "binary_sensor", "Problem", ["device_class": "problem", "entity_category": "diagnostic"]),
            sensor("problems", "sensor", "What is wrong", ["icon": "mdi:text", "entity_category": "diagnostic"]),
            sensor("screen", "binary_sensor", "Screen", plug),
            sensor("touchscreen", "binary_sensor", "Touchscreen", plug),
            sensor(
                "touches_today", "sensor", "Touches today", ["icon": "mdi:counter", "state_class": "total_increasing"]),
            sensor("minutes_today", "sensor", "Minutes of use today", minutes),
        ]
    }

    private func sensor(_ key: String, _ platform: String, _ title: String, _ more: KeyValuePairs<String, String>)
        -> (String, JSON)
    {
        (key, .fields(basics(key, platform, title) + more.map { ($0.key, .string($0.value)) }))
    }

    private var soundEntities: [(String, JSON)] {
        let volume: JSON = entity(
            "volume", "number", "Volume",
            [
                "min": .count(0), "max": .count(100), "unit_of_measurement": .string("%"),
                "icon": .string("mdi:volume-high"),
            ])
        return [("volume", volume), ("mute", entity("mute", "switch", "Mute", ["icon": .string("mdi:volume-off")]))]
    }

    private func discovery(adding more: [(String, JSON)]) -> [Message] {
        guard let prefix else { return [] }
        return [
            Message(
                topic: "\(prefix)/device/pond_\(id)/config", text: device(adding: more).description, isRetained: true)
        ]
    }

    private func basics(_ key: String, _ platform: String, _ title: String?) -> [(String, JSON)] {
        var fields: [(String, JSON)] = [
            ("platform", .string(platform)), ("unique_id", .string("pond_\(id)_\(key)")),
            ("name", .optional(title)),
        ]
        if key != "ripple" { fields.append(("state_topic", .string(topic(key)))) }
        return fields
    }

    private func entity(_ key: String, _ platform: String, _ title: String?, _ more: KeyValuePairs<String, JSON>)
        -> JSON
    {
        let command: [(String, JSON)] = [("command_topic", .string(topic(key + "/set")))]
        return .fields(basics(key, platform, title) + command + more.map { ($0.key, $0.value) })
    }

    private func device(adding more: [(String, JSON)]) -> JSON {
        let light: JSON = entity(
            "light", "light", nil,
            [
                "brightness_state_topic": .string(topic("brightness")),
                "brightness_command_topic": .string(topic("brightness/set")),
                "brightness_scale": .count(100), "icon": .string("mdi:waves"),
            ])
        let components: KeyValuePairs<String, JSON> = [
            "light": light,
            "scene": entity("scene", "select", "Scene", ["options": .array(Self.scenes.map(JSON.string))]),
            "preset": entity("preset", "select", "Preset", ["options": .array(Self.presets.map(JSON.string))]),
            "ambient": entity("ambient", "switch", "Ambient drops", ["icon": .string("mdi:weather-rainy")]),
            "ripple": entity("ripple", "button", "Drop a ripple", ["icon": .string("mdi:water")]),
        ]
        return .object([
            "device": .object([
                "identifiers": .array([.string("pond_" + id)]), "name": .string(name), "model": .string("Pond"),
                "sw_version": .string(pondVersion),
            ]),
            "origin": .object(["name": .string("Pond"), "sw_version": .string(pondVersion)]),
            "availability_topic": .string(will.topic),
            "components": .fields(components.map { ($0.key, $0.value) } + sensors + more),
        ])
    }
}
