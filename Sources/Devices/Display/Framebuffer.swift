import CLinux
import Glibc
import Raster
import System
import Touch

/// What a `/dev/fb*` device is like.
package struct FramebufferFacts: Equatable, Sendable {
    package let name: String
    package let size: PixelSize
    /// Nil for one that Pond cannot write.
    package let format: Surface.Format?
    /// A DRM driver's stand-in for the console, which is no screen of its own.
    package let isEmulation: Bool

    package init(name: String, size: PixelSize, format: Surface.Format?, isEmulation: Bool) {
        (self.name, self.size, self.format, self.isEmulation) = (name, size, format, isEmulation)
    }

    package init(path: String) throws(SystemError) { self = try Framebuffer(path: path).facts }
}

/// An open `/dev/fb*` device.
private struct Framebuffer {
    let descriptor: Descriptor
    let facts: FramebufferFacts
    var fixed: fb_fix_screeninfo = fb_fix_screeninfo()
    var variable: fb_var_screeninfo = fb_var_screeninfo()

    init(path: String) throws(SystemError) {
        descriptor = try Descriptor(opening: path, O_RDWR)
        try descriptor.control(FBIOGET_FSCREENINFO, &fixed)
        try descriptor.control(FBIOGET_VSCREENINFO, &variable)
        let format: Surface.Format? =
            switch (variable.bits_per_pixel, variable.red.offset, variable.green.length) {
            case (32, 16, 8): .xrgb8888
            case (32, 0, 8): .xbgr8888
            case (16, 11, 6): .rgb565
            case (16, 0, 6): .bgr565
            default: nil
            }
        let name: String = String(fixed: fixed.id)
        facts = FramebufferFacts(
            name: name, size: PixelSize(width: Int(variable.xres), height: Int(variable.yres)), format: format,
            isEmulation: name.hasSuffix("drmfb")
                || Files.exists("/sys/class/graphics/\(Files.name(of: path))/device/drm"))
    }
}

/// A screen with one buffer and no flipping, such as a small SPI panel.
package final class FramebufferScreen: Screen {
    package let bufferCount: Int = 1
    package let backIndex: Int = 0
    package let hasSpareBuffer: Bool = false
    package let refreshPeriod: Interval = .seconds(1.0 / 60)
    package let backBuffer: Surface
    package let flipEvents: Descriptor? = nil
    private let device: Framebuffer
    private let mapping: Mapping
    private var isBlank: Bool = false

    package init(path: String) throws(SystemError) {
        var device: Framebuffer = try Framebuffer(path: path)
        let (size, pitch): (PixelSize, Int) = (device.facts.size, Int(device.fixed.line_length))
        guard let format = device.facts.format, size.isDrawable, pitch >= size.width * format.bytesPerPixel,
            pitch * size.height <= Int(device.fixed.smem_len)
        else { throw SystemError(EINVAL) }
        // The console may have scrolled by panning, or blanked the panel.
        (device.variable.xoffset, device.variable.yoffset) = (0, 0)
        try? device.descriptor.control(FBIOPAN_DISPLAY, &device.variable)
        try? device.descriptor.control(FBIOBLANK, value: 0)
        // A mapping starts at a page, and the pixels may start within it.
        let skipped: Int = Int(device.fixed.smem_start % UInt(getpagesize()))
        mapping = try Mapping(device.descriptor, length: skipped + pitch * size.height, offset: 0)
        backBuffer = Surface(address: mapping.address + skipped, size: size, pitch: pitch, format: format)
        self.device = device
    }

    package var size: PixelSize { backBuffer.size }

    package func present(_ damage: Damage, rotation: Rotation) -> Presented {
        setBlank(false)
        return .shown
    }

    package func canEnlarge(_ size: PixelSize) -> Bool { false }
    package func readFlip() -> Flip? { nil }
    package func switchOff() { setBlank(true) }

    private func setBlank(_ wanted: Bool) {
        // 4 is FB_BLANK_POWERDOWN.
        if wanted != isBlank { try? device.descriptor.control(FBIOBLANK, value: wanted ? 4 : 0) }
        isBlank = wanted
    }
    package func setModeAgain() {}
}
