import Devices
import Raster
import Scenes
import Services
import Support
import Testing

/// From "1920x1080@60"; a star marks the preferred mode, a v one from video=, and an i an interlaced one.
private func output(_ name: String, _ status: Connector.Status = .connected, _ modes: String = "1920x1080@60*")
    -> Connector
{
    Connector(
        name: name, status: status,
        modes: modes.split(separator: " ").compactMap { text in
            let parts: [Substring] = text.split { "@*iv".contains($0) }
            guard let size = PixelSize(String(parts[0])), let rate = Double(parts[1]) else { return nil }
            var mode: Mode = Mode(size: size, refreshRate: rate)
            (mode.isPreferred, mode.isInterlaced) = (text.contains("*"), text.contains("i"))
            mode.isFromCommandLine = text.contains("v")
            return mode
        })
}

private func choice(_ cards: KeyValuePairs<String, [Connector]>, panel: Bool = false, _ settings: String...) throws
    -> DisplayChoice
{
    var survey: DisplaySurvey = DisplaySurvey()
    survey.cards = cards.enumerated().map { index, card in
        var facts: DisplaySurvey.CardFacts = DisplaySurvey.CardFacts(path: "card\(index)")
        (facts.driver, facts.connectors, facts.canShowPictures) = (card.key, card.value, !card.value.isEmpty)
        return facts
    }
    survey.framebuffers = (panel ? [true, false] : [true]).enumerated().map {
        (
            "fb\($0)",
            .success(
                FramebufferFacts(name: "", size: PixelSize(width: 480, height: 320), format: .rgb565, isEmulation: $1))
        )
    }
    return DisplayChoice(from: survey, settings: try Settings(settings))
}

@Test func aBuiltInPanelComesBeforeHDMIUnlessTheSettingsSayOtherwise() throws {
    let pi5: KeyValuePairs<String, [Connector]> = [
        "v3d": [], "vc4": [output("HDMI-A-1", .disconnected), output("HDMI-A-2")], "drm-rp1-dsi": [output("DSI-1")],
    ]
    #expect(try choice(pi5).target?.name == "DSI-1")
    #expect(try choice(pi5, "display.connector=hdmi-a-2").target?.name == "HDMI-A-2")
    #expect(try choice(pi5, "display.device=card1").target?.name == "HDMI-A-2")
    let unmet: DisplayChoice = try choice(pi5, "display.connector=HDMI-A-1")
    #expect(
        unmet.problems == [
            "display.connector: nothing is connected to HDMI-A-1, so DSI-1 is used. Plug it in, or set auto."
        ])
}

@Test func theRealDriverComesBeforeTheFirmwaresAndASureScreenBeforeAGuess() throws {
    #expect(try choice(["simpledrm": [output("Unknown-1")], "vc4": [output("HDMI-A-1")]]).target?.path == "card1")
    #expect(try choice(["vc4": [output("Composite-1", .unknown), output("HDMI-A-1")]]).target?.name == "HDMI-A-1")
    #expect(try choice(["vc4": [output("Composite-1", .unknown)]]).target?.name == "Composite-1")
}

@Test func aFramebufferIsUsedOnlyWithNoScreenAndNeverACardsEmulation() throws {
    #expect(
        try choice(["vc4": [output("HDMI-A-1", .disconnected), output("Composite-1", .unknown)]], panel: true).target?
            .path == "fb1")
    #expect(try choice(["vc4": [output("HDMI-A-1")]], panel: true).target?.path == "card0")
    #expect(
        try choice(["vc4": [output("HDMI-A-1", .disconnected)]]).problems == [
            "no screen is connected. Plug one in and switch it on."
        ])
}

@Test(arguments: [
    ("3840x2160@30* 1920x1200@60 1920x1080@120 1920x1080@60i 1920x1080@60", "auto", "1920x1080@60"),
    ("3840x2160@30* 1920x1080@60", "3840x2160", "3840x2160@30"),
    ("2560x1440@60* 1920x1080@60", "auto", "2560x1440@60"),
    ("1024x768@60 800x600@60", "auto", "1024x768@60"),
    ("1920x1080@60* 1280x720@60 1280x720@50", "1280x720@50", "1280x720@50"),
    ("1920x1080@60 1366x768@60*", "800x480", "1366x768@60"),
    ("4096x2160@24 3840x2160@30 2048x1080@24 1920x1080@50 1920x1080@60", "auto", "1920x1080@60"),
    ("4096x2160@24 3840x2160@30", "auto", "4096x2160@24"),
    ("1920x1080@60* 1280x720@60 1280x720@50v", "auto", "1280x720@50"),
    ("1024x768@60 800x600@60 640x400@60v", "auto", "640x400@60"),
    ("3840x2160@30v 1920x1080@60", "auto", "1920x1080@60"),
    ("1920x1080@60* 1280x720@60v", "1920x1080", "1920x1080@60"),
    ("480x320@0*", "auto", "480x320@0"),
]) func theModeSuitsTheScreenAndTheWish(modes: String, wish: String, chosen: String) throws {
    let result: DisplayChoice = try choice(["vc4": [output("HDMI-A-1", .connected, modes)]], "display.mode=\(wish)")
    #expect(result.target?.description == "HDMI-A-1 of card0 at \(chosen)")
    #expect(result.problems.count == (wish == "800x480" ? 1 : 0))
}

@Test func aConnectedScreenWithNoModeIsNamed() throws {
    let modeless = output("HDMI-A-1", .connected, "")
    let cause = [
        "HDMI-A-1 is connected, but offers no mode that this board can make. "
            + "Add one to the kernel's command line (cmdline.txt on a Pi), such as video=HDMI-A-1:1280x720@60."
    ]
    #expect(try choice(["vc4": [modeless]]).problems == cause)
    #expect(try choice(["vc4": [modeless, output("Composite-1", .unknown)]]).problems == cause)
    #expect(try choice(["vc4": [modeless, output("DSI-1")]], "display.connector=HDMI-A-1").problems == cause)
    #expect(try choice(["vc4": [modeless, output("DSI-1")]]).problems.isEmpty)
}
