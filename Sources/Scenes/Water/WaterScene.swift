import Raster
import Touch

/// A shallow, sunlit pond seen from above.
package final class WaterScene: Scene {
    package static let name: String = "water"
    package static let title: String = "Water"
    package static let voice: Voice = .water
    package static let summary: String = "A sunlit pond with real waves, koi and floating leaves."
    package static let settings: [any AnySetting] = WaterSettings.all
    package static let moods: [Mood: [SettingValue]] = WaterSettings.moods
    package static let picture: (any AnySetting)? = WaterSettings.picture
    package static let bearsEnlarging: Bool = true

    package private(set) var waves: Waves
    package let backdrop: Color
    private let stage: Stage
    private var look: WaterLook
    private let inhabitants: Inhabitants
    private let view: WaterView
    /// The swell's time in one step; 0 if it never moves.
    private let breeze: Double
    /// Nil for a user's picture, which is the same at every resolution.
    private var firstPicture: FirstPicture?
    /// Nothing of the pond itself can be seen, so only what lies over it is drawn.
    private let isBlack: Bool
    private var ambience: Ambience
    private var life: PondLife
    private var surfacing: Surfacing
    private var lilies: LilyBed
    private var rainfall: Rainfall?
    private var daylight: Daylight?
    /// Only over a dark floor, where what the waves mirror is all that shows of them.
    private var waveLight: WaveLight?
    private var boldRings: BoldRings?
    private var wake: Wake?
    private let pellet: Inhabitants.Foliage
    private let moon: Artwork?
    private var events: Queue<SceneEvent> = Queue(capacity: 32)
    private var calm: Float = 0
    private var clock: StepClock
    /// Those that it may be drawn at, from the best down.
    private let qualities: [WaterView.Quality]
    private var coarseness: Int = 0
    private var swellTime: (last: Double, latest: Double) = (0, 0)
    private var trail: InkTrail
    /// Whether koi or leaves may have moved since changes were last marked.
    private var hasMoved: Bool = true
    private var isAllNew: Bool = false

    package init(stage: Stage, settings: Settings, start: Instant) {
        var random: SeededRandom = SeededRandom(seed: stage.seed ^ 0x6B6F69)
        let speed: Double = settings[WaterSettings.speed]
        self.stage = stage
        waves = Waves(stage: stage, settings: settings, random: &random)
        look = WaterLook(settings: settings, zoom: waves.zoom)
        view = look.makeView(stage: stage, settings: settings, waves: waves, random: &random)
        if WaterSettings.hasGeneratedFloor(settings) {
            firstPicture = FirstPicture(picture: view.floor, area: PixelRect(size: stage.size), size: stage.size)
        }
        // The floor is the whole pond's, but each screen has leaves of its own, and koi too unless they roam.
        random.branch(by: Self.placeNumber(of: stage))
        // Apart, so that the number of koi changes neither the lilies nor the rain.
        var weather = SeededRandom(seed: random.next())
        rainfall = Rainfall(settings: settings, start: start, random: &weather)
        daylight = Daylight(settings: settings)
        waveLight = settings[WaterSettings.floorBrightness] < 0.1 ? WaveLight(usual: settings[WaterSettings.sky]) : nil
        moon = daylight == nil ? nil : MoonPainter(random: &weather).artwork(pixels: MoonPainter.radius * waves.zoom)
        var plants = SeededRandom(seed: random.next())
        let clumps = settings[WaterSettings.lilies] ?? (settings[WaterSettings.leaves] > 0 ? 2 : 0)
        lilies = LilyBed(clumps: clumps, stage: stage, random: &plants)
        wake = Wake(stage: stage, settings: settings)
        boldRings = BoldRings(
            width: settings[WaterSettings.rings], leavesTrack: WaterSettings.hasWake(settings), stage: stage)
        pellet = Food.painting(scale: stage.scale)
        let fish = settings[WaterSettings.fish]
        if stage.sharesKoi { random = SeededRandom(seed: stage.seed) }
        inhabitants = Inhabitants(
            fish: stage.sharesKoi ? Roaming.count(each: fish, on: stage) : fish, each: fish,
            leaves: settings[WaterSettings.leaves], paintStyle: .lifelike, stage: stage, random: &random)
        if stage.sharesKoi { random.branch(by: Self.placeNumber(of: stage)) }
        life = PondLife(
            stage: stage, inhabitants: inhabitants,
            linger: .seconds(settings[WaterSettings.linger] * Pace(settings).factor),
            speed: Float(speed), start: start, roams: stage.sharesKoi,
            sparesMiddle: !WaterSettings.hasGeneratedFloor(settings), random: &random)
        if settings[WaterSettings.food] && !inhabitants.fish.isEmpty {
            life.food = Food(scale: stage.scale, random: &random)
        }
        ambience = Ambience(floor: view.floor)
        surfacing = Surfacing(random: &random)
        breeze = settings[WaterSettings.swell] > 0 ? settings[WaterSettings.breeze] * Double(StepClock.seconds) : 0
        clock = StepClock(start: start, speed: speed, isLive: stage.isLive)
        qualities = settings[WaterSettings.quality].map { [$0] } ?? WaterView.Quality.allCases
        trail = InkTrail(size: stage.size)
        backdrop = Color.black.mixed(with: Color(rgb: 0x3C5C4C), by: Float(settings[WaterSettings.floorBrightness]))
        isBlack =
            [WaterSettings.floorBrightness, WaterSettings.washStrength, WaterSettings.reflection].allSatisfy {
                settings[$0] == 0
            }
            && WaterSettings.dyeing(settings).strength == 0 && inhabitants.fish.isEmpty && inhabitants.leaves.isEmpty
            && lilies.plants.isEmpty && moon == nil
        view.hasSwimmers = !inhabitants.fish.isEmpty
        let floating = inhabitants.leaves.count + lilies.plants.count + Food.limit
        view.shadows.reserveCapacity(Inhabitants.figuresPerFish * inhabitants.fish.count + floating)
        view.swimmers.reserveCapacity(Inhabitants.figuresPerFish * inhabitants.fish.count + 1)
        view.floaters.reserveCapacity(floating)
    }

    package var isAtRest: Bool {
        isStill && daylight?.isSettled != false && boldRings?.isAtRest != false && wake?.isAtRest != false
    }
    private var isStill: Bool {
        let isBreezy = breeze > 0 && life.liveliness > 0 || swellTime.last != swellTime.latest
        return waves.isAtRest && life.isAtRest && !isBreezy && !lilies.isMoving && rainfall?.isOver ?? true
    }
    package var population: Int { waves.tapCount }
    /// Where the koi that are in the pond have their noses, and where the leaves lie.
    package var fishPlaces: [PixelPoint] { life.school.filter { !$0.isAway }.map(\.nose.point) }
    package var leafPlaces: [PixelPoint] { life.leaves.map(\.pose.position.point) }
    package var lilyPlaces: [PixelPoint] { lilies.plants.map(\.leaf.pose.position.point) }
    package var foodPlaces: [PixelPoint] { life.food?.pellets.map(\.position.point) ?? [] }
    /// Each koi's length in points, its boldness and its pace.
    package var characters: [SIMD3<Float>] {
        life.school.map { SIMD3($0.length / stage.scale, $0.temper.boldness, $0.temper.pace) }
    }

    package func receive(hour: Float?, at time: Instant) { daylight?.receive(hour: hour, at: time) }

    package func receive(_ touch: Touch, color: Color) {
        // A step that ends at the very time of a touch may have been drawn already, or not: it never feels the touch.
        simulate(until: touch.time)
        let point: PixelPoint = stage.pixel(at: touch.position)
        waveLight?.receive(touch, color: color, isStill: waves.isAtRest)
        boldRings?.receive(touch, color: color)
        wake?.receive(touch, color: color)
        waves.receive(touch, at: point, color: color)
        // The markings of a darting koi flicker past, so only a lone splash frightens them much.
        life.shyness = (touch.phase == .began ? 0.65 : 0.15) * waves.freedom * (1 - 0.75 * calm)
        life.receive(touch, at: Vector(point))
        if touch.origin.isFinger { rainfall?.stir(at: touch.time) }
    }

    package func stayAwake(at time: Instant) {
        simulate(until: time)
        if !life.school.isEmpty { life.call(at: time) }
        rainfall?.stir(at: time)
    }

    /// Something light has come down on the water.
    func drip(at place: PixelPoint, time: Instant) {
        simulate(until: time)
        ring(.drip, at: Vector(place), strength: 0.5)
    }

    package func takeKoiReport() -> KoiReport? { life.takeReport() }

    package func receive(_ report: KoiReport, at time: Instant) {
        simulate(until: time)
        life.receive(report, at: clock.time)
    }

    /// For each koi in view, by its number: where its nose is drawn at that moment, and how solid it is.
    package func koiInView(at time: Instant) -> [Int: (nose: PixelPoint, opacity: Float)] {
        life.school.indices.filter { life.opacity(ofFish: $0) > 0 }.reduce(into: [:]) { seen, index in
            let pose = life.school[index].pose(share: clock.share(at: time))
            let nose = pose.position + Vector(angle: pose.heading) * (life.school[index].length * Koi.pivot)
            seen[index] = (nose.point, life.opacity(ofFish: index))
        }
    }

    package func advance(to now: Instant) {
        if let mirrored = waveLight?.color(at: now), mirrored != look.mirrored {
            look.mirrored = mirrored
            isAllNew = true
        }
        simulate(until: now)
        boldRings?.advance(to: now, calm: calm)
        wake?.advance(to: now)
        guard !isBlack else { return }
        let share: Float = clock.share(at: now)
        let sky = (daylight?.light(at: now) ?? .noon).clouded(by: rainfall?.cloud ?? 0)
        hasMoved = hasMoved || sky != look.sky
        look.sky = sky
        view.setOptics(look.optics(calm: calm))
        view.update(
            lag: 1 - share, swellTime: swellTime.last + (swellTime.latest - swellTime.last) * Double(share),
            quality: qualities[coarseness], workers: stage.workers)
        placeFigures(share: share)
    }

    private func placeFigures(share: Float) {
        view.shadows.removeAll(keepingCapacity: true)
        view.swimmers.removeAll(keepingCapacity: true)
        view.floaters.removeAll(keepingCapacity: true)
        let size = Vector(Float(stage.size.width), Float(stage.size.height))
        for index in life.school.indices.reversed() where life.opacity(ofFish: index) > 0 {
            let pose = life.school[index].pose(share: share)
            look.place(
                inhabitants.fish[index], at: pose, around: ambience[pose.position / size], calm: calm,
                opacity: life.opacity(ofFish: index), in: view)
        }
        if let moon { look.place(moon: moon, size: size, in: view) }
        for crumb in life.food?.pellets ?? [] {
            let pose = Leaf.Pose(position: crumb.position(share: share), angle: 0)
            look.place(pellet, at: pose, around: ambience[pose.position / size], opacity: crumb.opacity, in: view)
        }
        for index in life.leaves.indices {
            let pose = life.leaves[index].pose(share: share)
            look.place(inhabitants.leaves[index], at: pose, around: ambience[pose.position / size], in: view)
        }
        for plant in lilies.plants {
            let pose = plant.leaf.pose(share: share)
            look.place(plant.foliage, at: pose, around: ambience[pose.position / size], in: view)
        }
    }

    package func markChanges(in damage: inout Damage) {
        view.markChanges(in: &damage)
        boldRings?.markChanges(in: &damage)
        wake?.markChanges(in: &damage)
        if isAllNew { damage.addEverything() }
        isAllNew = false
        guard hasMoved || !life.isAtRest || lilies.isMoving else { return }
        hasMoved = false
        trail.markChanges(in: &damage) { ink in
            for figure in view.shadows { ink.add(figure, margin: 10) }
            for figure in view.swimmers { ink.add(figure, margin: 4) }
            for figure in view.floaters { ink.add(figure, margin: 4) }
        }
    }

    package func draw(on band: inout Band) {
        if isBlack { band.fill(.black) } else { view.draw(on: &band) }
        wake?.draw(on: &band)
        boldRings?.draw(on: &band)
    }

    package var coarseSteps: Int { qualities.count - 1 }
    package func setCoarseness(_ step: Int) { coarseness = min(step, coarseSteps) }

    package func handOver(events: inout Queue<SceneEvent>) {
        for event in self.events { events.append(event) }
        self.events.removeAll()
    }

    package func setCalm(_ calm: Float) {
        self.calm = calm
        waves.setCalm(calm)
        life.briskness = 1 - 0.5 * calm
    }

    package func carryOn(from old: any Scene) {
        guard let old = old as? WaterScene, old !== self else { return }
        firstPicture?.become(old.firstPicture, in: &view.floor, at: PixelRect(size: stage.size), on: stage)
        waves.carryOn(from: old.waves, ratio: stage.ratio(to: old.stage.size))
        life.carryOn(from: old.life)
        ambience = old.ambience
        surfacing = old.surfacing
        lilies.carryOn(from: old.lilies, ratio: stage.ratio(to: old.stage.size))
        rainfall = old.rainfall
        daylight = old.daylight
        waveLight = old.waveLight
        if let rings = old.boldRings { boldRings?.carryOn(from: rings) }
        if let ribbon = old.wake { wake?.carryOn(from: ribbon) }
        setCalm(old.calm)
        clock = old.clock
        swellTime = old.swellTime
        hasMoved = true
        isAllNew = true
    }

    /// Where the screen lies in the pond, in twelfths of itself, so that its koi are the same at every resolution.
    private static func placeNumber(of stage: Stage) -> UInt64 {
        let area = stage.pondArea
        let across = (stage.size.width / 2 - 12 * area.x.lowerBound) / stage.size.width
        let down = (stage.size.height / 2 - 12 * area.y.lowerBound) / stage.size.height
        return UInt64(across) << 32 | UInt64(down)
    }

    private func simulate(until now: Instant) {
        while !isStill, clock.step(until: now) { step() }
        clock.skip(to: now)
    }

    private func step() {
        rain()
        waves.step(to: clock.time, workers: stage.workers)
        hasMoved = hasMoved || !life.isAtRest || lilies.isMoving
        life.step(to: clock.time) { lilies.fending(off: $0, in: waves.motion(at: $0)) }
        lilies.step(sway: breeze > 0 ? life.liveliness : 0, isStirred: !waves.isAtRest) { waves.motion(at: $0) }
        if let place = surfacing.step(&life) {
            waves.dimple(at: place, time: clock.time)
            events.append(SceneEvent(kind: .surfacing, time: clock.time, place: place.point))
        }
        for splash in life.food?.splashes ?? [] {
            ring(splash.isBite ? .surfacing : .drip, at: splash.place, strength: splash.isBite ? 0.9 : 0.15)
        }
        swellTime = (swellTime.latest, swellTime.latest + breeze * Double(life.liveliness))
    }

    private func rain() {
        rainfall?.step(to: clock.time)
        waves.rainfall = rainfall?.beating ?? 0
        let size = Vector(Float(stage.size.width), Float(stage.size.height))
        while let drop = rainfall?.takeDrop() { ring(.drip, at: drop.place * size, strength: drop.strength) }
    }

    private func ring(_ kind: SceneEvent.Kind, at place: Vector, strength: Float) {
        waves.drip(at: place, strength: strength * (1 - 0.4 * calm) * waves.freedom, time: clock.time)
        events.append(SceneEvent(kind: kind, time: clock.time, place: place.point))
    }
}
