import CMicrohttpd
import Glibc
import System
import Touch

/// The server's thread. Once that has started, nothing else touches this.
final class HTTPSession: @unchecked Sendable {
    enum Order: Sendable {
        case answer(question: Int, HTTPReply.Answer?)
        case stop
    }

    private let site: any HTTPSite
    private let limits: HTTPLimits
    private let orders: Mailbox<Order>
    private var server: OpaquePointer?
    private var clients: [OpaquePointer: HTTPClient] = [:]
    private var refused: RefusedSenders = RefusedSenders()
    private var lastQuestion: Int = 0
    private var isStopping: Bool = false

    init(listener: Descriptor, site: any HTTPSite, limits: HTTPLimits, orders: Mailbox<Order>) throws(SystemError) {
        self.site = site
        self.limits = limits
        self.orders = orders
        let socket = try systemCall { fcntl(listener.raw, F_DUPFD_CLOEXEC, 0) }
        // Those that have been dropped count until the library's next round.
        server = pond_http_start(
            socket, UInt32(limits.connections + 16), limits.headBytes,
            { context, connection, path, method, _, data, count, _ in
                guard let connection, let path, let method, let count else { return pond_http_no }
                let part = UnsafeRawBufferPointer(start: data, count: count.pointee)
                count.pointee = 0
                return HTTPSession.at(context)?.receive(part, on: connection, method: method, path: path)
                    ?? pond_http_no
            },
            { context, connection, _, event in
                guard let connection else { return }
                HTTPSession.at(context)?.note(connection, isOpen: event == pond_http_opened)
            },
            { context, connection, _, _ in
                if let connection { HTTPSession.at(context)?.noteCompletion(on: connection) }
            }, Unmanaged.passUnretained(self).toOpaque())
        guard server != nil else { throw SystemError(EMFILE) }
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> HTTPSession? {
        context.map { Unmanaged<HTTPSession>.fromOpaque($0).takeUnretainedValue() }
    }

    func run() {
        while !isStopping {
            sleep()
            orders.takeAll(obey)
            MHD_run(server)
            let now = Instant.now
            refused.drain(at: now)
            for client in clients.values where client.deadline.map({ $0 <= now }) == true { client.drop() }
            // The library misses the end of a connection when it arrives together with the last bytes.
            if libraryPatience != 0 { for client in clients.values where client.hasHungUp { client.drop() } }
        }
        // The library refuses to stop while a connection is suspended.
        while let client = clients.values.first(where: { $0.question != nil }) { resume(client, with: nil) }
        MHD_stop_daemon(server)
    }

    /// The milliseconds until the library has more to do, if it knows of anything.
    private var libraryPatience: CInt? {
        var wanted: UInt64 = 0
        return MHD_get_timeout(server, &wanted) == pond_http_yes ? CInt(min(wanted, 100)) : nil
    }

    private func sleep() {
        let deadline = clients.values.reduce(refused.nextDeadline) { Instant.earliest($0, $1.deadline) }
        let patience = libraryPatience ?? deadline.map { CInt(max(0, ($0 - .now).seconds) * 1000) + 1 } ?? -1
        let own = [orders.bell.raw, pond_http_descriptor(server)]
        var watched = own.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) } + refused.watched
        poll(&watched, nfds_t(watched.count), patience)
    }

    private func obey(_ order: Order) {
        switch order {
        case .stop: isStopping = true
        case .answer(let question, let answer):
            if let client = clients.values.first(where: { $0.question == question }) { resume(client, with: answer) }
        }
    }

    private func resume(_ client: HTTPClient, with answer: HTTPReply.Answer?) {
        client.stage = .answered(answer?() ?? site.response(to: .busy))
        client.deadline = .now + (client.isKnown ? limits.transferTime : limits.requestTime)
        MHD_resume_connection(client.connection)
    }

    private func note(_ connection: OpaquePointer, isOpen: Bool) {
        clients[connection] = nil
        guard isOpen else { return }
        let crowd = clients.values.filter { !$0.isDropped }
        if crowd.count >= limits.connections { crowd.mostDispensable?.drop() }
        clients[connection] = HTTPClient(connection, deadline: .now + limits.requestTime)
    }

    private func noteCompletion(on connection: OpaquePointer) {
        guard let client = clients[connection] else { return }
        client.stage = .idle
        client.request = nil
        client.isUploading = false
        if !client.isDropped { client.deadline = .now + limits.requestTime }
    }

    /// The library calls for the head, for each part of the body, at its end, and again after a wait.
    private func receive(
        _ part: UnsafeRawBufferPointer, on connection: OpaquePointer, method: UnsafePointer<CChar>,
        path: UnsafePointer<CChar>
    ) -> MHD_Result {
        guard let client = clients[connection], !client.isDropped else { return pond_http_no }
        switch client.stage {
        case .idle:
            let head = HTTPRequest(
                method: String(cString: method), path: String(cString: path), headers: client.headers,
                ends: client.ends)
            client.languages = head.headers["accept-language"] ?? ""
            guard let refusal = admit(head, from: client) else { return pond_http_yes }
            if head.headers["content-length"] != nil || head.headers["transfer-encoding"] != nil {
                refused.add(client.socket, until: .now + limits.requestTime)
            }
            return client.send(refusal, adding: site.headers)
        case .reading where part.isEmpty:
            passOn(from: client)
        case .reading(let limit):
            if let mishap = keep(part, from: client, limit: limit) {
                client.request = nil
                client.stage = .discarding(mishap)
            }
        case .discarding(let mishap) where part.isEmpty:
            return client.send(site.response(to: mishap), adding: site.headers)
        case .answered(let response):
            return client.send(response, adding: site.headers, patience: limits.transferTime)
        case .discarding, .waiting, .sending:
            break
        }
        return pond_http_yes
    }

    private func keep(_ part: UnsafeRawBufferPointer, from client: HTTPClient, limit: Int) -> HTTPMishap? {
        client.received += part.count
        guard client.received <= limit else { return .tooLarge(limit: limit) }
        guard let file = client.request?.file else {
            client.request?.body.append(contentsOf: part)
            return nil
        }
        client.deadline = .now + limits.transferTime
        return (try? file.write(Array(part))) == nil ? .unwritten : nil
    }

    /// Returns the refusal, if there is one.
    private func admit(_ head: HTTPRequest, from client: HTTPClient) -> HTTPResponse? {
        switch site.admit(head) {
        case .refused(let refusal): return refusal
        case .admitted(let limit, let isKnown, let file):
            let length = head.headers["content-length"].map { Int($0) ?? .max } ?? 0
            guard length <= limit else { return site.response(to: .tooLarge(limit: limit)) }
            if limit > limits.formBytes {
                guard clients.values.filter(\.isUploading).count < limits.uploads else {
                    return site.response(to: .busy)
                }
                client.isUploading = true
                client.deadline = .now + limits.transferTime
            }
            client.isKnown = isKnown
            client.stage = .reading(bodyLimit: limit)
            client.request = head
            client.received = 0
            client.request?.file = file
            if file == nil { client.request?.body.reserveCapacity(max(0, length)) }
            return nil
        }
    }

    private func passOn(from client: HTTPClient) {
        guard let request = client.request.take() else { return }
        lastQuestion += 1
        client.stage = .waiting(question: lastQuestion)
        client.deadline = nil
        MHD_suspend_connection(client.connection)
        let reply = HTTPReply { [orders, lastQuestion] in orders.post(.answer(question: lastQuestion, $0)) }
        site.respond(to: request, reply: reply)
    }
}

extension HTTPClient {
    fileprivate var question: Int? { if case .waiting(let question) = stage { question } else { nil } }
}
