import Config
import Media
import Raster
import Scenes
import System

/// The user's own picture and words, ready to draw: the logo, the line of text, and the profiles' names for the menu.
package struct Signs: Sendable {
    package struct Order: Equatable, Sendable {
        var logo: String?
        var logoBox: PixelSize
        var text: String?
        var textHeight: Float
        /// The width that the text has to itself, or shares with the logo.
        var textRoom: Int
        var sharesRoom: Bool
        var names: [String] = []
        var nameBox: PixelSize = PixelSize(width: 0, height: 0)

        package init(_ settings: Settings, on stage: Stage) {
            func faces(_ corner: Setting<OverlaySettings.Corner>) -> Bool {
                let (own, other) = (settings[OverlaySettings.textCorner], settings[corner])
                return own != other && own.isTop == other.isTop
            }
            let side = Int(Float(settings[OverlaySettings.logoSize]) * stage.scale)
            logo = settings[OverlaySettings.logo]
            logoBox = PixelSize(
                width: min(3 * side, stage.size.width * 2 / 5), height: min(side, stage.size.height / 2))
            text = settings[OverlaySettings.text]
            textHeight = Signage.textHeight(settings, on: stage)
            let besideClock = settings[OverlaySettings.clock] != nil && faces(OverlaySettings.clockCorner)
            textRoom = stage.size.width - 2 * Signage.margin(on: stage) - Int(textHeight * (besideClock ? 9 : 2))
            sharesRoom = faces(OverlaySettings.logoCorner)
        }

        var isEmpty: Bool { logo == nil && text == nil && names.isEmpty }
    }

    var logo: Logo?
    var text: Mask?
    var names: [String: Mask] = [:]
    package private(set) var problems: [String] = []

    init() {}

    /// Slow, so the daemon calls it off the frame thread.
    package init(_ order: Order) {
        if let path = order.logo {
            do { logo = try Logo(path: path, within: order.logoBox) } catch {
                problems.append("cannot show the logo '\(path.printable)': \(error)")
            }
        }
        guard order.text != nil || !order.names.isEmpty else { return }
        let typesetter = Typesetter()
        let taken = order.sharesRoom ? logo.map { $0.picture.size.width + Int(2 * order.textHeight) } ?? 0 : 0
        text = order.text.map {
            typesetter.mask(of: $0, height: order.textHeight, widest: order.textRoom - taken, lines: 3)
        }
        for name in order.names {
            let height = Float(order.nameBox.height)
            let line = typesetter.mask(of: name, height: 0.36 * height, widest: 100 * order.nameBox.height)
            names[name] =
                line.size.width <= order.nameBox.width
                ? line : typesetter.mask(of: name, height: 0.29 * height, widest: order.nameBox.width, lines: 2)
        }
        guard typesetter.lacksLetters else { return }
        problems.append(
            "no font has every letter of overlay.text and the profiles' names. "
                + "Run 'sudo apt install fonts-noto-core fonts-noto-cjk', and restart.")
    }
}

/// Has signs made off the frame thread, and only when something that they are made from has changed.
final class SignSupply {
    private(set) var signs: Signs = Signs()
    private(set) var isBusy: Bool = false
    private let work: any BackgroundWork
    private var latest: Signs.Order?
    private var isNew: Bool = false

    init(work: any BackgroundWork) { self.work = work }

    func takeNew() -> Signs? {
        defer { isNew = false }
        return isNew ? signs : nil
    }

    /// The next order is made, whatever the last one was.
    func forget() { latest = nil }

    func order(_ order: Signs.Order) {
        guard order != latest else { return }
        latest = order
        guard !order.isEmpty else { return finish(Signs()) }
        isBusy = true
        work.run({ Signs(order) }, then: { [self] made in if order == latest { finish(made) } })
    }

    private func finish(_ made: Signs) {
        signs = made
        isNew = true
        isBusy = false
    }
}

extension OverlaySettings.Corner {
    var isTop: Bool { self == .topLeft || self == .topRight }
    var isLeft: Bool { self == .topLeft || self == .bottomLeft }
}
