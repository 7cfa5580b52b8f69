import Glibc

/// A C library that is opened at its first use, so that a wall with no use for it pays no memory for it.
package enum LateLibrary {
    case colors
    case heif
    case webP
    case text
    case archives
    case mqtt

    private var names: (file: String, package: String) {
        switch self {
        case .colors: ("liblcms2.so.2", "liblcms2-2")
        case .heif: ("libheif.so.1", "libheif1")
        case .webP: ("libwebpdemux.so.2", "libwebpdemux2")
        case .archives: ("libarchive.so.13", "libarchive13")
        case .mqtt: ("libmosquitto.so.1", "libmosquitto1")
        case .text: ("libpangocairo-1.0.so.0", "libpangocairo-1.0-0")
        }
    }

    /// It is never closed, as codecs leave threads and thread-local data behind.
    package func open() throws(Failure) -> UnsafeMutableRawPointer {
        guard let library = dlopen(names.file, RTLD_NOW | RTLD_LOCAL) else {
            throw Failure("it needs \(names.file), which is missing. Run 'sudo apt install \(names.package)'.")
        }
        return library
    }
}
