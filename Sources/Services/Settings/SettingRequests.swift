import Config
import Network
import Scenes
import System

/// How the socket and the page ask for changes of settings.
func addSettingRequests(to context: ServiceContext) {
    let actions = context.actions
    actions.requests["set"] = { $1.ask(Change.set(try $0.map(Catalog.read(assignment:)))) }
    actions.requests["reset"] = { $1.ask(Change.reset) }
    actions.requests["undo"] = { $1.ask(Change.undo) }
    actions.routes += [
        Route("POST settings") { call in
            let values = try settingValues(in: call.request.form, shelf: call.shelf)
            // A slider that is still moving does not wait for the SD card.
            call.ask(Change.set(values, isMoving: call.request.headers["prefer"] == "respond-async"))
        },
        Route("POST undo") { $0.ask(Change.undo) },
    ]
}

func settingValues(in form: [(name: String, value: String)], shelf: PictureShelf) throws -> [(
    key: String, text: String
)] {
    guard (1...500).contains(form.count) else {
        throw Refusal(400, "Send from 1 to 500 settings, each as section.key=value.")
    }
    guard form.allSatisfy({ $0.name.utf8.count <= 100 && $0.value.utf8.count <= ValueFormat.longestText }) else {
        throw Failure(Words("That is too long for a setting. Shorten it."), kind: .badInput)
    }
    // Judged before any is read, so that no answer tells whether some file exists.
    for (name, _) in form {
        let section = Catalog.all.filter { $0.section == String(name.prefix { $0 != "." }).folded }
        let scopes = (Catalog.setting(for: name).map { [$0] } ?? section).map(\.scope)
        if Set(scopes) == [.wiring] { throw Failure.wiring(name) }
    }
    return try form.map { name, value in
        guard let setting = Catalog.setting(for: name), Catalog.isPicture(setting.key) else {
            return try Catalog.read(key: name, value: value.trimmed)
        }
        let word = setting.shape.words.first { $0 == value.trimmed.lowercased() }
        let fits = setting.key != OverlaySettings.logo.key || value != StoredPicture.album
        guard let text = word ?? (fits && shelf.path(of: value) != nil ? value : nil) else {
            throw Refusal(400, "The wall has no such picture. Send it first, or use \(setting.shape.words.listed).")
        }
        return (setting.key, text)
    }
}
