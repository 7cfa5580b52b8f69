import CSDL2
import Raster
import System
import Touch

/// A desktop window that shows pictures, stretched to fill it.
final class Window {
    enum Event {
        /// The mouse is the finger with no `contact`.
        case finger(Touch.Phase, contact: Contact?, at: Fraction)
        case nextScene(step: Int)
        case reload
        case changed
        case quit
    }

    struct Contact: Hashable {
        let device: Int64
        let finger: Int64
    }

    private let window: OpaquePointer
    private let renderer: OpaquePointer
    private var texture: (handle: OpaquePointer, size: PixelSize)?

    private static var failure: Failure {
        Failure("cannot open a window: \(String(cString: SDL_GetError())). Without a desktop, use 'pond run'.")
    }

    init(size: PixelSize) throws {
        // SDL would fall back to drawing off screen, where nobody sees it.
        SDL_SetHint("SDL_VIDEODRIVER", "x11,wayland")
        SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0")
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1")
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1")
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
        let flags: UInt32 = SDL_WINDOW_RESIZABLE.rawValue | SDL_WINDOW_ALLOW_HIGHDPI.rawValue
        guard SDL_Init(SDL_INIT_VIDEO) == 0,
            let window = SDL_CreateWindow(
                "Pond", pond_window_centered, pond_window_centered, CInt(size.width), CInt(size.height), flags),
            let renderer = SDL_CreateRenderer(window, -1, 0)
        else { throw Self.failure }
        (self.window, self.renderer) = (window, renderer)
    }

    deinit {
        SDL_DestroyRenderer(renderer)
        SDL_DestroyWindow(window)
        SDL_Quit()
    }

    /// In pixels, and within what Pond can draw.
    var size: PixelSize {
        var (width, height): (CInt, CInt) = (0, 0)
        SDL_GetRendererOutputSize(renderer, &width, &height)
        return PixelSize(
            width: Int(width).clamped(to: PixelSize.sides), height: Int(height).clamped(to: PixelSize.sides))
    }

    var framePeriod: Interval {
        var mode: SDL_DisplayMode = SDL_DisplayMode()
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode)
        return .seconds(1 / Double(mode.refresh_rate > 0 ? mode.refresh_rate : 60))
    }

    func setTitle(_ title: String) { SDL_SetWindowTitle(window, title) }

    func show(_ picture: Picture) throws {
        if texture?.size != picture.size {
            if let old = texture.take() { SDL_DestroyTexture(old.handle) }
            texture = SDL_CreateTexture(
                renderer, SDL_PIXELFORMAT_RGB888.rawValue, CInt(SDL_TEXTUREACCESS_STREAMING.rawValue),
                CInt(picture.size.width), CInt(picture.size.height)
            ).map { ($0, picture.size) }
        }
        guard let handle = texture?.handle else { throw Self.failure }
        SDL_UpdateTexture(handle, nil, picture.pixels, CInt(picture.size.width * 4))
        SDL_RenderCopy(renderer, handle, nil, nil)
        SDL_RenderPresent(renderer)
    }

    /// Waits for an event that matters, until the deadline if there is one. Events that are there already come first.
    func nextEvent(until deadline: Instant?) -> Event? {
        var event: SDL_Event = SDL_Event()
        while true {
            let wait: Double = deadline.map { ($0 - .now).milliseconds.rounded(.up).clamped(to: 0...60_000) } ?? -1
            guard SDL_WaitEventTimeout(&event, CInt(wait)) == 1 else { return nil }
            if let meaning = meaning(of: event) { return meaning }
        }
    }

    private func meaning(of event: SDL_Event) -> Event? {
        func finger(_ phase: Touch.Phase) -> Event {
            .finger(
                phase, contact: Contact(device: event.tfinger.touchId, finger: event.tfinger.fingerId),
                at: Fraction(x: Double(event.tfinger.x), y: Double(event.tfinger.y)).clamped)
        }
        let isLeftButton: Bool = event.button.button == SDL_BUTTON_LEFT
        switch SDL_EventType(event.type) {
        case SDL_FINGERDOWN: return finger(.began)
        case SDL_FINGERMOTION: return finger(.moved)
        case SDL_FINGERUP: return finger(.ended)
        case SDL_MOUSEBUTTONDOWN where isLeftButton: return mouse(.began, x: event.button.x, y: event.button.y)
        case SDL_MOUSEBUTTONUP where isLeftButton: return mouse(.ended, x: event.button.x, y: event.button.y)
        case SDL_MOUSEMOTION where event.motion.state != 0: return mouse(.moved, x: event.motion.x, y: event.motion.y)
        case SDL_KEYDOWN where event.key.repeat == 0:
            return press(SDL_KeyCode(UInt32(bitPattern: event.key.keysym.sym)))
        case SDL_WINDOWEVENT: return .changed
        case SDL_QUIT: return .quit
        default: return nil
        }
    }

    private func mouse(_ phase: Touch.Phase, x: CInt, y: CInt) -> Event {
        var (width, height): (CInt, CInt) = (1, 1)
        SDL_GetWindowSize(window, &width, &height)
        let place: Fraction = Fraction(x: (Double(x) + 0.5) / Double(width), y: (Double(y) + 0.5) / Double(height))
        return .finger(phase, contact: nil, at: place.clamped)
    }

    private func press(_ key: SDL_KeyCode) -> Event? {
        switch key {
        case SDLK_RIGHT: return .nextScene(step: 1)
        case SDLK_LEFT: return .nextScene(step: -1)
        case SDLK_r: return .reload
        case SDLK_ESCAPE, SDLK_q: return .quit
        case SDLK_f, SDLK_F11:
            SDL_SetWindowFullscreen(window, ~SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP.rawValue)
            return .changed
        default: return nil
        }
    }
}
