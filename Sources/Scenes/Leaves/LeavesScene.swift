import Glibc
import Raster
import Touch

/// Still water under a carpet of leaves, which hands sweep aside.
package final class LeavesScene: Scene {
    /// The steps for which a finger has been down.
    private typealias Age = Int

    package static let name: String = "leaves"
    package static let title: String = "Leaves"
    package static let voice: Voice = .rustle
    package static let summary: String = "Sweep autumn leaves or blossom aside, and find the koi below."
    package static let settings: [any AnySetting] = LeavesSettings.all
    package static let moods: [Mood: [SettingValue]] = LeavesSettings.moods
    package static let bearsEnlarging: Bool = true

    private let stage: Stage
    private let water: WaterScene
    private let litter: Litter
    private let collage: Collage
    /// Leaves a step, where few have been swept.
    private let fallRate: Float
    private let briskness: Float
    private var carpet: Carpet
    /// The place, angle and height at which each leaf's figure was made.
    private var shown: [SIMD4<Float>] = []
    private var hands: Hands<Age>
    /// Bold water is black, and rings would cut up the leaves, so a finger has only a disc.
    private var spots: Spots?
    private var trail: InkTrail
    private var clock: StepClock
    private var wakefulness: Wakefulness
    /// Counts up to the next leaf's fall, while any is to come.
    private var shedding: Float?
    private var isAllNew: Bool = false

    package init(stage: Stage, settings: Settings, start: Instant) {
        var random = SeededRandom(seed: stage.seed ^ 0x6C65_6166)
        self.stage = stage
        water = WaterScene(stage: stage, settings: LeavesSettings.water(under: settings), start: start)
        litter = Litter(settings: settings, radius: Carpet.radius(settings: settings, stage: stage), random: &random)
        carpet = Carpet(stage: stage, settings: settings, sorts: litter.sorts.count, random: &random)
        collage = Collage(
            size: stage.size, drop: SIMD2<Int>(Sun.shadowward * min(48, 26 * stage.scale)),
            darkness: settings[LeavesSettings.light] == .bold ? 0 : 0.42, kernel: stage.kernel, workers: stage.workers)
        fallRate = Float(settings[LeavesSettings.fall]) / 60 * StepClock.seconds
        briskness = [.dusk: 0.65, .bold: 0.5][settings[LeavesSettings.light]] ?? 1
        hands = Hands(stage: stage)
        spots = Spots(width: settings[LeavesSettings.light] == .bold ? 100 : 0, style: .bold, stage: stage)
        trail = InkTrail(size: stage.size)
        clock = StepClock(start: start, isLive: stage.isLive)
        wakefulness = Wakefulness(settings: settings, start: start)
        makeFigures()
    }

    package var backdrop: Color { .black }
    package var population: Int { hands.all.count }
    package var isAtRest: Bool { isStill && water.isAtRest && spots?.isAtRest != false }
    private var isStill: Bool { hands.all.isEmpty && carpet.isStill && shedding == nil }
    /// Of the leaves that are afloat.
    package var leafPlaces: [PixelPoint] { carpet.pieces.filter { $0.height == 0 }.map(\.pose.position.point) }

    package func receive(_ touch: Touch, color: Color) {
        simulate(until: touch.time)
        water.receive(touch, color: color)
        spots?.receive(touch, at: stage.pixel(at: touch.position), color: color)
        hands.receive(touch, color: color) { _ in 0 }
        wakefulness.stir(at: touch.time)
    }

    package func stayAwake(at time: Instant) {
        simulate(until: time)
        water.stayAwake(at: time)
        wakefulness.stir(at: time)
    }

    package func takeKoiReport() -> KoiReport? { water.takeKoiReport() }
    package func receive(_ report: KoiReport, at time: Instant) { water.receive(report, at: time) }
    package func handOver(events: inout Queue<SceneEvent>) { water.handOver(events: &events) }

    package func advance(to now: Instant) {
        simulate(until: now)
        water.advance(to: now)
        spots?.advance(to: now, calm: hands.calm, backdrop: backdrop)
        let share = clock.share(at: now)
        for index in carpet.pieces.indices {
            let look = look(of: carpet.pieces[index], share: share)
            guard look != shown[index] else { continue }
            shown[index] = look
            collage.touch(collage.figures[index])
            collage.figures[index] = figure(of: carpet.pieces[index], look: look)
            collage.touch(collage.figures[index])
        }
        collage.update()
    }

    package func setCalm(_ calm: Float) {
        water.setCalm(calm)
        hands.calm = calm
    }

    package func carryOn(from old: any Scene) {
        guard let old = old as? LeavesScene, old !== self else { return }
        water.carryOn(from: old.water)
        carpet.carryOn(from: old.carpet)
        hands.carryOn(from: old.hands)
        spots?.carryOn(from: old.spots)
        clock = old.clock
        wakefulness = old.wakefulness
        shedding = old.shedding
        for figure in collage.figures { collage.touch(figure) }
        makeFigures()
        isAllNew = true
    }

    package func markChanges(in damage: inout Damage) {
        if isAllNew { damage.addEverything() }
        isAllNew = false
        water.markChanges(in: &damage)
        collage.markChanges(in: &damage)
        trail.markChanges(in: &damage) { spots?.add(to: &$0) }
    }

    package func draw(on band: inout Band) {
        water.draw(on: &band)
        collage.lay(over: &band)
        if spots?.isAtRest == false { spots?.draw(on: &band) }
    }

    private func simulate(until now: Instant) {
        while !isStill, clock.step(until: now) { step() }
        clock.skip(to: now)
    }

    private func step() {
        hands.follow()
        for index in hands.all.indices {
            let hand = hands.all[index]
            // A resting finger goes on opening the water around it.
            let reach = (0.9 * carpet.radius + 52 * stage.scale) * (1 + 0.7 * Float(hand.tool).ramp(30, 240))
            carpet.sweep(
                from: hand.last, to: hand.place, reach: hand.isFinger ? reach : 0.6 * reach,
                briskness: briskness * (1 - 0.45 * hands.calm))
            hands.all[index].tool = hand.hasMoved ? hand.tool.clamped(to: 14...240) - 1 : hand.tool + 1
            if fallRate > 0 { shedding = shedding ?? 0 }
        }
        hands.all.removeAll { !$0.isDown && !$0.hasMoved && $0.tool >= 18 }
        shed()
        carpet.step { index in
            shown.append(shown.remove(at: index))
            collage.figures.append(collage.figures.remove(at: index))
        }
        for place in carpet.landings { water.drip(at: place.point, time: clock.time) }
    }

    private func shed() {
        guard let due = shedding else { return }
        // They fall faster where much is bare, so that a pond that was swept clean fills again.
        shedding = due + fallRate * (1 + 2 * carpet.sweptShare)
        guard due >= 1 else { return }
        shedding = wakefulness.isAwake(at: clock.time) && carpet.shed() ? 0 : nil
    }

    private func makeFigures() {
        shown = carpet.pieces.map { look(of: $0, share: 1) }
        collage.figures = zip(carpet.pieces, shown).map { figure(of: $0, look: $1) }
        for figure in collage.figures { collage.touch(figure) }
    }

    private func look(of piece: Carpet.Piece, share: Float) -> SIMD4<Float> {
        let place = piece.lastPose.position.mixed(with: piece.pose.position, by: share)
        let angle = piece.lastPose.angle.mixed(with: piece.pose.angle, by: share)
        return SIMD4(place.x, place.y, angle, piece.lastHeight.mixed(with: piece.height, by: share))
    }

    private func figure(of piece: Carpet.Piece, look: SIMD4<Float>) -> Figure {
        let sort = litter.sorts[piece.sort]
        // One that falls is nearer the eye, and rocks.
        let size = carpet.radius * sort.size * sort.artwork.grain * (1 + look.w * (look.w > 0 ? 0.7 : 0.2))
        let rocking = 1 - 0.45 * max(0, look.w) * (1 + sinf(11 * look.w)) / 2
        var figure = Figure(
            sort.artwork.sprite, origin: Vector(look.x, look.y), axis: Vector(angle: look.z),
            scale: Vector(abs(piece.scale), piece.scale * rocking) * size)
        figure.tint = piece.tint * litter.light
        figure.opacity = abs(look.w).ramp(1, look.w > 0 ? 0.7 : 0)
        return figure
    }
}
