import CLo
import Glibc
import System

package struct OSCMessage: Sendable {
    package enum Argument: Sendable {
        case number(Double)
        case text(String)
        case other

        var number: Double? { if case .number(let value) = self, value.isFinite { value } else { nil } }
        var whole: Int? { number.flatMap { Int(exactly: $0) } }
        var text: String? { if case .text(let value) = self { value } else { nil } }
    }

    package let path: String
    package let arguments: [Argument]
}

/// Has liblo take a datagram apart into its messages, whatever their time tags say.
package final class OSCDecoder {
    private let server: lo_server
    private var messages: [OSCMessage] = []

    package init() throws(SystemError) {
        guard let server = lo_server_new(nil, { _, _, _ in }) else { throw SystemError(EMFILE) }
        self.server = server
        // liblo decodes only for a server, and opens a port for each. This closes the port, and leaves it a descriptor.
        let nothing = try Descriptor(opening: "/dev/null", O_RDONLY)
        dup2(nothing.raw, lo_server_get_socket_fd(server))
        lo_server_enable_queue(server, 0, 0)
        lo_server_add_method(
            server, nil, nil,
            { path, types, values, count, _, owner in
                guard let path, let types, let owner else { return 0 }
                let arguments = (0..<Int(count)).map { OSCDecoder.argument(values?[$0], type: types[$0]) }
                Unmanaged<OSCDecoder>.fromOpaque(owner).takeUnretainedValue().messages
                    .append(OSCMessage(path: String(cString: path), arguments: arguments))
                return 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit { lo_server_free(server) }

    /// Nil when any of it is broken.
    package func decode(_ datagram: ArraySlice<UInt8>) -> [OSCMessage]? {
        // liblo compares the start of a bundle's element before it looks at its length.
        var padded = Array(datagram) + repeatElement(0, count: 16)
        defer { messages = [] }
        return !datagram.isEmpty && lo_server_dispatch_data(server, &padded, datagram.count) >= 0 ? messages : nil
    }

    private static func argument(_ value: UnsafeRawPointer?, type: CChar) -> OSCMessage.Argument {
        guard let value else { return .other }
        switch Unicode.Scalar(UInt8(truncatingIfNeeded: type)) {
        case "i": return .number(Double(value.loadUnaligned(as: Int32.self)))
        case "h": return .number(Double(value.loadUnaligned(as: Int64.self)))
        case "f": return .number(Double(value.loadUnaligned(as: Float.self)))
        case "d": return .number(value.loadUnaligned(as: Double.self))
        case "s", "S": return .text(String(cString: value.assumingMemoryBound(to: CChar.self)))
        default: return .other
        }
    }
}
