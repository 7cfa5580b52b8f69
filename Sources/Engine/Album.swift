import Config
import Media
import Raster
import Scenes
import System

/// What a scene's `picture` names: one file, or a folder whose pictures take turns in the order of their names.
struct Album {
    /// A folder of nothing but broken files must not keep a core busy.
    private static let tries: Int = 8

    let files: [String]

    init(path: String) {
        guard Files.isFolder(path) else {
            files = [path]
            return
        }
        // A Mac leaves a hidden ._name.jpg beside each picture on a card.
        let names = Files.names(in: path).filter { name in
            name.first != "." && [".jpg", ".jpeg", ".png"].contains(where: name.lowercased().hasSuffix)
        }
        files = names.sorted { $0.lowercased() < $1.lowercased() }.map { path + "/" + $0 }
    }

    /// That of the chosen scene, if it takes a picture.
    init?(_ settings: Settings) {
        guard let setting = SceneList.chosen(by: settings).picture else { return nil }
        self.init(path: settings.text(of: setting))
    }

    /// A picture that cannot be shown gives its turn to the next.
    func picture(_ number: Int, size: PixelSize, fit: PictureFit) throws(Failure) -> Picture {
        var failure = Failure("this folder has no PNG or JPEG file that Pond may read. Copy some into it.")
        for turn in number..<number + min(files.count, Self.tries) {
            let path = files[turn % files.count]
            do {
                guard fit == .contain else { return try PictureFile.load(path, covering: size) }
                return try PictureFile.load(path, .within(size, keepsAlpha: false)).matted(to: size)
            } catch {
                failure = error
                if files.count > 1 { Log.say("passing over the picture '\(path.printable)': \(error)") }
            }
        }
        throw failure
    }
}
