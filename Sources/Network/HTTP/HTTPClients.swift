import CMicrohttpd
import Glibc
import System
import Touch

/// One connection, and how far its request has come.
final class HTTPClient {
    enum Stage {
        case idle
        case reading(bodyLimit: Int)
        /// The library cannot answer before the body's end.
        case discarding(HTTPMishap)
        case waiting(question: Int)
        case answered(HTTPResponse)
        case sending
    }

    let connection: OpaquePointer
    let socket: CInt
    let ends: (own: String, peer: String)
    var stage: Stage = .idle
    var request: HTTPRequest?
    /// The latest request's `Accept-Language`, which a refusal needs too.
    var languages: String = ""
    /// The bytes of its body.
    var received: Int = 0
    /// Nil while it waits for the site, and once it has been dropped.
    var deadline: Instant?
    var isKnown: Bool = false
    var isUploading: Bool = false
    private(set) var isDropped: Bool = false

    init(_ connection: OpaquePointer, deadline: Instant) {
        self.connection = connection
        self.deadline = deadline
        socket = pond_http_socket(connection)
        ends = IPSocket.ends(of: socket)
    }

    var headers: [String: String] {
        var headers: [String: String] = [:]
        withUnsafeMutablePointer(to: &headers) { headers in
            _ = MHD_get_connection_values(
                connection, pond_http_header,
                { context, _, name, value in
                    guard let headers = context?.assumingMemoryBound(to: [String: String].self), let name, let value
                    else { return pond_http_yes }
                    // As HTTP has it, a header that is repeated is a list. No list passes for a Host or a token.
                    let key = String(cString: name).lowercased()
                    let before = headers.pointee[key].map { $0 + ", " } ?? ""
                    headers.pointee[key] = before + String(cString: value)
                    return pond_http_yes
                }, headers)
        }
        return headers
    }

    /// Whether a request is awaited from a client that has closed its end, and has nothing left unread.
    var hasHungUp: Bool {
        switch stage {
        case .idle, .reading, .discarding:
            var byte: UInt8 = 0
            return !isDropped && recv(socket, &byte, 1, CInt(MSG_PEEK) | CInt(MSG_DONTWAIT)) == 0
        case .waiting, .answered, .sending: return false
        }
    }

    /// The library then finds the connection ended, and lets go of it.
    func drop() {
        pond_http_hang_up(socket)
        deadline = nil
        isUploading = false
        isDropped = true
    }

    func send(_ response: HTTPResponse, adding common: [String: String], patience: Interval = .zero) -> MHD_Result {
        stage = .sending
        var body = response.body(languages)
        let made =
            response.stream.map { next in
                HTTPStream { [weak self] in
                    if self?.isDropped == false { self?.deadline = .now + patience }
                    return try next()
                }.response
            } ?? MHD_create_response_from_buffer(body.count, &body, pond_http_copy)
        guard let made else { return pond_http_no }
        defer { MHD_destroy_response(made) }
        for (name, value) in common.merging(response.headers, uniquingKeysWith: { $1 }) {
            MHD_add_response_header(made, name, value)
        }
        return MHD_queue_response(connection, UInt32(response.status), made)
    }
}

extension Collection<HTTPClient> {
    /// Who makes room in a crowd: a stranger before a known client, from the busiest address, and the oldest.
    var mostDispensable: HTTPClient? {
        let counts = Dictionary(map { ($0.ends.peer, 1) }, uniquingKeysWith: +)
        func rank(_ client: HTTPClient) -> (Int, Int, Instant) {
            (client.isKnown ? 1 : 0, -counts[client.ends.peer, default: 0], client.deadline ?? .zero)
        }
        return filter { $0.deadline != nil }.min { rank($0) < rank($1) }
    }
}

/// Connections that were refused while they were still sending. Closing one at once would reset it, and its client
/// would never read why.
struct RefusedSenders {
    private static let limit: Int = 8

    private var sockets: [(socket: Descriptor, deadline: Instant)] = []

    var nextDeadline: Instant? { sockets.first?.deadline }
    var watched: [pollfd] { sockets.map { pollfd(fd: $0.socket.raw, events: Int16(POLLIN), revents: 0) } }

    mutating func add(_ socket: CInt, until deadline: Instant) {
        guard let copy = try? systemCall({ fcntl(socket, F_DUPFD_CLOEXEC, 0) }) else { return }
        sockets = sockets.suffix(Self.limit - 1) + [(Descriptor(owning: copy), deadline)]
    }

    mutating func drain(at now: Instant) {
        sockets.removeAll { socket, deadline in
            // On TCP this throws the bytes away without copying them.
            let count = recv(socket.raw, nil, 1 << 24, CInt(MSG_TRUNC) | CInt(MSG_DONTWAIT))
            return count == 0 || (count < 0 && errno != EAGAIN) || deadline <= now
        }
    }
}
