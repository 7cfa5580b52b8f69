import Foundation
import Raster
import Scenes
import Support
import System
import Testing

private let physics: WavePhysics = WavePhysics(
    gravity: 0.1, tension: 0.07, viscosity: 0.02, keptVelocity: 0.99, keptHeight: 0.999)

/// Counts how often each piece is done, and notes by whom.
private final class Tally: Job {
    let times: UnsafeMutableBufferPointer<Int> = .allocate(capacity: 40)
    let doers: UnsafeMutableBufferPointer<Int> = .allocate(capacity: 40)

    init() {
        times.initialize(repeating: 0)
        doers.initialize(repeating: 0)
    }

    deinit {
        times.deallocate()
        doers.deallocate()
    }

    func perform(piece: Int, worker: Int) {
        times[piece] += 1
        doers[piece] = worker
    }
}

/// Ends only when every worker has come.
private final class RollCall: Job {
    /// The folders in /proc of the threads that came, but for the caller's.
    let helpers: Locked<[String]> = Locked([])
    private let barrier: UnsafeMutablePointer<pthread_barrier_t> = .allocate(capacity: 1)

    init(count: Int) { pthread_barrier_init(barrier, nil, UInt32(count)) }

    deinit { barrier.deallocate() }

    func perform(piece: Int, worker: Int) {
        if worker > 0 { helpers.use { $0.append(URL(filePath: "/proc/thread-self").resolvingSymlinksInPath().path) } }
        pthread_barrier_wait(barrier)
    }
}

/// Takes long enough for any thread that is awake to join in.
private final class Dawdle: Job {
    let doers: Locked<Set<Int>> = Locked([])

    func perform(piece: Int, worker: Int) {
        doers.use { _ = $0.insert(worker) }
        usleep(200)
    }
}

@Test(arguments: [1, 2, 5], [false, true]) func everyPieceOfAJobIsDoneOnce(threads: Int, alone: Bool) {
    let workers = Workers(count: threads)
    for pieces in 0...40 {
        let tally = Tally()
        workers.run(tally, pieces: pieces, alone: alone)
        #expect(Array(tally.times) == (0..<40).map { $0 < pieces ? 1 : 0 })
        #expect(tally.doers.allSatisfy { $0 < (alone ? 1 : threads) })
    }
}

@Test func threadsThatAreStillAwakeLeaveALoneJobAlone() {
    let workers = Workers(count: 2)
    let dawdle = Dawdle()
    for _ in 0..<20 {
        workers.run(RollCall(count: 2), pieces: 2)
        workers.run(dawdle, pieces: 4, alone: true)
    }
    #expect(dawdle.doers.use { $0 } == [0])
}

@Test func threadsFallAsleepAfterAJob() throws {
    let workers = Workers(count: 2)
    let rollCall = RollCall(count: 2)
    workers.run(rollCall, pieces: 2)
    let helper = try #require(rollCall.helpers.use { $0.first })
    func isAsleep() throws -> Bool {
        try String(contentsOfFile: helper + "/status", encoding: .utf8).contains("S (sleeping)")
    }
    for _ in 0..<500 where try !isAsleep() { usleep(10_000) }
    #expect(try isAsleep())
    withExtendedLifetime(workers) {}
}

@Test func aSmallPictureIsDrawnOnEveryThread() {
    let workers = Workers(count: 2)
    let painters = Locked(Set<pthread_t>())
    // Each band waits for a second thread, for long enough that a busy machine can wake one.
    let sketch = Sketch { _ in
        painters.use { _ = $0.insert(pthread_self()) }
        for _ in 0..<5000 where painters.use({ $0.count < 2 }) { usleep(1000) }
    }
    _ = Renderer(size: PixelSize(width: 320, height: 180), kernel: allKernels[0], workers: workers).picture(of: sketch)
    #expect(painters.use { $0.count } == 2)
}

@Test(arguments: [40, 3000]) func pressesMakeTheSameWavesOnAnyNumberOfThreads(count: Int) {
    func heights(threads: Int) -> [Float] {
        var random = SeededRandom(seed: 3)
        let waves = WaveField(size: PixelSize(width: 1100, height: 900), kernel: allKernels[0])
        for _ in 0..<count {
            let point = PixelPoint(x: random.float(in: -90...1190), y: random.float(in: -90...990))
            waves.press(at: point, width: random.float(in: 1...40), pressure: random.float(in: -40...40))
        }
        waves.step(physics, workers: Workers(count: threads))
        return waves.cells.y.flatMap { y in waves.cells.x.map { waves[$0, y].height } }
    }
    let alone = heights(threads: 1)
    let isSame = alone == heights(threads: 3)
    #expect(isSame && alone.contains { $0 > 0.1 })
}

@Test func everyPressCountsOnceHoweverManyWait() {
    func height(presses: Int) -> Float {
        let waves = WaveField(size: PixelSize(width: 64, height: 64), kernel: allKernels[0])
        for _ in 0..<presses { waves.press(at: PixelPoint(x: 30, y: 30), width: 10, pressure: 40 / Float(presses)) }
        for _ in 0..<2 { waves.step(physics, workers: Workers(count: 1)) }
        return waves[7, 7].height
    }
    #expect(abs(height(presses: 3000) / height(presses: 1) - 1) < 2e-4)
}

@Test(arguments: allKernels.indices, WaterView.Quality.allCases)
func waterDrawnCellByCellIsTheSameAsWhole(kernel: Int, quality: WaterView.Quality) {
    let size = PixelSize(width: 2040, height: 70)
    let kernel = allKernels[kernel]
    let workers = Workers(count: 1)
    var random = SeededRandom(seed: 8)
    let waves = WaveField(size: size, kernel: kernel)
    let dye = DyeField(size: size, kernel: kernel) { 0.025 * $0.y }
    let plain = PlainWater(size: size, waves: waves, dye: dye, quality: quality)
    let view = WaterView(
        floor: plain.floor, waves: waves, dye: dye, swell: plain.swell, optics: plain.optics, kernel: kernel,
        workerCount: 1
    ) { _ in PlainWater.sky }
    let tile = Cutout(Picture(size: PixelSize(width: 30, height: 12), color: .white), pivot: PixelPoint(x: 15, y: 6))
    func place() -> SIMD2<Float> { SIMD2(random.float(in: 0...2040), random.float(in: -10...80)) }
    func figure() -> Figure { Figure(tile, origin: place(), axis: SIMD2(0.6, 0.8), scale: .one, refraction: 4) }
    for _ in 0..<20 {
        let drop = place()
        dye.release(Color(rgb: 0xFF4000), at: PixelPoint(x: drop.x, y: drop.y), radius: 12, amount: 1)
        view.shadows.append(figure())
        view.swimmers.append(figure())
    }
    view.floaters = [figure(), figure()]
    view.update(lag: 0, swellTime: 1, quality: quality, workers: workers)
    let sketch = Sketch { view.draw(on: &$0) }
    let renderer = Renderer(size: size, kernel: kernel, workers: workers)
    var pieced = Picture(size: size)
    for left in stride(from: Float(0), to: 2040, by: 32) {
        var damage = Damage(size: size)
        damage.add(left: left, top: 0, right: left + 31, bottom: 70)
        pieced.withSurface { renderer.draw(sketch, damage: damage, to: $0) }
    }
    #expect(pieced.matches(renderer.picture(of: sketch)))
    withExtendedLifetime(tile) {}
}
