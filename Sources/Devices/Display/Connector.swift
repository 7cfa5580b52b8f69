import CDRM
import Raster

package struct Mode: Equatable, Sendable, CustomStringConvertible {
    package let size: PixelSize
    /// About 0 on SPI panels.
    package let refreshRate: Double
    package var isPreferred: Bool = false
    /// Named by `video=` on the kernel's command line.
    package var isFromCommandLine: Bool = false
    package var isInterlaced: Bool = false
    var timings: drmModeModeInfo = drmModeModeInfo()

    package init(size: PixelSize, refreshRate: Double) { (self.size, self.refreshRate) = (size, refreshRate) }

    init(_ timings: drmModeModeInfo) {
        self.timings = timings
        size = PixelSize(width: Int(timings.hdisplay), height: Int(timings.vdisplay))
        isPreferred = timings.type & UInt32(DRM_MODE_TYPE_PREFERRED) != 0
        isFromCommandLine = timings.type & UInt32(DRM_MODE_TYPE_USERDEF) != 0
        isInterlaced = timings.flags & UInt32(DRM_MODE_FLAG_INTERLACE) != 0
        let pixels: Double = max(1, Double(timings.htotal) * Double(timings.vtotal))
        refreshRate = Double(timings.clock) * (isInterlaced ? 2000 : 1000) / pixels
    }

    package static func == (left: Mode, right: Mode) -> Bool {
        (left.size, left.refreshRate, left.isInterlaced) == (right.size, right.refreshRate, right.isInterlaced)
    }

    package var description: String { "\(size)\(isInterlaced ? "i" : "")@\(Int(refreshRate.rounded()))" }
}

/// One output of a card.
package struct Connector: Equatable, Sendable {
    package enum Status: String, Sendable {
        case connected
        case unknown
        case disconnected
    }

    package let name: String
    package var status: Status
    package var modes: [Mode]
    /// How the kernel says the picture has to turn to be upright.
    package var orientation: Rotation = .upright
    package var hasBadLink: Bool = false
    /// Width and height as the screen tells them, which may be 0 or nonsense.
    package var millimetres: SIMD2<Int> = .zero
    var id: UInt32 = 0
    var currentCRTC: UInt32 = 0
    /// One bit for each of the card's CRTCs.
    var possibleCRTCs: UInt32 = 0

    package init(name: String, status: Status, modes: [Mode]) {
        (self.name, self.status, self.modes) = (name, status, modes)
    }

    package var isBuiltIn: Bool { ["DSI", "DPI", "eDP", "LVDS", "SPI"].contains { name.hasPrefix($0) } }
    package var isUsable: Bool { status != .disconnected && modes.contains { $0.size.isDrawable } }
    /// A screen is there, but the driver has refused all its modes, or it named none.
    package var lacksMode: Bool { status == .connected && !isUsable }

    /// In millimetres. Nil for a size that cannot be believed of a picture of that shape.
    package func longSide(showing size: PixelSize) -> Int? {
        let long = millimetres.max()
        let short = millimetres.min()
        // Many TVs and projectors give their shape in place of their size.
        let isShape = long == 160 && [90, 100, 120].contains(short)
        guard (30...3000).contains(long), short > 0, !isShape else { return nil }
        let stretch = Double(long * min(size.width, size.height)) / Double(short * max(size.width, size.height))
        return (0.7...1.4).contains(stretch) ? long : nil
    }
}
