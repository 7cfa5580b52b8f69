import Raster
import Touch

/// What fingers do to the ink: strokes where they move, and flowers where they land or rest.
struct Pouring {
    static let flowerLimit: Int = 48
    private static let strokeLimit: Int = 2 * Touch.contactLimit
    /// The most of each that a step hands to the field.
    static let dropLimit: Int = 6 * strokeLimit + 12 * flowerLimit
    static let impulseLimit: Int = 4 * strokeLimit + 24 * flowerLimit

    var brush: InkBrush
    /// The pixels from which a finger can reach the water.
    private let area: PixelRect
    private var strokes: [InkStroke] = []
    private var flowers: [InkFlower] = []
    /// The taps and the travel of the last second or so, where 1 is a thousand pixels.
    private var commotion: Float = 0
    private var random: SeededRandom

    init(brush: InkBrush, area: PixelRect, random: inout SeededRandom) {
        self.brush = brush
        self.area = area
        self.random = SeededRandom(seed: random.next())
        strokes.reserveCapacity(Self.strokeLimit)
        flowers.reserveCapacity(Self.flowerLimit)
    }

    /// From 0 to 1. Many quick hands are calmed before the guard has to ask.
    var crowding: Float { commotion.ramp(3.2, 5) }
    var population: Int { strokes.count + flowers.count }

    mutating func receive(_ touch: Touch, at place: Vector, color: Color) {
        if touch.phase == .began {
            guard strokes.count < Self.strokeLimit else { return }
            strokes.append(InkStroke(id: touch.id, color: color, at: place, random: &random))
            plant(for: strokes[strokes.count - 1], gush: 1)
        } else if let index = strokes.lastIndex(where: { $0.id == touch.id }) {
            strokes[index].place = place
            strokes[index].isDown = touch.phase == .moved
        }
    }

    /// False if no ink has come.
    mutating func step(in field: InkField) -> Bool {
        // Past ten fingers they share the pushes, so that a step's work is bounded.
        let stamps = (40 / max(1, strokes.count)).clamped(to: 1...4)
        commotion = min(8, commotion) * (1 - brush.realSeconds)
        for index in strokes.indices {
            tend(index)
            if area.contains(strokes[index].place.point) || area.contains(strokes[index].reached.point) {
                commotion += min(0.06, (strokes[index].place - strokes[index].reached).length / (1000 * brush.zoom))
                strokes[index].step(in: field, brush, stamps: stamps)
            }
            strokes[index].reached = strokes[index].place
        }
        strokes.removeAll { !$0.isDown }
        for index in flowers.indices { flowers[index].step(in: field, brush) }
        flowers.removeAll { $0.isSpent }
        return !field.drops.isEmpty
    }

    mutating func carryOn(from old: Pouring, ratio: Vector) {
        strokes.removeAll(keepingCapacity: true)
        for var stroke in old.strokes {
            stroke.place *= ratio
            stroke.reached *= ratio
            stroke.anchor *= ratio
            stroke.velocity *= ratio
            strokes.append(stroke)
        }
        flowers.removeAll(keepingCapacity: true)
        for var flower in old.flowers {
            flower.place *= ratio
            flowers.append(flower)
        }
        commotion = old.commotion
        random = old.random
    }

    /// A finger that moves off cuts its flower short, and one that comes to rest starts another.
    private mutating func tend(_ index: Int) {
        let stroke = strokes[index]
        let held = flowers.firstIndex { $0.holder == stroke.id }
        let hasLeft = (stroke.place - stroke.anchor).length > 22 * brush.zoom
        strokes[index].stillFor = hasLeft ? 0 : stroke.stillFor + brush.realSeconds
        if hasLeft { strokes[index].anchor = stroke.place }
        if let held {
            if hasLeft { flowers[held].gush *= 0.25 }
            if hasLeft || !stroke.isDown { flowers[held].holder = nil }
        } else if stroke.isDown && strokes[index].stillFor > 0.45 {
            strokes[index].anchor = stroke.place
            plant(for: stroke, gush: 0.6)
        }
    }

    private mutating func plant(for stroke: InkStroke, gush: Float) {
        guard area.contains(stroke.place.point) else { return }
        if let near = flowers.lastIndex(where: { $0.isFlowing && ($0.place - stroke.place).length < 60 * brush.zoom }) {
            return flowers[near].renew(by: stroke.id, color: stroke.color)
        }
        commotion += 0.5
        if flowers.count == Self.flowerLimit {
            guard let oldest = flowers.firstIndex(where: { $0.holder == nil }) else { return }
            flowers.remove(at: oldest)
        }
        flowers.append(InkFlower(at: stroke.place, color: stroke.color, holder: stroke.id, gush: gush, random: &random))
    }
}
