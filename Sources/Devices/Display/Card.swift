import CDRM
import Glibc
import Raster
import System

/// An open DRM device.
package final class Card {
    typealias Properties = [String: (id: UInt32, value: UInt64)]

    package let path: String
    package let descriptor: Descriptor
    package let driver: String

    /// Whoever opens a card that has no master becomes its master. Without root there is no other way.
    package init(path: String) throws(SystemError) {
        self.path = path
        descriptor = try Descriptor(opening: path, O_RDWR | O_NONBLOCK)
        guard let version = drmGetVersion(descriptor.raw) else { throw SystemError(ENODEV) }
        defer { drmFreeVersion(version) }
        driver = version.pointee.name.map { String(cString: $0) } ?? ""
    }

    var raw: CInt { descriptor.raw }

    package var isMaster: Bool { drmIsMaster(raw) != 0 }

    /// False for a card that only computes, such as a Pi's v3d, and for one whose driver has gone.
    package var canShowPictures: Bool {
        var hasDumbBuffers: UInt64 = 0
        return drmGetCap(raw, UInt64(DRM_CAP_DUMB_BUFFER), &hasDumbBuffers) == 0 && hasDumbBuffers != 0
            && !crtcs.isEmpty
    }

    var crtcs: [UInt32] {
        guard let resources = drmModeGetResources(raw) else { return [] }
        defer { drmModeFreeResources(resources) }
        return Array(UnsafeBufferPointer(start: resources.pointee.crtcs, count: Int(resources.pointee.count_crtcs)))
    }

    /// Asks each output what is plugged in, which can take a tenth of a second.
    package func probeConnectors() -> [Connector] {
        guard let resources = drmModeGetResources(raw) else { return [] }
        defer { drmModeFreeResources(resources) }
        return UnsafeBufferPointer(start: resources.pointee.connectors, count: Int(resources.pointee.count_connectors))
            .compactMap(probe)
    }

    private func probe(connector id: UInt32) -> Connector? {
        guard let pointer = drmModeGetConnector(raw, id) else { return nil }
        defer { drmModeFreeConnector(pointer) }
        let found: drmModeConnector = pointer.pointee
        let type: String = drmModeGetConnectorTypeName(found.connector_type).map { String(cString: $0) } ?? "Unknown"
        var connector: Connector = Connector(
            name: "\(type)-\(found.connector_type_id)",
            status: found.connection == DRM_MODE_CONNECTED
                ? .connected : found.connection == DRM_MODE_DISCONNECTED ? .disconnected : .unknown,
            modes: UnsafeBufferPointer(start: found.modes, count: Int(found.count_modes)).map(Mode.init))
        connector.id = id
        connector.millimetres = SIMD2(Int(found.mmWidth), Int(found.mmHeight))
        for encoderID in UnsafeBufferPointer(start: found.encoders, count: Int(found.count_encoders)) {
            guard let encoder = drmModeGetEncoder(raw, encoderID) else { continue }
            connector.possibleCRTCs |= encoder.pointee.possible_crtcs
            if encoderID == found.encoder_id { connector.currentCRTC = encoder.pointee.crtc_id }
            drmModeFreeEncoder(encoder)
        }
        let properties: Properties = properties(of: id, type: pond_drm_object_connector)
        connector.hasBadLink = properties["link-status"]?.value == UInt64(DRM_MODE_LINK_STATUS_BAD)
        // The kernel's values name the panel's side that is on top: 1 the bottom, 2 the left, 3 the right.
        let turns: [UInt64: Rotation] = [1: .half, 2: .threeQuarters, 3: .quarter]
        connector.orientation = turns[properties["panel orientation"]?.value ?? 0] ?? .upright
        return connector
    }

    /// The CRTC that drives the connector already, or else any that can. At boot none may be attached.
    func crtc(for connector: Connector, avoiding taken: [UInt32] = []) -> UInt32? {
        let possible: [UInt32] = crtcs.enumerated().filter {
            connector.possibleCRTCs >> $0 & 1 == 1 && !taken.contains($1)
        }
        .map(\.element)
        return possible.first { $0 == connector.currentCRTC } ?? possible.first
    }

    func properties(of object: UInt32, type: UInt32) -> Properties {
        guard let list = drmModeObjectGetProperties(raw, object, type) else { return [:] }
        defer { drmModeFreeObjectProperties(list) }
        var properties: Properties = [:]
        for index in 0..<Int(list.pointee.count_props) {
            guard let property = drmModeGetProperty(raw, list.pointee.props[index]) else { continue }
            properties[String(fixed: property.pointee.name)] = (
                property.pointee.prop_id, list.pointee.prop_values[index]
            )
            drmModeFreeProperty(property)
        }
        return properties
    }

    /// The legacy way to set a mode, which every driver takes.
    func show(_ buffer: DumbBuffer, on connector: Connector, crtc: UInt32, mode: Mode) throws(SystemError) {
        var (id, timings): (UInt32, drmModeModeInfo) = (connector.id, mode.timings)
        try systemCall { drmModeSetCrtc(raw, crtc, buffer.framebuffer, 0, 0, &id, 1, &timings) }
    }

    func switchOff(crtc: UInt32) { drmModeSetCrtc(raw, crtc, 0, 0, 0, nil, 0, nil) }
}
