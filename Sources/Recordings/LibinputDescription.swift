import Touch

extension DeviceDescription {
    /// From the value of a device's `evdev` key in `libinput record`.
    init(yaml: YAMLParser) throws {
        self.init(identity: DeviceIdentity(name: ""))
        var missing = ["codes", "properties"]
        var listedAxes: Set<EventCode> = []
        let hasKeys = try yaml.open(.mapping)
        while hasKeys, let key = try yaml.key() {
            missing.removeAll { $0 == key }
            switch key {
            case "name":
                identity.name = try yaml.scalar()
            case "id":
                let parts: [UInt16] = try yaml.list(4...4, like: "id: [3, 3823, 1, 256]")
                bus = parts[0]
                identity.vendor = parts[1]
                identity.product = parts[2]
            case "codes":
                try yaml.forEachList(below: 32, 0...1024, like: "3: [0, 1, 47]") { (type, numbers: [UInt16]) in
                    let all = numbers.map { EventCode(type: type, number: $0) }
                    if type == 3 { listedAxes.formUnion(all) } else if type != 0 { codes.formUnion(all) }
                }
            case "absinfo":
                try yaml.forEachList(below: 64, 5...5, like: "53: [0, 4095, 0, 0, 0]") { (number, range: [Int32]) in
                    axes[.axis(number)] = Axis(minimum: range[0], maximum: range[1], resolution: range[4])
                }
            case "properties":
                properties = Set(try yaml.list(0...32, like: "properties: [1]").compactMap(Property.init))
            default:
                try yaml.skipValue()
            }
        }
        if !listedAxes.isSubset(of: axes.keys) { missing.append("absinfo for each axis") }
        guard missing.isEmpty else { throw yaml.unlike("the device above lacks its \(missing[0])") }
    }
}

extension YAMLParser {
    fileprivate func list<Number: BinaryInteger>(_ counts: ClosedRange<Int>, like form: String) throws -> [Number] {
        guard try next() == .sequence else { throw expected(form) }
        return try numbers(counts, like: form).map {
            guard let number = Number(exactly: $0) else { throw expected(form) }
            return number
        }
    }

    /// Reads a mapping from numbers to lists of numbers.
    fileprivate func forEachList<Number: BinaryInteger>(
        below limit: UInt16, _ counts: ClosedRange<Int>, like form: String, _ receive: (UInt16, [Number]) -> Void
    ) throws {
        guard try open(.mapping) else { return }
        while let key = try key() {
            guard let number = UInt16(key), number < limit else { throw expected(form) }
            receive(number, try list(counts, like: form))
        }
    }
}
