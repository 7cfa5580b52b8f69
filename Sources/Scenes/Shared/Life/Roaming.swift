import Raster
import Touch

/// The koi of a pond that spans several screens. Every screen has all of them and moves them by the same rules, and the
/// one that shows a koi puts the others right. So none is ever handed over, and none can be dropped or doubled on the way.
struct Roaming {
    private struct Record {
        let home: Fraction
        /// Whether its home is on this screen.
        let isOwn: Bool
        var heard: Instant = .zero
        var held: Float = 0
        var opacity: Float = 0
        /// It is out of sight until then, because another screen may know better where it is.
        var hiddenUntil: Instant
    }

    private struct Screen {
        let from: Fraction
        let to: Fraction
        var heard: Instant
    }

    private static let silence: Interval = .seconds(2)
    /// Time for a screen that has just started to hear where its koi have got to.
    private static let shyness: Interval = .seconds(1.5)
    private static let fade: Float = 0.35

    private var stage: Stage
    private var records: [Record]
    private var screens: Queue<Screen> = Queue(capacity: 64)
    private var nextReport: Instant = .zero

    /// How many a pond has, with `each` for a screen. It goes by the pond alone, so that all screens agree.
    static func count(each: Int, on stage: Stage) -> Int {
        let pond = Vector(stage.pond.width, stage.pond.height) / stage.scale
        let screens = max(2, pond.x * pond.y / (1920 * 1080), pond.max() / pond.min() * 9 / 16)
        return min(KoiReport.koiLimit, each * Int(min(screens, 64) + 0.49))
    }

    init(count: Int, stage: Stage, start: Instant) {
        self.stage = stage
        records = (0..<count).map { number in
            // Any first few are spread evenly along the pond, and across it.
            let along = (0.22 + 0.618_034 * Double(number)).truncatingRemainder(dividingBy: 1)
            let across = 0.2 + 0.6 * (0.3 + 0.414_214 * Double(number)).truncatingRemainder(dividingBy: 1)
            let isWide = stage.pond.width >= stage.pond.height
            let home = isWide ? Fraction(x: along, y: across) : Fraction(x: across, y: along)
            return Record(
                home: home, isOwn: stage.shows(stage.pixel(at: home), reach: -2), hiddenUntil: start + Self.shyness)
        }
    }

    var whole: Waters { Waters(low: pixel(Fraction(x: 0, y: 0)), high: pixel(Fraction(x: 1, y: 1))) }

    func home(of index: Int) -> Vector { pixel(records[index].home) }
    func isOwn(_ index: Int) -> Bool { records[index].isOwn }
    func opacity(of index: Int) -> Float { records[index].opacity.eased }

    /// A guest that nobody speaks of any more goes home, and is forgotten once it is out of view.
    func isStray(_ index: Int, at now: Instant) -> Bool { !isOwn(index) && now - records[index].heard > Self.silence }

    /// This screen and those that tell of koi. One of an older release does not, and gets none.
    func range(at now: Instant) -> Waters {
        var range = Waters(high: Vector(stage.size))
        for index in screens.indices where now - screens[index].heard < Self.silence {
            range.low = pointwiseMin(range.low, pixel(screens[index].from))
            range.high = pointwiseMax(range.high, pixel(screens[index].to))
        }
        return range
    }

    mutating func step(_ school: [Koi], at now: Instant) {
        for index in records.indices {
            let change = (now < records[index].hiddenUntil ? -1 : 1) * StepClock.seconds / Self.fade
            records[index].opacity = (records[index].opacity + change).clamped(to: 0...1)
            let isHere = !school[index].isAway && distance(to: school[index]) <= 0
            records[index].held = isHere ? min(1e4, records[index].held + StepClock.seconds) : 0
        }
    }

    mutating func carryOn(from old: Roaming) {
        guard old.records.count == records.count else { return }
        let own = stage
        self = old
        stage = own
    }

    /// Nil until the next is due, which is sooner while a koi is at a join.
    mutating func takeReport(of school: [Koi], at now: Instant, stay: Interval) -> KoiReport? {
        guard now >= nextReport, !school.allSatisfy(\.isAway) else { return nil }
        let told = school.indices.filter {
            !school[$0].isAway && (isOwn($0) || distance(to: school[$0]) < 1.5 * school[$0].length)
        }
        let atEdge = told.filter { abs(distance(to: school[$0])) < 1.5 * school[$0].length }
        nextReport = now + .milliseconds(atEdge.isEmpty ? 195 : atEdge.contains { school[$0].fright > 0.1 } ? 30 : 45)
        let entries = told.map {
            KoiReport.Entry(
                number: $0, claim: claim(on: school[$0], $0, at: now), position: fraction(school[$0].pose.position),
                bearing: school[$0].bearing)
        }
        return KoiReport(
            time: now, from: fraction(.zero), to: fraction(Vector(stage.size)), stay: Float(stay.seconds),
            entries: entries)
    }

    /// `speed` is the pond's seconds in a real one.
    mutating func receive(_ report: KoiReport, into school: inout [Koi], at now: Instant, speed: Float) {
        let screen = Screen(from: report.from.clamped, to: report.to.clamped, heard: now)
        if let known = screens.firstIndex(where: { $0.from.distance(to: screen.from) < 0.002 }) {
            screens[known] = screen
        } else {
            screens.append(screen)
        }
        let age = Float((now - report.time).seconds).clamped(to: -0.25...0.5) * speed
        for entry in report.entries where records.indices.contains(entry.number) {
            let index = entry.number
            records[index].heard = now
            guard school[index].isAway || entry.claim > claim(on: school[index], index, at: now) else { continue }
            let truth = school[index].with(entry.bearing, at: pixel(entry.position), after: age)
            if !school[index].isAway, (truth.pose.position - school[index].pose.position).length < 0.35 * truth.length {
                school[index].follow(truth)
            } else if isInView(school[index]) && records[index].opacity > 0 {
                // No koi leaps: it fades here, and is then put there.
                records[index].hiddenUntil = now + .milliseconds(600)
            } else {
                school[index] = truth
                records[index].opacity = isInView(truth) ? 0 : 1
                records[index].hiddenUntil = now
            }
        }
    }

    func isInView(_ fish: Koi) -> Bool { !fish.isAway && distance(to: fish) < 1.2 * fish.length }

    private func claim(on fish: Koi, _ index: Int, at now: Instant) -> Float {
        guard now >= records[index].hiddenUntil || records[index].opacity > 0 else { return -1e6 }
        return distance(to: fish) > 0 ? -distance(to: fish) / stage.scale : records[index].held
    }

    /// From this screen; negative on it.
    private func distance(to fish: Koi) -> Float {
        -Waters(high: Vector(stage.size)).nearestBank(to: fish.pose.position).distance
    }

    private func pixel(_ place: Fraction) -> Vector { Vector(stage.pixel(at: place)) }
    private func fraction(_ pixel: Vector) -> Fraction { stage.position(of: stage.fraction(of: pixel.point)) }
}
