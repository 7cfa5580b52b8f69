import CPictures
import System

/// A C library that is opened at its first use.
enum LateLibrary {
    case colors
    case heif
    case webP
    case text
    case archives

    private var names: (file: String, package: String) {
        switch self {
        case .colors: ("liblcms2.so.2", "liblcms2-2")
        case .heif: ("libheif.so.1", "libheif1")
        case .webP: ("libwebpdemux.so.2", "libwebpdemux2")
        case .archives: ("libarchive.so.13", "libarchive13")
        case .text: ("libpangocairo-1.0.so.0", "libpangocairo-1.0-0")
        }
    }

    func open() throws(Failure) -> UnsafeMutableRawPointer {
        guard let library = pond_open_library(names.file) else {
            throw Failure("it needs \(names.file), which is missing. Run 'sudo apt install \(names.package)'.")
        }
        return library
    }
}

/// Gives the system back what making a picture has freed. It may take milliseconds.
package func returnFreedMemory() { pond_return_freed_memory() }
