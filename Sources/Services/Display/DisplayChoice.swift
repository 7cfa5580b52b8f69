import Config
import Devices
import Raster
import Scenes
import System

/// Which screen to drive, and how. A wish that cannot be met is reported and then ignored: the wall stays lit.
package struct DisplayChoice {
    package enum Target: Equatable {
        case connector(card: String, Connector, Mode)
        case framebuffer(path: String, FramebufferFacts)
    }

    package private(set) var target: Target?
    package private(set) var problems: [String] = []

    package init(from survey: DisplaySurvey, settings: Settings) {
        let device: String? = settings[DisplaySettings.device].map { Files.resolved($0) ?? $0 }
        let name: String? = settings[DisplaySettings.connector]
        let outputs: [(card: DisplaySurvey.CardFacts, connector: Connector)] = survey.cards.filter(\.canShowPictures)
            .flatMap { card in card.connectors.filter(\.isUsable).map { (card, $0) } }
        func rank(_ card: DisplaySurvey.CardFacts, _ connector: Connector) -> Int {
            let virtues: [Bool] = [
                card.path == device, connector.name.uppercased() == name, !card.isStopgap,
                connector.status == .connected,
                connector.isBuiltIn,
            ]
            return virtues.reduce(0) { $0 * 2 + ($1 ? 0 : 1) }
        }
        let best: (card: DisplaySurvey.CardFacts, connector: Connector)? = outputs.min {
            rank($0.card, $0.connector) < rank($1.card, $1.connector)
        }
        let panels: [(path: String, facts: FramebufferFacts)] = survey.framebuffers.compactMap { path, result in
            (try? result.get()).flatMap { $0.format != nil && $0.size.isDrawable ? (path, $0) : nil }
        }
        // A Pi's composite output says "unknown" with nothing on it, so a real panel comes before that.
        let isCertain: Bool =
            best.map { $1.status == .connected || $0.path == device || $1.name.uppercased() == name } ?? false
        if let panel = panels.first(where: { $0.path == device })
            ?? panels.first(where: { !$1.isEmulation && !isCertain })
        {
            target = .framebuffer(path: panel.path, panel.facts)
        } else if let (card, connector) = best, let mode = mode(of: connector, wish: settings[DisplaySettings.mode]) {
            target = .connector(card: card.path, connector, mode)
        }

        let modeless = survey.cards.filter(\.canShowPictures).flatMap(\.connectors).filter(\.lacksMode)
        guard let target else {
            problems.append(modeless.first.map(Self.whyNoMode) ?? Self.whyNoScreen(survey))
            return
        }
        // Beside a screen that works, one without a mode matters only if it was asked for.
        let isGuess = target.connector != nil && !isCertain
        problems += modeless.filter { isGuess || $0.name.uppercased() == name }.map(Self.whyNoMode)
        if let device, device != target.path {
            problems.append("display.device: \(device) has no screen, so \(target.path) is used. Set it to auto.")
        }
        if let name, name != target.connector?.name.uppercased(),
            !modeless.contains(where: { $0.name.uppercased() == name })
        {
            problems.append(
                "display.connector: nothing is connected to \(name), so \(target.name) is used. Plug it in, or set auto."
            )
        }
    }

    private mutating func mode(of connector: Connector, wish: ModeWish?) -> Mode? {
        let modes: [Mode] = connector.modes.filter { $0.size.isDrawable }
        func best(_ modes: [Mode], near rate: Double) -> Mode? {
            modes.min {
                ($0.isInterlaced ? 1 : 0, abs($0.refreshRate - rate)) < (
                    $1.isInterlaced ? 1 : 0, abs($1.refreshRate - rate)
                )
            }
        }
        // The kernel lists the largest first, which is the best guess when there is no EDID.
        guard
            let preferred = modes.first(where: \.isFromCommandLine) ?? modes.first(where: \.isPreferred)
                ?? modes.first(where: { !$0.isInterlaced }) ?? modes.first
        else { return nil }
        if let wish {
            let fitting: [Mode] = modes.filter {
                $0.size == wish.size && abs($0.refreshRate - (wish.refreshRate ?? $0.refreshRate)) < 1
            }
            if let mode = best(
                fitting, near: wish.refreshRate ?? (wish.size == preferred.size ? preferred.refreshRate : 60))
            {
                return mode
            }
            problems.append("display.mode: \(connector.name) does not offer \(wish). 'pond doctor' lists its modes.")
        }
        // A 4K screen has four times the pixels to write, and scales 1080p up by itself.
        // That goes for video= too, which a Pi's firmware may add by itself. A TV that takes cinema 4K is still 16:9.
        let isCinema = preferred.size == PixelSize(width: 4096, height: 2160)
        let native = isCinema ? PixelSize(width: 3840, height: 2160) : preferred.size
        let smaller: [Mode] = modes.filter {
            (1080...1200).contains(min($0.size.width, $0.size.height)) && !$0.isInterlaced
                && abs($0.size.width * native.height - $0.size.height * native.width) * 100 < native.width
                    * $0.size.height
        }
        return min(native.width, native.height) >= 2000 ? best(smaller, near: 60) ?? preferred : preferred
    }

    private static func whyNoMode(_ connector: Connector) -> String {
        "\(connector.name) is connected, but offers no mode that this board can make. "
            + "Add one to the kernel's command line (cmdline.txt on a Pi), such as video=\(connector.name):1280x720@60."
    }

    private static func whyNoScreen(_ survey: DisplaySurvey) -> String {
        for card in survey.cards {
            if let error = card.error { return openingProblem(card.path, error, group: "video") }
        }
        for (path, result) in survey.framebuffers {
            switch result {
            case .failure(let error): return openingProblem(path, error, group: "video")
            case .success(let facts) where !facts.isEmulation:
                return "\(path) is not in a 16- or 32-bit colour mode. Set one with 'fbset -fb \(path) -depth 32'."
            case .success: continue
            }
        }
        return survey.cards.contains(where: \.canShowPictures)
            ? "no screen is connected. Plug one in and switch it on."
            : "there is no graphics card with a display output. On a Pi, config.txt needs 'dtoverlay=vc4-kms-v3d'."
    }
}

extension DisplayChoice.Target: CustomStringConvertible {
    package var path: String {
        switch self {
        case .connector(let path, _, _), .framebuffer(let path, _): path
        }
    }

    package var connector: Connector? { if case .connector(_, let connector, _) = self { connector } else { nil } }
    package var name: String { connector?.name ?? path }

    package var description: String {
        switch self {
        case .connector(let path, let connector, let mode): "\(connector.name) of \(path) at \(mode)"
        case .framebuffer(let path, let facts): "\(path) at \(facts.size), \(facts.format?.rawValue ?? "")"
        }
    }

    /// Whether a screen that was opened for one serves for the other.
    func drivesSameScreen(as other: Self) -> Bool {
        guard case .connector(let path, let connector, let mode) = self,
            case .connector(let otherPath, let otherConnector, let otherMode) = other
        else { return self == other }
        return path == otherPath && connector.name == otherConnector.name && mode == otherMode
    }
}

/// Says who holds a card, and how to get it back.
package func heldProblem(_ card: String) -> String {
    guard let (name, process) = DisplayHolder.find(of: card) else {
        return "another program holds \(card). Close it; 'sudo pond doctor' can name it."
    }
    let cure: String =
        switch name {
        case "pond": "'sudo systemctl stop pond' stops the service."
        case "plymouthd": "'sudo plymouth quit' ends the boot screen."
        default: "Close it, or for a desktop run 'sudo systemctl set-default multi-user.target' and reboot."
        }
    return "\(name) (process \(process)) holds \(card). \(cure)"
}
