import Config
import Engine
import Scenes
import System

/// Reads what a phone asks for.
enum PhoneForm {
    private static let fieldLimit: Int = 500
    private static let valueLimit: Int = 1200

    static func values(in form: [(name: String, value: String)], shelf: PictureShelf) throws(Refusal) -> [(
        key: String, text: String
    )] {
        guard (1...fieldLimit).contains(form.count) else {
            throw Refusal(400, "Send from 1 to \(fieldLimit) settings, each as section.key=value.")
        }
        guard form.allSatisfy({ $0.name.utf8.count <= 100 && $0.value.utf8.count <= valueLimit }) else {
            throw Refusal(400, "That is too long for a setting. Shorten it.")
        }
        if let field = form.first(where: { PhoneSettings.forbids(key: $0.name) }) {
            throw Refusal(403, "A phone may not change \(field.name.quoted). Use 'sudo pond set', or pond.conf.")
        }
        var values: [(key: String, text: String)] = []
        for (name, value) in form {
            if let setting = PhoneSettings.picture(for: name) {
                // Judged before it is read, so that no answer tells whether some file exists.
                let word = setting.shape.words.first { $0 == value.trimmed.lowercased() }
                let fits = setting.key != OverlaySettings.logo.key || value != StoredPicture.album
                guard let text = word ?? (fits && shelf.path(of: value) != nil ? value : nil) else {
                    throw Refusal(
                        400, "The wall has no such picture. Send it first, or use \(setting.shape.words.listed).")
                }
                values.append((setting.key, text))
            } else {
                do { values.append(try Catalog.read(key: name, value: value.trimmed)) } catch {
                    throw Refusal(400, error.description)
                }
            }
        }
        return values
    }

    static func profileChange(_ verb: String, name: String) throws(Refusal) -> ProfileChange {
        guard name.utf8.count <= valueLimit else { throw Refusal(400, "That name is too long. Shorten it.") }
        switch verb {
        case "save": return .save(name)
        case "use": return .use(name)
        case "delete": return .delete(name)
        default: throw .missing
        }
    }

    static func command(named name: String) throws(Refusal) -> Command {
        switch name {
        case "wake": return .wake
        case "dark": return .goDark
        case "ripple": return .dropRipple
        case "clean": return .pauseForCleaning
        case "calibrate": return .startCalibration
        case "stop-calibrating": return .stopCalibration
        case "forget-calibrations": return .change(.forgetCalibrations)
        case "learn-switch": return .learnSwitch(SwitchRole())
        case "stop-learning": return .stopLearningSwitch
        default: throw .missing
        }
    }
}
