import Config
import Network

/// All that the server answers. `docs/phone.md` describes each.
enum PhoneRoute {
    case file
    case pair
    case unpair
    case status
    case wall
    case report
    case screen
    case settings
    case change
    case undo
    case profile(verb: String)
    case act(String)
    case pictures
    case upload(StoredPicture)
    case thumbnail(String)
    case delete(String)
    case preview(scene: String, mood: String)

    init?(_ request: HTTPRequest) {
        let method = request.method == "HEAD" ? "GET" : request.method
        let parts = request.path.split(separator: "/", omittingEmptySubsequences: false).dropFirst().map(String.init)
        guard request.isForAPI else {
            guard method == "GET" else { return nil }
            self = .file
            return
        }
        switch (method, parts.count > 1 ? parts[1] : "", parts.count) {
        case ("POST", "pair", 2): self = .pair
        case ("POST", "unpair", 2): self = .unpair
        case ("GET", "status", 2): self = .status
        case ("GET", "wall", 2): self = .wall
        case ("GET", "report", 2): self = .report
        case ("GET", "screen", 2): self = .screen
        case ("GET", "settings", 2): self = .settings
        case ("POST", "settings", 2): self = .change
        case ("POST", "undo", 2): self = .undo
        case ("POST", "profiles", 3): self = .profile(verb: parts[2])
        case ("POST", "actions", 3): self = .act(parts[2])
        case ("GET", "pictures", 2): self = .pictures
        case ("POST", "pictures", 2): self = .upload(.photo)
        case ("POST", "logos", 2): self = .upload(.logo)
        case ("GET", "pictures", 3): self = .thumbnail(parts[2])
        case ("DELETE", "pictures", 3): self = .delete(parts[2])
        case ("GET", "previews", 4): self = .preview(scene: parts[2], mood: parts[3])
        default: return nil
        }
    }

    var bodyLimit: Int {
        switch self {
        case .upload: PictureShelf.fileLimit
        case .file, .pair: 1024
        default: Control.messageLimit
        }
    }
}

extension HTTPRequest {
    var isForAPI: Bool { path == "/api" || path.hasPrefix("/api/") }

    var token: String {
        let words = (headers["authorization"] ?? "").split(separator: " ")
        return words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : ""
    }
}
