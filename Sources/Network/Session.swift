import CMosquitto
import Glibc
import System

/// One connection through libmosquitto, from the name look-up to its loss. Every call may block.
final class Session {
    private static let keepAlive: CInt = 10
    private static let isLibraryReady: Bool = mosquitto_lib_init() == 0

    private(set) var isAccepted: Bool = false
    /// The broker has retained messages switched off, and refused a will that asked for one.
    private(set) var wasRefusedRetaining: Bool = false
    private(set) var packetCount: Int = 0
    private let broker: Broker
    private let receive: (_ topic: String, UnsafeRawBufferPointer, _ isRetained: Bool) -> Void
    private var handle: OpaquePointer?
    private var refusal: String?
    private var libraryError: String?

    init(_ broker: Broker, receive: @escaping (String, UnsafeRawBufferPointer, Bool) -> Void) {
        (self.broker, self.receive) = (broker, receive)
    }

    /// There is no goodbye, so the broker publishes the will.
    deinit { mosquitto_destroy(handle) }

    private static func behind(_ address: UnsafeMutableRawPointer?) -> Session? {
        address.map { Unmanaged<Session>.fromOpaque($0).takeUnretainedValue() }
    }

    var socket: CInt { mosquitto_socket(handle) }
    var hasUnsentData: Bool { mosquitto_want_write(handle) }

    func connect() throws(Failure) {
        // A client ID of its own each time: two walls made from one SD card image must not throw each other out.
        let id: String = "pond" + String(UInt64.random(in: 0...UInt64.max), radix: 16)
        handle = Self.isLibraryReady ? mosquitto_new(id, true, Unmanaged.passUnretained(self).toOpaque()) : nil
        guard handle != nil else { throw Failure("out of memory.") }
        mosquitto_int_option(handle, MOSQ_OPT_PROTOCOL_VERSION, MQTT_PROTOCOL_V5)
        mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, 1)
        listen()
        if let username = broker.username { try check(mosquitto_username_pw_set(handle, username, broker.password)) }
        if let will = broker.will {
            let retain = will.isRetained && broker.retains
            try check(mosquitto_will_set(handle, will.topic, CInt(will.payload.count), will.payload, 0, retain))
        }
        if broker.usesTLS,
            mosquitto_tls_set(handle, broker.caFile, broker.caFile == nil ? "/etc/ssl/certs" : nil, nil, nil, nil) != 0
        {
            throw Failure("cannot read \(broker.caFile ?? "/etc/ssl/certs"). Check mqtt.ca_file and its permissions.")
        }
        // The library would hold a packet of any size in memory, so the broker is asked to drop large ones.
        var properties: OpaquePointer?
        mosquitto_property_add_int32(
            &properties, CInt(MQTT_PROP_MAXIMUM_PACKET_SIZE.rawValue), UInt32(Message.sizeLimit))
        defer { mosquitto_property_free_all(&properties) }
        try check(mosquitto_connect_bind_v5(handle, broker.host, CInt(broker.port), Self.keepAlive, nil, properties))
    }

    private func listen() {
        mosquitto_connect_callback_set(handle) { _, address, code in Session.behind(address)?.answered(code) }
        mosquitto_subscribe_callback_set(handle) { _, address, _, _, _ in Session.behind(address)?.packetCount += 1 }
        mosquitto_message_callback_set(handle) { _, address, message in
            guard let session = Session.behind(address), let message = message?.pointee, let topic = message.topic
            else { return }
            session.packetCount += 1
            session.receive(
                String(cString: topic), UnsafeRawBufferPointer(start: message.payload, count: Int(message.payloadlen)),
                message.retain)
        }
        mosquitto_log_callback_set(handle) { _, address, level, text in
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
            refusal = "the broker says \"\(String(cString: mosquitto_reason_string(code)))\". \(cure)"
            return
        }
        isAccepted = true
        for subscription in broker.subscriptions {
            mosquitto_subscribe_v5(handle, nil, subscription.topic, 0, CInt(MQTT_SUB_OPT_NO_LOCAL.rawValue), nil)
        }
    }

    /// Reads, writes and keeps the connection alive, without waiting.
    func turn() throws(Failure) { try check(mosquitto_loop(handle, 0, 1)) }

    func publish(_ message: Message) throws(Failure) {
        let retain = message.isRetained && broker.retains
        try check(
            mosquitto_publish(handle, nil, message.topic, CInt(message.payload.count), message.payload, 0, retain))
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
            ? String(cString: strerror(code)) : String(cString: mosquitto_strerror(status))
        throw Failure(
            "\(cause.hasSuffix(".") ? cause : cause + ".") Check that the broker runs, and mqtt.port and mqtt.tls.")
    }
}
