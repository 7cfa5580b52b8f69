import Glibc
import Raster
import Touch

/// The outline of a pond that is not the whole picture, as each place's distance from it. It fits the picture at any
/// resolution.
package struct Shore: Sendable {
    private static let cell: Float = 3

    /// The picture in whose pixels the rest is given.
    private let size: Vector
    private let softness: Float
    private let columns: Int
    private let rows: Int
    /// At the corners of the cells; positive in the water.
    private var depths: [Float]

    /// `depth` is the distance from the outline, positive in the water. Nil when there is hardly any water.
    package init?(size: PixelSize, softness: Float, depth: (PixelPoint) -> Float) {
        self.size = Vector(size)
        columns = Int(self.size.x / Self.cell) + 2
        rows = Int(self.size.y / Self.cell) + 2
        depths = (0..<columns * rows).map { [columns, whole = self.size] index in
            let place = Vector(Float(index % columns), Float(index / columns)) * Self.cell
            return min(depth(place.point), pointwiseMin(place, whole - place).min())
        }
        let deepest = depths.max() ?? 0
        guard deepest > 0.02 * self.size.min() else { return nil }
        self.softness = min(softness, deepest)
    }

    /// From how much of each place is water, from 0 to 1.
    package init?(size: PixelSize, softness: Float, water: (PixelPoint) -> Float) {
        let columns = Int(Float(size.width) / Self.cell) + 2
        let rows = Int(Float(size.height) / Self.cell) + 2
        let shares = (0..<columns * rows).map {
            water((Vector(Float($0 % columns), Float($0 / columns)) * Self.cell).point)
        }
        let depths = signedDistances(of: shares, columns: columns)
        self.init(
            size: size, softness: softness,
            depth: { depths[Int($0.y / Self.cell + 0.5) * columns + Int($0.x / Self.cell + 0.5)] * Self.cell })
    }

    /// In the pixels of a picture of that size; negative on land, and beyond the picture.
    func depth(at point: Vector, in picture: Vector) -> Float {
        let given = point * size / picture
        let within = given.clamped(lowerBound: .zero, upperBound: size)
        let place = within / Self.cell
        let column = Int(place.x.clamped(to: 0...Float(columns - 2)))
        let row = Int(place.y.clamped(to: 0...Float(rows - 2)))
        let first = row * columns + column
        let upper = depths[first].mixed(with: depths[first + 1], by: place.x - Float(column))
        let lower = depths[first + columns].mixed(with: depths[first + columns + 1], by: place.x - Float(column))
        return (upper.mixed(with: lower, by: place.y - Float(row)) - (given - within).length) * picture.y / size.y
    }

    /// The way in which the water gets deeper.
    func inward(at point: Vector, in picture: Vector) -> Vector {
        func rise(_ step: Vector) -> Float {
            depth(at: point + step, in: picture) - depth(at: point - step, in: picture)
        }
        let reach = picture.min() / 100
        return Vector(rise(Vector(reach, 0)), rise(Vector(0, reach))).direction
    }

    /// The nearest place that is that deep, or the deepest near it.
    func afloat(_ point: Vector, margin: Float, in picture: Vector) -> Vector {
        var place = point
        for _ in 0..<12 {
            let lack = margin - depth(at: place, in: picture)
            guard lack > 0.5 else { break }
            // Midway between two shores no way is the deeper one.
            let way = (inward(at: place, in: picture) + Vector(0.02, 0.01)).direction
            place += way * (lack > margin ? lack - margin / 2 : lack / 2 + 0.5)
        }
        return place
    }

    package func holds(_ place: Fraction) -> Bool { depth(at: Vector(place) * size, in: size) > 0 }

    /// The nearest place that is clear of the soft edge.
    func afloat(_ place: Fraction) -> Fraction {
        Fraction(afloat(Vector(place) * size, margin: 1.5 * softness, in: size) / size)
    }

    /// Places in the whole picture, drawn in to the water's bounds and then towards their middle, until all are in view.
    package func drawIn(_ places: [Fraction]) -> [Fraction] {
        let wet = depths.indices.filter { depths[$0] > 0 }.map {
            Vector(Float($0 % columns), Float($0 / columns)) * Self.cell
        }
        let low = wet.reduce(size) { pointwiseMin($0, $1) }
        let high = wet.reduce(.zero) { pointwiseMax($0, $1) }
        return places.map { place in
            let spread = low + (high - low) * Vector(place)
            return Fraction(afloat(spread, margin: 0.07 * (high - low).min(), in: size) / size)
        }
    }

    func veil(over picture: PixelSize) -> Veil {
        let whole = Vector(picture)
        let width = softness * whole.y / size.y
        return Veil(size: picture) { depth(at: Vector($0), in: whole).ramp(0, width) }
    }
}

extension SIMD2<Float> {
    init(_ size: PixelSize) { self.init(Float(size.width), Float(size.height)) }
    init(_ place: Fraction) { self.init(Float(place.x), Float(place.y)) }
}

extension Fraction {
    init(_ vector: Vector) { self.init(x: Double(vector.x), y: Double(vector.y)) }
}
