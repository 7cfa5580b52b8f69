import Engine
import Media
import Network
import Raster
import System
import Touch

/// A small picture of the wall, for all the phones that are waiting for one. The frame thread only copies a frame, at
/// most twice a second, and only if there has been a new one.
final class WallCamera {
    private static let pause: Interval = .milliseconds(500)
    private static let patience: Interval = .seconds(2)
    /// The copy is as large as the screen, and is let go when nobody has looked for this long.
    private static let keeping: Interval = .seconds(10)

    private let work: any BackgroundWork
    private let commands: CommandQueue
    private var replies: [HTTPReply] = []
    private var copy: ScreenCopy?
    private var jpeg: [UInt8]?
    private var isWorking: Bool = false
    /// When the latest copy was asked for.
    private var taken: Instant?
    private var lastLook: Instant = .zero

    init(work: any BackgroundWork, commands: CommandQueue) {
        self.work = work
        self.commands = commands
    }

    var isIdle: Bool { replies.isEmpty }
    var nextWake: Instant? { copy == nil || !isIdle ? nil : lastLook + Self.keeping }

    func add(_ reply: HTTPReply) { replies.append(reply) }

    func attend(to snapshot: Snapshot, at now: Instant) {
        guard !replies.isEmpty else {
            if copy != nil && now >= lastLook + Self.keeping { forget() }
            return
        }
        lastLook = now
        guard !isWorking else { return }
        guard let size = snapshot.scene?.size, !snapshot.dimmer.isDark else {
            return showDarkness(snapshot.scene?.size)
        }
        guard let copy, copy.size == size else {
            forget()
            return run {
                ScreenCopy(size: size)
            } then: {
                $0.copy = $1
            }
        }
        if copy.state == .wanted {
            guard let taken, now >= taken + Self.patience else { return }
            // No frame comes while another program has the screen. The dropped replies say "busy".
            replies = []
            forget()
        } else if jpeg == nil && taken != nil {
            run {
                copy.picture.shrunk(toFit: 700).jpeg
            } then: {
                $0.jpeg = $1
                $0.deliver()
            }
        } else if let taken, copy.state == .current || now < taken + Self.pause {
            deliver()
        } else {
            jpeg = nil
            taken = now
            commands.send(.copyScreen(copy))
        }
    }

    private func run<Result>(
        _ job: @escaping @Sendable () -> Result, then finish: @escaping (WallCamera, Result) -> Void
    ) {
        isWorking = true
        work.run(job) { [weak self] result in
            guard let self else { return }
            isWorking = false
            finish(self, result)
        }
    }

    private func deliver() {
        for reply in replies { reply.send(HTTPResponse(jpeg: jpeg)) }
        replies = []
    }

    private func showDarkness(_ size: PixelSize?) {
        let whole = size ?? PixelSize(width: 1920, height: 1080)
        let small = PixelSize(width: max(1, whole.width / 8), height: max(1, whole.height / 8))
        for reply in replies { reply.send { HTTPResponse(jpeg: Picture(size: small).jpeg) } }
        replies = []
    }

    private func forget() {
        copy = nil
        jpeg = nil
        taken = nil
    }
}
