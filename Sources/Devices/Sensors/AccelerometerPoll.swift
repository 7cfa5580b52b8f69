import System

/// Reads an accelerometer over and over on a thread of its own, so that a slow bus holds up no frame.
/// The thread ends when this is let go.
package final class AccelerometerPoll {
    package let sensor: Accelerometer
    /// Each is a new pause, in milliseconds. Nil is the order to stop.
    private let orders: Mailbox<Int32?>
    private let watch: EventLoop.Watch
    private var pause: Int32 = 0

    /// `receive` is called on the loop's thread. Nothing is read until `setPause`.
    package init(_ sensor: Accelerometer, loop: EventLoop, receive: @escaping (SIMD3<Double>) -> Void)
        throws(SystemError)
    {
        let readings = try Mailbox<SIMD3<Double>>(capacity: 64)
        self.sensor = sensor
        orders = try Mailbox(capacity: 64)
        watch = loop.watch(readings.bell) { readings.takeAll(receive) }
        try detachThread(nice: 0) { [orders] in
            var pause: Int32? = -1
            while let milliseconds = pause {
                orders.wait(milliseconds: milliseconds)
                orders.takeAll { pause = $0 }
                if pause != nil, let reading = sensor.read() { readings.post(reading) }
            }
        }
    }

    deinit { orders.post(nil, essential: true) }

    /// The time between two readings.
    package func setPause(milliseconds: Int32) {
        if milliseconds != pause { orders.post(milliseconds) }
        pause = milliseconds
    }
}
