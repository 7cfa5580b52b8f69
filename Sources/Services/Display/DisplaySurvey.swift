import Devices
import Raster
import Scenes
import System

/// The cards and framebuffers of this machine, as plain facts.
package struct DisplaySurvey {
    package struct CardFacts {
        package let path: String
        package var driver: String = ""
        package var error: SystemError?
        package var canShowPictures: Bool = false
        package var connectors: [Connector] = []

        package init(path: String) { self.path = path }

        /// The firmware's picture, which a real driver takes over.
        var isStopgap: Bool { ["simpledrm", "efidrm", "vesadrm", "ofdrm"].contains(driver) }
    }

    package var cards: [CardFacts] = []
    package var framebuffers: [(path: String, facts: Result<FramebufferFacts, SystemError>)] = []
    /// The cards that could be opened, by path.
    package private(set) var opened: [String: Card] = [:]

    package init() {}

    /// The cards that are `held` stay open, since closing one gives up being its master.
    package init(holding held: [Card]) {
        for path in Udev.devices(subsystem: "drm", named: "card*").map(\.node) {
            var facts: CardFacts = CardFacts(path: path)
            do {
                let card: Card =
                    if let kept = held.first(where: { $0.path == path && $0.canShowPictures }) { kept } else {
                        try Card(path: path)
                    }
                (facts.driver, facts.canShowPictures) = (card.driver, card.canShowPictures)
                facts.connectors = card.probeConnectors()
                opened[path] = card
            } catch {
                facts.error = error
            }
            cards.append(facts)
        }
        for path in Udev.devices(subsystem: "graphics", named: "fb*").map(\.node) {
            do { framebuffers.append((path, .success(try FramebufferFacts(path: path)))) } catch {
                framebuffers.append((path, .failure(error)))
            }
        }
    }
}

/// "cannot open …", with the cure where there is a usual one.
package func openingProblem(_ path: String, _ error: SystemError, group: String) -> String {
    "cannot open \(path): \(error)."
        + (error.isDenial
            ? " Add this user to the group '\(group)' (sudo adduser $USER \(group)), and log in again." : "")
}
