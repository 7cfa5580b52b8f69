import Raster

/// One way to draw a scene: at what size, and how many steps coarser than its best.
package struct QualityStep: Equatable, Sendable {
    package let size: PixelSize
    package let coarseness: Int

    /// A guess at the cost, to compare with another step's.
    var work: Double { Double(size.width * size.height) / (1 + 0.35 * Double(coarseness)) }

    /// From the best down. A smaller picture drawn finely looks better than a large one drawn coarsely, and costs
    /// less, so the size goes down once before any detail does.
    package static func ladder(sizes: [PixelSize], coarseSteps: Int) -> [QualityStep] {
        let turning = min(1, sizes.count - 1)
        return sizes.enumerated().flatMap { (index: Int, size: PixelSize) -> [QualityStep] in
            let finest = index > turning ? coarseSteps : 0
            let coarsest = index < turning ? 0 : coarseSteps
            return (finest...coarsest).map { QualityStep(size: size, coarseness: $0) }
        }
    }
}
