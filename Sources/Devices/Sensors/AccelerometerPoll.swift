import Glibc
import Raster
import System

/// Reads an accelerometer over and over on a thread of its own, so that a slow bus holds up no frame.
/// The thread ends when this is let go.
package final class AccelerometerPoll {
    private final class Reader {
        let sensor: Accelerometer
        /// Each message is a new pause, in milliseconds. Its end is the order to stop.
        let orders: Descriptor
        /// Both ends, so that a last write never meets a closed pipe.
        let readings: (reading: Descriptor, writing: Descriptor)

        init(sensor: Accelerometer, orders: Descriptor) throws(SystemError) {
            (self.sensor, self.orders) = (sensor, orders)
            readings = try Descriptor.pipe()
            for end in [readings.reading, readings.writing] { _ = fcntl(end.raw, F_SETFL, O_NONBLOCK) }
        }

        func run() {
            var pause: Int32 = 0
            while true {
                var wish: pollfd = pollfd(fd: orders.raw, events: Int16(POLLIN), revents: 0)
                if poll(&wish, 1, pause > 0 ? pause : -1) > 0 && !orders.read(into: &pause) { return }
                guard let reading = sensor.read() else { continue }
                _ = withUnsafeBytes(of: reading) { write(readings.writing.raw, $0.baseAddress, $0.count) }
            }
        }
    }

    package let sensor: Accelerometer
    private let orders: Descriptor
    private let watch: EventLoop.Watch
    private var pause: Int32 = 0

    /// `receive` is called on the loop's thread. Nothing is read until `setPause`.
    package init(_ sensor: Accelerometer, loop: EventLoop, receive: @escaping (SIMD3<Double>) -> Void)
        throws(SystemError)
    {
        let pipe: (reading: Descriptor, writing: Descriptor) = try Descriptor.pipe()
        let reader: Reader = try Reader(sensor: sensor, orders: pipe.reading)
        let readings: Descriptor = reader.readings.reading
        _ = fcntl(pipe.writing.raw, F_SETFL, O_NONBLOCK)
        (self.sensor, orders) = (sensor, pipe.writing)
        watch = loop.watch(readings) {
            var reading: SIMD3<Double> = .zero
            while readings.read(into: &reading) { receive(reading) }
        }
        guard let thread = startThread(reader.run) else { throw SystemError(EAGAIN) }
        pthread_detach(thread)
    }

    /// The time between two readings.
    package func setPause(milliseconds: Int32) {
        guard milliseconds != pause else { return }
        pause = milliseconds
        _ = withUnsafeBytes(of: milliseconds) { write(orders.raw, $0.baseAddress, $0.count) }
    }
}
