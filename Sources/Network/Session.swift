import CMosquitto
import Glibc
import System

/// One connection through libmosquitto, from the name look-up to its loss. Every call may block.
final class Session {
    private static let keepAlive: CInt = 10
    private static let library: Result<PondMosquitto, Failure> = Result { () throws(Failure) -> PondMosquitto in
        let mosquitto = pond_mosquitto(try LateLibrary.mqtt.open())
        guard mosquitto.lib_init() == 0 else { throw Failure("out of memory.") }
        return mosquitto
    }

    private(set) var isAccepted: Bool = false
    /// The broker has retained messages switched off, and refused a will that asked for one.
    private(set) var wasRefusedRetaining: Bool = false
    private(set) var packetCount: Int = 0
    private let mosquitto: PondMosquitto
    private let broker: Broker
    private let receive: (_ topic: String, UnsafeRawBufferPointer, _ isRetained: Bool) -> Void
    private var handle: OpaquePointer?
    private var refusal: String?
    private var libraryError: String?

    init(_ broker: Broker, receive: @escaping (String, UnsafeRawBufferPointer, Bool) -> Void) throws(Failure) {
        mosquitto = try Self.library.get()
        (self.broker, self.receive) = (broker, receive)
    }

    /// There is no goodbye, so the broker publishes the will.
    deinit { mosquitto.destroy(handle) }

    private static func behind(_ address: UnsafeMutableRawPointer?) -> Session? {
        address.map { Unmanaged<Session>.fromOpaque($0).takeUnretainedValue() }
    }

    var socket: CInt { mosquitto.socket(handle) }
    var hasUnsentData: Bool { mosquitto.want_write(handle) }

    func connect() throws(Failure) {
        // A client ID of its own each time: two walls made from one SD card image must not throw each other out.
        let id: String = "pond" + String(UInt64.random(in: 0...UInt64.max), radix: 16)
        handle = mosquitto.new(id, true, Unmanaged.passUnretained(self).toOpaque())
        guard handle != nil else { throw Failure("out of memory.") }
        _ = mosquitto.int_option(handle, MOSQ_OPT_PROTOCOL_VERSION, MQTT_PROTOCOL_V5)
        _ = mosquitto.int_option(handle, MOSQ_OPT_TCP_NODELAY, 1)
        listen()
        if let username = broker.username { try check(mosquitto.username_pw_set(handle, username, broker.password)) }
        if let will = broker.will {
            let retain = will.isRetained && broker.retains
            try check(mosquitto.will_set(handle, will.topic, CInt(will.payload.count), will.payload, 0, retain))
        }
        if broker.usesTLS,
            mosquitto.tls_set(handle, broker.caFile, broker.caFile == nil ? "/etc/ssl/certs" : nil, nil, nil, nil) != 0
        {
            throw Failure("cannot read \(broker.caFile ?? "/etc/ssl/certs"). Check mqtt.ca_file and its permissions.")
        }
        // The library would hold a packet of any size in memory, so the broker is asked to drop large ones.
        var properties: OpaquePointer?
        _ = mosquitto.property_add_int32(
            &properties, CInt(MQTT_PROP_MAXIMUM_PACKET_SIZE.rawValue), UInt32(Message.sizeLimit))
        defer { mosquitto.property_free_all(&properties) }
        try check(mosquitto.connect_bind_v5(handle, broker.host, CInt(broker.port), Self.keepAlive, nil, properties))
    }

    private func listen() {
        mosquitto.connect_callback_set(handle) { _, address, code in Session.behind(address)?.answered(code) }
        mosquitto.subscribe_callback_set(handle) { _, address, _, _, _ in Session.behind(address)?.packetCount += 1 }
        mosquitto.message_callback_set(handle) { _, address, message in
            guard let session = Session.behind(address), let message = message?.pointee, let topic = message.topic
            else { return }
            session.packetCount += 1
            session.receive(
                String(cString: topic), UnsafeRawBufferPointer(start: message.payload, count: Int(message.payloadlen)),
                message.retain)
        }
        mosquitto.log_callback_set(handle) { _, address, level, text in
            guard level == MOSQ_LOG_ERR, let text, let session = Session.behind(address) else { return }
            session.libraryError = session.libraryError ?? String(cString: text)
        }
    }

    private func answered(_ code: CInt) {
        packetCount += 1
        guard code == 0 else {
            wasRefusedRetaining = code == MQTT_RC_RETAIN_NOT_SUPPORTED.rawValue
            let cure =
                switch code {
                case 1, 0x84: "It has to speak MQTT 5."
                case 0x86, 0x87, 0x8C:
                    broker.password == nil
                        ? "Pond has no password for it. Set mqtt.username and mqtt.password_file."
                        : "Check mqtt.username and the password."
                default: "The broker's own log says more."
                }
            refusal = "the broker says \"\(mosquitto.reason_string(code).map { String(cString: $0) } ?? "")\". \(cure)"
            return
        }
        isAccepted = true
        for subscription in broker.subscriptions {
            _ = mosquitto.subscribe_v5(handle, nil, subscription.topic, 0, CInt(MQTT_SUB_OPT_NO_LOCAL.rawValue), nil)
        }
    }

    /// Reads, writes and keeps the connection alive, without waiting.
    func turn() throws(Failure) { try check(mosquitto.loop(handle, 0, 1)) }

    func publish(_ message: Message) throws(Failure) {
        let retain = message.isRetained && broker.retains
        try check(
            mosquitto.publish(handle, nil, message.topic, CInt(message.payload.count), message.payload, 0, retain))
    }

    private func check(_ status: CInt) throws(Failure) {
        let code: CInt = errno
        if let refusal { throw Failure(refusal) }
        guard status != 0 else { return }
        if status == MOSQ_ERR_EAI.rawValue {
            throw Failure("the name is not known. Check mqtt.host and the network.")
        }
        if broker.usesTLS, !isAccepted, let detail = libraryError {
            throw Failure(
                "TLS failed (\(detail)). Check that the broker uses TLS at this port, that mqtt.host is the name in its certificate, mqtt.ca_file, and the date."
            )
        }
        let cause: String =
            status == MOSQ_ERR_ERRNO.rawValue
            ? String(cString: strerror(code)) : mosquitto.strerror(status).map { String(cString: $0) } ?? ""
        throw Failure(
            "\(cause.hasSuffix(".") ? cause : cause + ".") Check that the broker runs, and mqtt.port and mqtt.tls.")
    }
}
