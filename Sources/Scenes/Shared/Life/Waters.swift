import Raster

/// A stretch of water and its banks: a rectangle, or what a shore leaves of the picture. Lengths are pixels.
struct Waters {
    var low: Vector = .zero
    var high: Vector
    var shore: Shore?

    var middle: Vector { (low + high) / 2 }

    /// The way back to within `margin` of every bank.
    func inward(from place: Vector, margin: Float) -> Vector {
        if let shore { return shore.inward(at: place, in: high) * max(0, margin - shore.depth(at: place, in: high)) }
        let inset = pointwiseMin(Vector(repeating: margin), (high - low) / 2)
        return place.clamped(lowerBound: low + inset, upperBound: high - inset) - place
    }

    /// Towards the middle: pushed straight back from two banks, a fish would swim on into the corner.
    func wayIn(from place: Vector) -> Vector { shore?.inward(at: place, in: high) ?? (middle - place).direction }

    /// The distance is negative beyond it.
    func nearestBank(to place: Vector) -> (way: Vector, distance: Float) {
        if let shore { return (-shore.inward(at: place, in: high), shore.depth(at: place, in: high)) }
        let offset = place - middle
        let room = (high - low) / 2 - Vector(abs(offset.x), abs(offset.y))
        return room.x < room.y ? (Vector(offset.x < 0 ? -1 : 1, 0), room.x) : (Vector(0, offset.y < 0 ? -1 : 1), room.y)
    }

    /// Where something that was meant for that place in the picture lies in the water.
    func afloat(_ place: Vector, margin: Float) -> Vector { shore?.afloat(place, margin: margin, in: high) ?? place }
}
