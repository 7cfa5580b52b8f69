import Raster

/// Chooses how finely to draw. It steps down when frames keep running late, and up only while the pond rests.
package struct QualityChoice {
    private static let levels: [WaterView.Quality] = WaterView.Quality.allCases
    /// Frames that are judged together, so that one stall decides nothing.
    private static let batch: Int = 30

    private let isAutomatic: Bool
    private var level: Int
    private var frames: Int = 0
    private var lateFrames: Int = 0
    private var easyFrames: Int = 0
    /// Batches in a row with room for three times the work.
    private var easyBatches: Int = 0
    /// Grows with each step down, so that a machine on the edge stops trying.
    private var proofNeeded: Int = 5

    package init(fixed: WaterView.Quality?) {
        (isAutomatic, level) = (fixed == nil, fixed.flatMap(Self.levels.firstIndex) ?? 0)
    }

    package var quality: WaterView.Quality { Self.levels[level] }

    package mutating func note(load: Double) {
        guard isAutomatic else { return }
        frames += 1
        if load > 0.9 { lateFrames += 1 }
        if load < 0.33 { easyFrames += 1 }
        guard frames == Self.batch else { return }
        easyBatches = easyFrames > Self.batch * 4 / 5 ? easyBatches + 1 : 0
        if lateFrames > Self.batch / 2 && level + 1 < Self.levels.count {
            (level, proofNeeded) = (level + 1, min(1 << 30, proofNeeded * 4))
        }
        (frames, lateFrames, easyFrames) = (0, 0, 0)
    }

    /// Call when a touch ends a rest.
    package mutating func wake() {
        if level > 0 && easyBatches >= proofNeeded { (level, easyBatches) = (level - 1, 0) }
    }
}
